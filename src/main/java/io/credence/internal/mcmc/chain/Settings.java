package io.credence.internal.mcmc.chain;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.move.Recollection;
import io.credence.internal.mcmc.plan.OwnMove;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.problem.Problem;
import io.credence.internal.run.Oversight;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run is asked to do. Only {@link #with} sets these, on a copy that nothing else holds yet. */
public final class Settings implements Cloneable {
    public Strategy strategy = Strategy.AUTO;
    public int chains = 4;

    /** The sweeps to discard; null to let the run decide. */
    public @Nullable Integer warmup;

    /** The draws in each chain; null to run until there are {@code effectiveDraws}. */
    public @Nullable Integer draws;

    public int effectiveDraws = 1000;

    /** The most sweeps in each chain after warm-up; null for a bound that depends on a sweep's cost. */
    public @Nullable Integer maxDraws;

    public Map<Expr, double[]> starts = Map.of();
    public List<OwnMove> ownMoves = List.of();

    /** A fit that warm-up may learn from. */
    public @Nullable Recollection earlier;

    /** What to store; empty for every parameter and tracked quantity. */
    public List<Expr> kept = List.of();

    /** The Monte Carlo error that each of some means must reach. */
    public Map<Real, Double> precisions = Map.of();

    public boolean checked = true;

    /** False for a run that only takes a first look, and so does without the search for modes. */
    boolean thorough = true;

    public Oversight oversight = Oversight.NONE;

    /** Null for a fresh one in each run. */
    public @Nullable Long seed;

    public int threads = Runtime.getRuntime().availableProcessors();

    public Settings with(Consumer<Settings> change) {
        try {
            Settings changed = (Settings) clone();
            change.accept(changed);
            return changed;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The model as this run takes it. Whatever the user's own code sets keeps its declared form. */
    public Problem problemOf(Model model) {
        List<Node> started = starts.keySet().stream()
                .map(handle -> Declarations.of(model).parameter(handle, "init").node())
                .toList();
        List<Node> moved = ownMoves.stream()
                .flatMap(own -> own.parameters().apply(model).stream())
                .toList();
        List<Node> apart = Stream.concat(started.stream(), moved.stream()).toList();
        Problem problem = Problem.of(model, apart, moved).reparameterised(apart, strategy == Strategy.AUTO);
        Footprint.require(problem, chains);
        return problem;
    }

    /** For the same model declared again. A start is dropped if its parameter has changed its shape. */
    Settings carried(Model from, Model to) {
        if (from == to) {
            return this;
        }
        Map<String, Expr> named = to.quantities();
        Map<Node, Expr> successors = new IdentityHashMap<>();
        Map<Node, Node> alike = new IdentityHashMap<>();
        from.quantities().forEach((name, handle) -> {
            Expr successor = Objects.requireNonNull(named.get(name));
            successors.put(nodeOf(handle), successor);
            if (nodeOf(handle).shape().equals(nodeOf(successor).shape())) {
                alike.put(nodeOf(handle), nodeOf(successor));
            }
        });
        UnaryOperator<Expr> carry =
                handle -> successors.getOrDefault(nodeOf(handle), exprOf(Graphs.substitute(nodeOf(handle), alike)));
        return with(changed -> {
            changed.kept = kept.stream().map(carry).toList();
            changed.starts = new LinkedHashMap<>();
            starts.forEach((handle, values) -> {
                if (alike.containsKey(nodeOf(handle))) {
                    changed.starts.put(carry.apply(handle), values);
                }
            });
            changed.precisions = new LinkedHashMap<>();
            precisions.forEach((handle, mcse) -> changed.precisions.put((Real) carry.apply(handle), mcse));
        });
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
        Optional.ofNullable(earlier).ifPresent(fit -> parts.add("startingFrom(" + fit + ")"));
        kept.forEach(quantity -> parts.add("keep(" + quantity + ")"));
        precisions.forEach((quantity, mcse) -> parts.add("precision(" + quantity + ", " + mcse + ")"));
        return String.join(" ", parts) + (checked ? "" : " unchecked()");
    }
}
