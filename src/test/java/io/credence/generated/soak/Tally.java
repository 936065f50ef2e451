package io.credence.generated.soak;

import io.credence.generated.soak.Outcome.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.stream.Collectors;

/** The outcomes of many trials. */
public record Tally(List<Outcome> outcomes) {
    private static final int SLOWEST = 8;

    /** Tries the seeds from {@code -Dfrom} on for {@code -Dminutes}, and at least one. Prints what goes wrong. */
    public static Tally ofSoak(LongFunction<Attempts> trial) {
        Instant end = Instant.now().plus(Duration.ofMinutes(Long.getLong("minutes")));
        List<Outcome> outcomes = new ArrayList<>();
        long first = Long.getLong("from", 0);
        long seed = first;
        do {
            Attempts attempts = trial.apply(seed++);
            attempts.complaint().ifPresent(System.out::println);
            outcomes.addAll(attempts.outcomes());
        } while (Instant.now().isBefore(end));
        Tally tally = new Tally(outcomes);
        System.out.println("Seeds " + first + " to " + (seed - 1) + "\n" + tally);
        return tally;
    }

    public List<Outcome> faults() {
        return outcomes.stream().filter(outcome -> outcome.verdict().isFault()).toList();
    }

    /** The share of a method's runs that gave no answer. */
    public double refusalsOf(String method) {
        return outcomes.stream()
                .filter(outcome -> outcome.method().equals(method))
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
