package io.credence.posterior;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.internal.diagnostics.Psis;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.draws.Draws;
import io.credence.internal.draws.LeaveOneOut;
import io.credence.internal.model.Declaration.Likelihood;
import io.credence.internal.posterior.Digits;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How well a model predicts each observation from all the others: leave-one-out cross-validation, estimated from one
 * fit by Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017). It agrees with R's {@code loo}.
 *
 * <p>The estimate fails for an observation that sways the posterior strongly, and its Pareto k shows that. Then every
 * method that gives a score throws {@link IllegalStateException}, unless you ask for it {@link #unchecked}.
 */
public final class Loo {
    private static final int MOST_NAMED = 5;

    private final List<Psis.Row> rows;
    private final IntFunction<String> names;
    private final double[] observed;
    private final double limit;
    private final boolean checked;

    private Loo(List<Psis.Row> rows, IntFunction<String> names, double[] observed, double limit, boolean checked) {
        this.rows = rows;
        this.names = names;
        this.observed = observed;
        this.limit = limit;
        this.checked = checked;
    }

    static Loo of(Draws draws, List<Likelihood> data) {
        if (draws.size() < Psis.FEWEST_DRAWS) {
            throw new IllegalArgumentException(
                    "There are " + draws.size() + " draws, but cross-validation needs at least " + Psis.FEWEST_DRAWS
                            + ", and thousands to be reliable. Draw more.");
        }
        List<Psis.Row> rows = data.stream()
                .flatMap(one -> LeaveOneOut.of(draws, one).stream())
                .toList();
        if (rows.size() < 2) {
            throw new IllegalArgumentException("Cross-validation needs at least 2 independent observations, but " + data
                    + " has " + rows.size() + ". One observed vector counts as one.");
        }
        double[] observed = data.stream()
                .flatMapToDouble(one -> Arrays.stream(nodeOf(one.value()).values()))
                .toArray();
        return new Loo(rows, namesOf(data), observed, Psis.limit(Math.min(draws.size(), draws.essCap())), true);
    }

    /** Names each row, counted through all the data sets. */
    private static IntFunction<String> namesOf(List<Likelihood> data) {
        NavigableMap<Integer, Likelihood> byFirstRow = new TreeMap<>();
        int rows = 0;
        for (Likelihood one : data) {
            byFirstRow.put(rows, one);
            rows += LeaveOneOut.logDensityOf(one).size();
        }
        return row -> {
            Map.Entry<Integer, Likelihood> owner = Objects.requireNonNull(byFirstRow.floorEntry(row));
            return LeaveOneOut.nameOf(owner.getValue(), row - owner.getKey());
        };
    }

    /** Ranks fits to the same data, each under a name of your choice. */
    public static LooComparison compare(Map<String, Loo> fits) {
        return new LooComparison(fits);
    }

    /** The expected log predictive density of data like these, summed over the observations. Higher is better. */
    public double elpd() {
        return Arrays.stream(pointwise()).sum();
    }

    /** The standard error of {@link #elpd} that comes from having only so many observations. */
    public double standardError() {
        return errorOfSum(pointwise());
    }

    /** The effective number of parameters, p_loo. Far above the actual number, it is a sign of a wrong model. */
    public double effectiveParameters() {
        return rows.stream().mapToDouble(Psis.Row::lpd).sum() - elpd();
    }

    /** Each observation's share of {@link #elpd}. Missing rows are left out. */
    public double[] pointwise() {
        if (checked && !isReliable()) {
            throw new IllegalStateException(warning() + " To have the figures anyway, call unchecked().");
        }
        return rows.stream().mapToDouble(Psis.Row::elpd).toArray();
    }

    /** Each observation's Pareto k: the heavier the tail of its importance ratios, the larger. */
    public double[] paretoK() {
        return rows.stream().mapToDouble(Psis.Row::paretoK).toArray();
    }

    /** The largest Pareto k that is reliable: 0.7, or less with fewer than about 2,200 draws. */
    public double paretoLimit() {
        return limit;
    }

    /** Whether every Pareto k is within the limit. */
    public boolean isReliable() {
        return rows.stream().allMatch(row -> row.paretoK() <= limit);
    }

    /** The observations whose Pareto k is too large, such as {@code y[17]}, the worst first. */
    public List<String> unreliable() {
        return IntStream.range(0, rows.size())
                .filter(i -> !(rows.get(i).paretoK() <= limit))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -rows.get(i).paretoK()))
                .map(names::apply)
                .toList();
    }

    /** The same, but giving its figures whatever the Pareto k are. They then tend to flatter the model. */
    public Loo unchecked() {
        return new Loo(rows, names, observed, limit, false);
    }

    /** The figures, and which observations make them unreliable. */
    @Override
    public String toString() {
        Loo all = unchecked();
        return "elpd " + Digits.downTo(all.elpd(), -1) + " ± " + Digits.downTo(all.standardError(), -1) + " over "
                + rows.size() + " observations, " + Digits.downTo(all.effectiveParameters(), -1)
                + " effective parameters. "
                + (isReliable() ? "Every Pareto k is below " + Digits.downTo(limit, -2) + "." : warning());
    }

    String warning() {
        List<String> bad = unreliable();
        return "Cross-validation is unreliable: Pareto k exceeds " + Digits.downTo(limit, -2) + " for " + bad.size()
                + " of " + rows.size() + " observations ("
                + String.join(", ", bad.subList(0, Math.min(MOST_NAMED, bad.size())))
                + (bad.size() > MOST_NAMED ? ", ...)" : ")")
                + ". Each sways the fit strongly. Check them, try heavier tails, or refit without them.";
    }

    boolean isOfSameData(Loo other) {
        return rows.size() == other.rows.size() && Arrays.equals(observed, other.observed);
    }

    static double errorOfSum(double[] terms) {
        return Trace.of(new double[][] {terms}).sd() * Math.sqrt(terms.length);
    }
}
