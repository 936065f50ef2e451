package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.Node;
import io.credence.internal.mcmc.move.ForwardMove;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.RidgeMove;
import io.credence.internal.mcmc.move.SwapMove;
import io.credence.internal.mcmc.move.SwitchMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Gives every parameter of a problem a move. Under {@code auto()} it ranks plans, and has the next best in reserve. */
public final class Planner {
    /** A way to sample some parameters that would take so many times the work of the one chosen. */
    public record Rival(Block block, String method, double relativeWork) {}

    private final Problem problem;
    private final Strategy strategy;
    private final List<Move> ownMoves;
    private final Block unobserved;
    private final Problem planned;
    private final List<Ranking> rankings;

    public Planner(Problem whole, Strategy strategy, List<OwnMove> own) {
        this.strategy = strategy;
        this.unobserved = strategy == Strategy.AUTO && own.isEmpty() ? whole.unobserved() : new Block(List.of());
        this.problem = whole.withoutUnobserved(unobserved);
        problem.unknowns().parameters().forEach(this::requireAnchored);
        this.ownMoves = own.stream().map(one -> one.in(problem)).toList();
        this.planned = problem.restrictedTo(problem.unknowns()
                .where(parameter -> parameter.node().size() > 0
                        && ownMoves.stream().noneMatch(move -> move.block().contains(parameter.node()))));
        this.rankings = strategy == Strategy.AUTO
                ? planned.components().stream().map(Ranking::new).toList()
                : List.of();
    }

    private void requireAnchored(Parameter parameter) {
        if (parameter.isFlat()
                && parameter.node().size() > 0
                && problem.joint().touching(parameter.node()).isEmpty()) {
            throw new IllegalArgumentException(parameter.name()
                    + " has a flat prior, and no data or factor depends on it, so its"
                    + " posterior is improper. Give it a proper prior, or use it in a likelihood.");
        }
    }

    /** The problem without the parameters that are simply drawn from their priors. */
    public Problem problem() {
        return problem;
    }

    /** Roughly the arithmetic for one effective draw under {@code auto()}. */
    public double work() {
        return rankings.stream().mapToDouble(Ranking::work).sum();
    }

    /** The best plan that has not been given up. */
    public Sweep sweep() {
        Sweep sweep = strategy == Strategy.AUTO
                ? Sweep.together(rankings.stream().map(Ranking::sweep).toList())
                : planned.unknowns().isEmpty() ? Sweep.together(List.of()) : Sweep.of(planned, strategy.moves(planned));
        // However a ridge's parameters or a switch and its partners are updated apart, they also need a move together.
        sweep = sweep.with(section -> section.ridges().stream().map(ridge -> new RidgeMove(section, ridge)))
                .with(section -> section.sparseRegressions().stream().map(sparse -> new SwapMove(section, sparse)));
        if (!ownMoves.isEmpty()) {
            // A user's step may read any parameter, so all are drawn in every sweep.
            return Sweep.of(
                    problem,
                    Stream.concat(ownMoves.stream(), sweep.moves().stream()).toList());
        }
        return sweep.with(section -> SwitchMove.of(section).stream())
                .then(unobserved.isEmpty() ? List.of() : List.of(new ForwardMove(unobserved)));
    }

    /** Gives up the plans of these parameters, or of all if it has none for them. False if there is no other plan. */
    public boolean giveUp(Set<Node> suspects) {
        return change(suspects, Ranking::giveUp);
    }

    /**
     * The same, but only for plans that have turned out far dearer than another, given a block's measured work and the
     * share of it that has been spent.
     */
    public boolean reconsider(Set<Node> suspects, ToDoubleFunction<Block> work, double spent) {
        return change(suspects, ranking -> ranking.reconsider(work.applyAsDouble(ranking.block()), spent));
    }

    private boolean change(Set<Node> suspects, Predicate<Ranking> changes) {
        List<Ranking> blamed = rankings.stream()
                .filter(ranking -> !Collections.disjoint(ranking.block().variables(), suspects))
                .toList();
        boolean changed = false;
        for (Ranking ranking : blamed.isEmpty() ? rankings : blamed) {
            changed |= changes.test(ranking);
        }
        return changed;
    }

    /** What the other rules offer, the cheapest first. */
    public List<Rival> rivals() {
        return rankings.stream().flatMap(Ranking::rivals).toList();
    }
}
