package io.credence.generated.wild;

import io.credence.generated.wild.Outcome.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The outcomes of many trials. */
record Tally(List<Outcome> outcomes) {
    private static final int SLOWEST = 8;

    List<Outcome> faults() {
        return outcomes.stream().filter(outcome -> outcome.verdict().isFault()).toList();
    }

    /** The share of an engine's runs that gave no answer. */
    double refusalsOf(Engine engine) {
        return outcomes.stream()
                .filter(outcome -> outcome.method().equals(engine.toString()))
                .mapToInt(outcome -> outcome.verdict().isRefusal() ? 1 : 0)
                .average()
                .orElse(0);
    }

    /** Each method's verdicts, with the seeds of the bad ones, and then the slowest runs. */
    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n");
        outcomes.stream()
                .collect(Collectors.groupingBy(Outcome::method, TreeMap::new, Collectors.toList()))
                .forEach((method, own) -> {
                    lines.add(method + ", " + own.size() + " runs");
                    own.stream()
                            .collect(Collectors.groupingBy(
                                    Outcome::verdict,
                                    TreeMap::new,
                                    Collectors.mapping(Outcome::seed, Collectors.toList())))
                            .forEach((verdict, seeds) -> lines.add(line(verdict, seeds, own.size())));
                });
        lines.add("The slowest, in CPU seconds");
        outcomes.stream()
                .sorted(Comparator.comparingDouble(Outcome::seconds).reversed())
                .limit(SLOWEST)
                .forEach(slow -> lines.add(String.format(
                        Locale.ROOT,
                        "  %5.1f  seed %d, %s, %s",
                        slow.seconds(),
                        slow.seed(),
                        slow.method(),
                        slow.verdict())));
        return lines.toString();
    }

    private static String line(Verdict verdict, List<Long> seeds, int runs) {
        String named = verdict.isFault() || verdict.isRefusal() ? "  seeds " + seeds : "";
        return String.format(
                Locale.ROOT, "  %-8s %5d %5.1f%%%s", verdict, seeds.size(), 100.0 * seeds.size() / runs, named);
    }
}
