package io.credence.posterior;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.result.diagnostics.Psis;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.loo.Doubt;
import io.credence.internal.result.draws.loo.HeldOut;
import io.credence.internal.result.draws.loo.LeaveOneOut;
import io.credence.internal.result.posterior.Digits;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.Provenance;
import io.credence.internal.result.recipe.RowScores;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How well a model predicts each observation from all the others: leave-one-out cross-validation, estimated from one
 * fit by Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry 2017). Latent values that belong to
 * one observation alone are integrated out first, so the result does not depend on how the model is written. Where
 * there are none, it agrees with R's {@code loo}.
 *
 * <p>The estimate fails for an observation that sways the posterior strongly, and its Pareto k shows that. Then every
 * method that gives a score throws {@link IllegalStateException}, unless you ask for it {@link #unchecked}.
 */
public final class Loo {
    private static final int MOST_NAMED = 5;

    private final List<Psis.Row> rows;
    private final IntFunction<String> names;
    private final List<Doubt> doubts;
    private final double[] observed;
    private final double limit;
    private final boolean checked;

    private Loo(LeaveOneOut.Result result, HeldOut data, double[] observed, double limit) {
        this.rows = result.rows();
        this.names = data::nameOf;
        this.doubts = result.doubts();
        this.observed = observed;
        this.limit = limit;
        this.checked = true;
    }

    private Loo(Loo checked) {
        this.rows = checked.rows;
        this.names = checked.names;
        this.doubts = checked.doubts;
        this.observed = checked.observed;
        this.limit = checked.limit;
        this.checked = false;
    }

    static Loo of(Fit fit, List<Likelihood> data) {
        Draws draws = fit.draws();
        if (draws.size() < Psis.FEWEST_DRAWS) {
            throw new IllegalArgumentException(
                    "There are " + draws.size() + " draws, but cross-validation needs at least " + Psis.FEWEST_DRAWS
                            + ", and thousands to be reliable. Draw more.");
        }
        HeldOut rows = new HeldOut(data);
        if (rows.rows() < (fit.provenance() instanceof Provenance.Carried ? 1 : 2)) {
            throw new IllegalArgumentException("Cross-validation needs at least 2 independent observations, but " + data
                    + " has " + rows.rows() + ". One observed vector counts as one.");
        }
        LeaveOneOut.Result result = fit.provenance() instanceof Provenance.Carried carried
                ? RowScores.of(carried.rows(), data, carried.source()::requirePosterior)
                : LeaveOneOut.of(fit.model(), draws, rows, fit.provenance().requirePosterior());
        double[] observed = data.stream()
                .flatMapToDouble(one -> Arrays.stream(nodeOf(one.value()).values()))
                .toArray();
        return new Loo(result, rows, observed, Psis.limit(Math.min(draws.size(), draws.essCap())));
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

    /**
     * Each observation's Pareto k: the heavier the tail of its importance ratios, the larger. It is infinite where the
     * estimate fails for another reason, which {@link #toString} gives.
     */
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
        return worstFirst().map(names::apply).toList();
    }

    private Stream<Integer> worstFirst() {
        return IntStream.range(0, rows.size())
                .filter(i -> !(rows.get(i).paretoK() <= limit))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -rows.get(i).paretoK()));
    }

    /** The same, but giving its figures whatever the Pareto k are. They then tend to flatter the model. */
    public Loo unchecked() {
        return new Loo(this);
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
        Map<Doubt, List<Integer>> byCause =
                worstFirst().collect(Collectors.groupingBy(doubts::get, TreeMap::new, Collectors.toList()));
        return byCause.entrySet().stream()
                .map(cause -> warning(cause.getKey(), cause.getValue()))
                .collect(Collectors.joining(" ", "Cross-validation is unreliable: ", ""));
    }

    private String warning(Doubt doubt, List<Integer> bad) {
        return (doubt.showsInParetoK() ? "Pareto k exceeds " + Digits.downTo(limit, -2) : "The estimate fails")
                + " for " + bad.size() + " of " + rows.size() + " observations ("
                + bad.stream().limit(MOST_NAMED).map(names::apply).collect(Collectors.joining(", "))
                + (bad.size() > MOST_NAMED ? ", ...). " : "). ")
                + doubt.explanation();
    }

    boolean isOfSameData(Loo other) {
        return rows.size() == other.rows.size() && Arrays.equals(observed, other.observed);
    }

    static double errorOfSum(double[] terms) {
        return Trace.ofChain(terms).sd() * Math.sqrt(terms.length);
    }
}
