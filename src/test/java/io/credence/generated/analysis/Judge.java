package io.credence.generated.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Holds answers to the reference, which it lengthens where they seem to differ. Each method gives what is wrong. */
record Judge(Reference reference) {
    static final double[] POINTS = {0.05, 0.5, 0.95};

    /** Chance exceeds this many standard errors once in 26 million, and a long soak compares some 100,000 times. */
    private static final double ERRORS = 5.5;

    /** A run this far off is repeated, since a bias that is small beside one run's error shows in several. */
    private static final double SUSPECT = 3.3;

    private static final int MOST_RUNS = 5;

    /** What {@code Approximate} promises: of a mean in sds, and of an sd as a share. */
    private static final double PROMISE = 0.1;

    /** Few answers lie near that limit, so fewer errors are proof of passing it. */
    private static final double ERRORS_PAST_PROMISE = 3;

    private record Gap(double errors, String text) {
        static Gap worst(Stream<Gap> gaps) {
            return gaps.max(Comparator.comparingDouble(Gap::errors)).orElseThrow();
        }
    }

    /** {@code repeats} gives further runs, by their numbers from 1. */
    Optional<String> faultOfDraws(Map<String, Draws> first, IntFunction<Map<String, Draws>> repeats) {
        List<Map<String, Draws>> runs = new ArrayList<>(List.of(first));
        while (true) {
            Gap gap = Gap.worst(first.keySet().stream()
                    .flatMap(name -> DoubleStream.of(POINTS).mapToObj(p -> gapAt(name, p, runs))));
            if (gap.errors() < SUSPECT || runs.size() == MOST_RUNS) {
                return gap.errors() <= ERRORS ? Optional.empty() : Optional.of(gap.text());
            }
            reference.lengthen();
            runs.add(repeats.apply(runs.size()));
        }
    }

    /** Twice the arcsine of the root of a share has a variance of 1/n, however small the share. */
    private Gap gapAt(String name, double p, List<Map<String, Draws>> runs) {
        Draws right = reference.get(name);
        double cut = right.quantile(p);
        double share = right.shareUpTo(cut);
        double found = 0;
        double variance = 1 / right.effective();
        for (Map<String, Draws> run : runs) {
            found += run.get(name).shareUpTo(cut);
            variance += 1 / (run.get(name).effective() * runs.size() * runs.size());
        }
        found /= runs.size();
        double errors = 2 * Math.abs(Math.asin(Math.sqrt(found)) - Math.asin(Math.sqrt(share))) / Math.sqrt(variance);
        return new Gap(
                errors,
                format("P(%s <= %.4g) is %.4f, but runs gave %.4f: %.1f errors off.", name, cut, share, found, errors));
    }

    /** Each set of group effects counts as one, in root mean square. */
    Optional<String> faultOfApproximation(Map<String, Draws> found) {
        var sets = found.keySet().stream()
                .collect(Collectors.groupingBy(name -> name.startsWith("r_") ? name.replaceAll("\\[.*", "") : name));
        Gap gap;
        do {
            gap = Gap.worst(sets.entrySet().stream().flatMap(set -> gapsOf(set.getKey(), set.getValue(), found)));
        } while (gap.errors() > 1 && gap.errors() < 2 * ERRORS && reference.lengthen());
        return gap.errors() <= ERRORS_PAST_PROMISE ? Optional.empty() : Optional.of(gap.text());
    }

    private Stream<Gap> gapsOf(String set, List<String> names, Map<String, Draws> found) {
        return Stream.of(
                pastPromise(
                        "The mean of " + set,
                        rms(
                                names,
                                name -> (found.get(name).mean()
                                                - reference.get(name).mean())
                                        / reference.get(name).sd()),
                        rms(names, name -> 1 / Math.sqrt(reference.get(name).effective()))),
                pastPromise(
                        "The sd of " + set,
                        rms(
                                names,
                                name -> found.get(name).sd()
                                                / reference.get(name).sd()
                                        - 1),
                        rms(names, name -> reference.get(name).errorOfSd())));
    }

    private static Gap pastPromise(String what, double off, double error) {
        return new Gap((off - PROMISE) / error, format("%s is off by %.3f ± %.3f sds.", what, off, error));
    }

    private static double rms(List<String> names, ToDoubleFunction<String> value) {
        return Math.sqrt(
                names.stream().mapToDouble(value).map(x -> x * x).average().orElseThrow());
    }

    private static String format(String pattern, Object... arguments) {
        return String.format(Locale.ROOT, pattern, arguments);
    }
}
