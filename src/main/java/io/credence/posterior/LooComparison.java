package io.credence.posterior;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Fits to the same data, ranked by how well they predict. A gap within two or three errors decides nothing. */
public final class LooComparison {
    /**
     * One fit's place.
     *
     * @param name the name that it was given
     * @param loo its cross-validation
     * @param difference its elpd less that of the best: 0 or negative
     * @param standardError the error of that difference, from the paired observations
     */
    public record Entry(String name, Loo loo, double difference, double standardError) {}

    private final List<Entry> ranking;

    LooComparison(Map<String, Loo> fits) {
        if (fits.size() < 2) {
            throw new IllegalArgumentException("A comparison needs at least 2 fits, but has " + fits.size() + ".");
        }
        Map.Entry<String, Loo> best = Collections.max(
                new TreeMap<>(fits).entrySet(),
                Comparator.comparingDouble(fit -> scoreOf(fit.getKey(), fit.getValue())));
        this.ranking = fits.entrySet().stream()
                .map(fit -> against(best, fit.getKey(), fit.getValue()))
                .sorted(Comparator.comparingDouble(Entry::difference).reversed().thenComparing(Entry::name))
                .toList();
    }

    private static double scoreOf(String name, Loo loo) {
        try {
            return loo.elpd();
        } catch (IllegalStateException e) {
            throw new IllegalStateException("In " + name + ": " + e.getMessage(), e);
        }
    }

    private static Entry against(Map.Entry<String, Loo> best, String name, Loo loo) {
        if (!loo.isOfSameData(best.getValue())) {
            throw new IllegalArgumentException(name + " and " + best.getKey() + " were fitted to different data, so"
                    + " their densities cannot be compared. Use the same rows, in the same order and on the same"
                    + " scale: logNormal for y, not normal for log y.");
        }
        double[] gaps = loo.pointwise();
        double[] reference = best.getValue().pointwise();
        Arrays.setAll(gaps, i -> gaps[i] - reference[i]);
        return new Entry(name, loo, Arrays.stream(gaps).sum(), Loo.errorOfSum(gaps));
    }

    /** The fits, the best first. */
    public List<Entry> ranking() {
        return ranking;
    }

    /** The name of the fit with the highest elpd. */
    public String best() {
        return ranking.get(0).name();
    }

    /** A table, and a warning for each fit whose figures are unreliable. */
    @Override
    public String toString() {
        int width =
                ranking.stream().mapToInt(entry -> entry.name().length()).max().orElseThrow() + 1;
        String name = "%-" + width + "s";
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT, name + "%10s %10s %8s %10s", "", "elpd", "difference", "error", "parameters"));
        for (Entry entry : ranking) {
            text.append('\n')
                    .append(String.format(
                            Locale.ROOT,
                            name + "%10.1f %10.1f %8.1f %10.1f",
                            entry.name(),
                            entry.loo().elpd(),
                            entry.difference(),
                            entry.standardError(),
                            entry.loo().effectiveParameters()));
        }
        ranking.stream()
                .filter(entry -> !entry.loo().isReliable())
                .forEach(entry ->
                        text.append("\nIn " + entry.name() + ": " + entry.loo().warning()));
        return text.toString();
    }
}
