package io.credence.internal.abc.reduction;

import io.credence.internal.abc.reduction.Factorisation.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Program;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * The sufficient statistics of factorised likelihoods: for each function of the parameters, the sum of all that it
 * multiplies. For a choice among models they also hold the differences between the parts that read no parameter, which
 * makes them sufficient across the models (Didelot et al. 2011).
 */
final class Sufficient implements Statistic {
    /** One statistic, as each thread's own function of the features. */
    private interface Formula extends Supplier<ToDoubleFunction<double[]>> {}

    /** More statistics than this are of no use to ABC, and slow to tell apart. */
    private static final int MOST = 256;

    private final Node data;
    private final Program features;
    private final List<Formula> statistics;

    private Sufficient(Node data, DataFunctions features, List<Formula> statistics) {
        this.data = data;
        this.features = Program.of(List.of(features.joined()));
        this.statistics = statistics;
    }

    /** From the likelihoods of each model. Empty unless that leaves some statistics, and fewer than {@code values}. */
    static Optional<Statistic> of(Node data, List<List<Factorisation>> models, int values) {
        DataFunctions features = new DataFunctions();
        List<Combination> sums = new ArrayList<>();
        List<Formula> extremes = new ArrayList<>();
        Combination firstBase = null;
        for (List<Factorisation> model : models) {
            Map<Long, Combination> terms = byCoefficient(
                    model.stream().flatMap(one -> one.terms().stream()).toList(), features);
            Combination base = Objects.requireNonNullElse(terms.remove(0L), Combination.NONE);
            sums.addAll(terms.values());
            if (firstBase == null) {
                firstBase = base;
            } else {
                sums.add(base.minus(1, firstBase));
            }
            for (int side : new int[] {-1, 1}) {
                List<Term> bounds = model.stream()
                        .flatMap(one -> one.bounds().stream())
                        .filter(bound -> bound.monomial().weight(0) == side)
                        .toList();
                byCoefficient(bounds, features).values().forEach(limited -> extremes.add(() -> limited::largest));
            }
        }
        if (sums.size() + extremes.size() > MOST || !sums.stream().allMatch(sum -> Double.isFinite(sum.dot(sum)))) {
            return Optional.empty();
        }
        List<Formula> statistics = new ArrayList<>(independent(sums, features));
        statistics.addAll(extremes);
        return statistics.isEmpty() || statistics.size() >= values
                ? Optional.empty()
                : Optional.of(new Sufficient(data, features, statistics));
    }

    private static Map<Long, Combination> byCoefficient(List<Term> terms, DataFunctions features) {
        Map<Long, Combination.Builder> builders = new LinkedHashMap<>();
        for (Term term : terms) {
            Monomial monomial = term.monomial();
            int first = features.offset(monomial.powers(), term.size());
            for (int i = 0; i < term.size() && builders.size() <= MOST + 1; i++) {
                if (monomial.weight(i) != 0) {
                    builders.computeIfAbsent(monomial.coefficient(i), label -> new Combination.Builder())
                            .add(first + i, monomial.weight(i));
                }
            }
        }
        Map<Long, Combination> sums = new LinkedHashMap<>();
        builders.forEach((label, builder) -> sums.put(label, builder.build()));
        return sums;
    }

    /**
     * The same information without repeats, and in a form that a distance can use: sums are made orthogonal, and
     * squares are taken about what the sums explain. Else Σy and Σy² would rise together, and say little apart.
     */
    private static List<Formula> independent(List<Combination> sums, DataFunctions features) {
        List<Combination> linear =
                sums.stream().filter(sum -> !Residuals.fits(sum, features)).toList();
        List<Combination> basis = Combination.orthogonal(linear);
        List<Formula> statistics = new ArrayList<>();
        basis.forEach(sum -> statistics.add(() -> sum::of));
        for (Combination sum : sums) {
            if (Residuals.fits(sum, features) && sum.extend(basis)) {
                Residuals.of(sum, linear, features).ifPresent(residuals -> statistics.add(residuals::bind));
            }
        }
        return statistics;
    }

    @Override
    public int size() {
        return statistics.size();
    }

    @Override
    public Consumer<double[]> bind(double[] values) {
        Routine routine = features.bind(Map.of(data, values), Rng.of(0));
        List<ToDoubleFunction<double[]>> own =
                statistics.stream().map(Formula::get).toList();
        return out -> {
            routine.run();
            for (int k = 0; k < out.length; k++) {
                out[k] = own.get(k).applyAsDouble(routine.output(0));
            }
        };
    }
}
