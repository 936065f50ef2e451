package io.credence.internal.plan;

import io.credence.internal.density.Block;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.gibbs.Conditionals;
import io.credence.internal.gibbs.Move;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Gives every parameter of a model a move, and has other plans in reserve where the strategy allows. */
public final class Planner {
    private final Strategy strategy;
    private final List<Function<Joint, Move>> ownMoves;
    private final List<Prior> forward;
    private final Joint joint;

    /** {@code ownMoves} makes the moves that the user supplied, whose parameters are left alone. */
    public Planner(Model model, Strategy strategy, List<Function<Joint, Move>> ownMoves) {
        this.strategy = strategy;
        this.ownMoves = ownMoves;
        this.forward = strategy == Strategy.AUTO && ownMoves.isEmpty() ? ForwardMove.candidates(model) : List.of();
        Block left = new Block(forward);
        this.joint = Joint.of(model, statement -> !(statement instanceof Prior prior && left.contains(prior.node())));
        Declarations.of(model).priors().stream()
                .filter(prior -> !left.contains(prior.node()))
                .forEach(this::requireAnchored);
    }

    public Joint joint() {
        return joint;
    }

    /** The first plan. */
    public List<Move> moves() {
        return moves(strategy);
    }

    /**
     * The plan to try after this one has failed: of the other kind, since Gibbs and NUTS fail on different posteriors.
     */
    public Optional<List<Move>> alternativeTo(List<Move> failed) {
        if (strategy != Strategy.AUTO) {
            return Optional.empty();
        }
        List<Move> other = failed.stream().anyMatch(NutsMove.class::isInstance)
                ? moves(Strategy.GIBBS)
                : plan(rest -> AutoPlanner.byGradients(joint, rest));
        boolean differs = !other.stream()
                .map(Move::method)
                .toList()
                .equals(failed.stream().map(Move::method).toList());
        return differs ? Optional.of(other) : Optional.empty();
    }

    private List<Move> moves(Strategy chosen) {
        return plan(rest -> switch (chosen) {
            case AUTO -> SummingOut.plan(joint, rest, AutoPlanner::strongest);
            case GIBBS -> new Conditionals(joint).of(rest, false);
            case GIBBS_ONE_AT_A_TIME -> new Conditionals(joint).of(rest, true);
            case METROPOLIS -> metropolis(rest);
            case NUTS -> nuts(rest);
        });
    }

    private List<Move> plan(Function<List<Prior>, List<Move>> forTheRest) {
        List<Move> moves =
                new ArrayList<>(ownMoves.stream().map(own -> own.apply(joint)).toList());
        Set<Node> taken = new HashSet<>(new Block(forward).variables());
        moves.forEach(move -> taken.addAll(move.block().variables()));
        moves.addAll(forTheRest.apply(Declarations.of(joint.model()).priors().stream()
                .filter(prior -> prior.node().size() > 0 && !taken.contains(prior.node()))
                .toList()));
        if (!forward.isEmpty()) {
            moves.add(new ForwardMove(forward));
        }
        return moves;
    }

    private void requireAnchored(Prior prior) {
        if (prior.isFlat()
                && prior.node().size() > 0
                && joint.touching(prior.node()).isEmpty()) {
            throw new IllegalArgumentException(
                    prior.name() + " has a flat prior, and no data or factor depends on it, so its"
                            + " posterior is improper. Give it a proper prior, or use it in a likelihood.");
        }
    }

    private List<Move> metropolis(List<Prior> priors) {
        List<Move> moves = new ArrayList<>();
        Block continuous =
                new Block(priors.stream().filter(prior -> !prior.isDiscrete()).toList());
        if (continuous.size() > 0) {
            moves.add(MetropolisMoves.adaptive(joint, continuous, "it needs nothing but the density"));
        }
        moves.addAll(new Conditionals(joint)
                .of(priors.stream().filter(Prior::isDiscrete).toList(), false));
        return moves;
    }

    private List<Move> nuts(List<Prior> priors) {
        requireGradient(joint, priors, "NUTS");
        return priors.isEmpty() ? List.of() : List.of(new NutsMove(joint, new Block(priors), "you asked for it"));
    }

    public static void requireGradient(Joint joint, List<Prior> priors, String user) {
        Set<Node> blocked = Gradient.blockedVariables(Term.nodes(joint.touching(priors)));
        for (Prior prior : priors) {
            if (prior.isDiscrete() || blocked.contains(prior.node())) {
                throw new IllegalArgumentException(user + " needs a gradient, but " + prior.name()
                        + (prior.isDiscrete() ? " is discrete" : " is read by plain Java code, a comparison or floor")
                        + ". Use Mcmc.auto(), which gives it another step.");
            }
        }
    }
}
