package io.credence.internal.language.regression;

import io.credence.distribution.Distribution;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Vec;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.formula.DesignMatrix.Column;
import io.credence.internal.numeric.memory.Lazy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The columns that all rows share, and their coefficients {@code b}.
 *
 * @param absorbed columns whose coefficients something else stands in for, as cutpoints do for the intercept
 */
record FixedEffects(List<Column> absorbed, List<Column> columns) {
    private static final String NAME = "b";

    static FixedEffects of(Site site, List<Column> absorbed, List<Column> columns) {
        return new FixedEffects(absorbed, site.inFittedOrder(NAME, columns));
    }

    Vec coefficients(Site site) {
        Levels labels = Levels.inOrder(columns.stream().map(Column::name).toArray(String[]::new));
        Optional<Distribution> forAll = site.chosen(NAME);
        SortedMap<Integer, Law> chosen = new TreeMap<>();
        for (String label : labels.labels()) {
            site.chosen(NAME, label).ifPresent(prior -> chosen.put(labels.code(label), new Law(prior)));
        }
        if (forAll.isPresent()
                && chosen.values().stream().allMatch(law -> law.family().equals(forAll.get()))) {
            return site.m().prior(site.name(NAME), forAll.get(), labels);
        }
        return site.m().prior(site.name(NAME), withDefaults(site, labels, chosen));
    }

    private CoefficientPrior withDefaults(Site site, Levels labels, SortedMap<Integer, Law> chosen) {
        List<Column> rest = IntStream.range(0, columns.size())
                .filter(index -> !chosen.containsKey(index))
                .mapToObj(columns::get)
                .toList();
        if (rest.isEmpty()) {
            return new CoefficientPrior(labels, chosen, JointNormal.EMPTY, List.of());
        }
        // With the others first, what follows is the marginal prior of the rest, which so keep their defaults.
        List<Column> ordered = new ArrayList<>(absorbed);
        chosen.keySet().forEach(index -> ordered.add(columns.get(index)));
        int first = ordered.size();
        ordered.addAll(rest);
        Supplier<Orthogonalisation> design = Lazy.of(() -> new Orthogonalisation(ordered));
        String name = NAME + rest.stream().map(Column::name).toList();
        double[] prior = site.learnt("the prior", name, () -> {
            design.get()
                    .requireDistinct(
                            first, "Leave one of them out, or give " + site.name(NAME) + " a prior of your own.");
            return design.get().prior(first, site.extent()).packed();
        });
        List<String> redundant = site.data()
                .learntTexts(
                        "the redundant columns of " + site.name(NAME), fitted -> IntStream.range(first, ordered.size())
                                .filter(design.get()::isRedundant)
                                .mapToObj(index -> ordered.get(index).name())
                                .toList());
        return new CoefficientPrior(labels, chosen, JointNormal.unpacked(rest.size(), prior), redundant);
    }

    Mat matrix(Site site) {
        int width = columns.size();
        double[] byRows = new double[Math.multiplyExact(site.data().size(), width)];
        for (int j = 0; j < width; j++) {
            double[] values = site.named(columns.get(j).name(), columns.get(j).values());
            for (int row = 0; row < values.length; row++) {
                byRows[row * width + j] = values[row];
            }
        }
        return site.matrix(width, byRows);
    }

    /** Of the fitted table. */
    double[] means(Site site) {
        return site.learnt("the mean columns", NAME, () -> columns.stream()
                .mapToDouble(column -> Arrays.stream(column.values()).average().orElse(0))
                .toArray());
    }
}
