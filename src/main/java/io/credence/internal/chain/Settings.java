package io.credence.internal.chain;

import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Move;
import io.credence.internal.plan.Strategy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a run is asked to do.
 *
 * @param warmup the sweeps to discard; null to let the run decide
 * @param draws the draws in each chain; null to run until there are {@code effectiveDraws}
 * @param maxDraws the most sweeps in each chain after warm-up; null for a bound that depends on a sweep's cost
 * @param ownMoves makes the moves that the user supplied, whose parameters the planner leaves alone
 * @param kept what to store; empty for every parameter and tracked quantity
 * @param precisions the Monte Carlo error that each of some means must reach
 */
public record Settings(
        Strategy strategy,
        int chains,
        @Nullable Integer warmup,
        @Nullable Integer draws,
        int effectiveDraws,
        @Nullable Integer maxDraws,
        Map<Expr, double[]> starts,
        List<Function<Joint, Move>> ownMoves,
        List<Expr> kept,
        Map<Real, Double> precisions,
        boolean checked,
        long seed,
        int threads) {
    /** The same, with other expressions in place of those to be stored. */
    Settings restated(UnaryOperator<Expr> other) {
        Map<Real, Double> restated = new LinkedHashMap<>();
        precisions.forEach((quantity, mcse) -> restated.put((Real) other.apply(quantity), mcse));
        List<Expr> stored = kept.stream().map(other).toList();
        return new Settings(
                strategy,
                chains,
                warmup,
                draws,
                effectiveDraws,
                maxDraws,
                starts,
                ownMoves,
                stored,
                restated,
                checked,
                seed,
                threads);
    }

    /** Every setting but the seed on which the draws depend. */
    String describe() {
        List<String> parts =
                new ArrayList<>(List.of("MCMC " + strategy.name().toLowerCase(Locale.ROOT), "chains(" + chains + ")"));
        parts.add(draws == null ? "effectiveDraws(" + effectiveDraws + ")" : "draws(" + draws + ")");
        Optional.ofNullable(warmup).ifPresent(sweeps -> parts.add("warmup(" + sweeps + ")"));
        Optional.ofNullable(maxDraws).ifPresent(sweeps -> parts.add("maxDraws(" + sweeps + ")"));
        starts.forEach((parameter, values) -> parts.add("init(" + parameter + ", #" + Arrays.hashCode(values) + ")"));
        ownMoves.forEach(move -> parts.add("step(...)"));
        kept.forEach(quantity -> parts.add("keep(" + quantity + ")"));
        precisions.forEach((quantity, mcse) -> parts.add("precision(" + quantity + ", " + mcse + ")"));
        return String.join(" ", parts) + (checked ? "" : " unchecked()");
    }
}
