package io.credence.internal.plan;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.internal.density.Alternatives;
import io.credence.internal.density.Block;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.gibbs.Choice;
import io.credence.internal.gibbs.Conditionals;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.SliceMove;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.model.Declaration;
import io.credence.internal.model.Declaration.Likelihood;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes latent labels and counts out of the density that the other parameters move in, and draws them afterwards. Given
 * their values, the parameters that they inform could move only a little in each sweep.
 */
final class SummingOut {
    /** Past this many numbers that all have exact draws, as in a topic model, many cheap sweeps win. */
    private static final int MOST_CONJUGATE = 200;

    private SummingOut() {}

    /** Moves for these parameters, with those that cannot be summed out left to another planner. */
    static List<Move> plan(Joint whole, List<Prior> priors, BiFunction<Joint, List<Prior>, List<Move>> planner) {
        Joint joint = whole;
        List<Prior> rest = new ArrayList<>(priors);
        List<Move> afterwards = new ArrayList<>();
        for (Prior prior : priors) {
            Alternatives alternatives = prior.isDiscrete() ? worthSumming(whole, prior) : null;
            if (alternatives != null) {
                joint = joint.replacing(prior.node(), alternatives.summed());
                rest.remove(prior);
                afterwards.add(new Choice(prior, alternatives, true));
                if (alternatives.isTiled()) {
                    afterwards.add(new SliceMove(prior, whole, "it has too many values to weigh them all"));
                }
            }
        }
        List<Move> moves = new ArrayList<>(planner.apply(joint, rest));
        moves.addAll(afterwards);
        return moves;
    }

    private static @Nullable Alternatives worthSumming(Joint joint, Prior prior) {
        List<Term> blanket = joint.touching(prior.node());
        Set<Node> read = new HashSet<>(Graphs.variables(Term.nodes(blanket)));
        List<Prior> informed = Declarations.of(joint.model()).priors().stream()
                .filter(other -> other != prior && read.contains(other.node()))
                .toList();
        if (informed.isEmpty()
                || prior.law().constraint().hasMovingBounds()
                || informed.stream().anyMatch(other -> other.isDiscrete() || switches(joint, prior, other))
                || (Alternatives.needsTiles(prior) && !tilesPay(joint, prior, informed))
                || (new Block(informed).size() > MOST_CONJUGATE
                        && informed.stream().allMatch(new Conditionals(joint)::hasExactDraw))) {
            return null;
        }
        Alternatives alternatives = Alternatives.of(prior, blanket);
        return alternatives != null
                        && Gradient.blockedVariables(Term.nodes(alternatives.summed())).stream()
                                .allMatch(variable -> variable == prior.node())
                ? alternatives
                : null;
    }

    /**
     * A tile multiplies the cost of a gradient by its width. That pays only on a ridge, between a parameter of the
     * counts' prior and one of their data's, and only if the counts are small enough to lie in few tiles.
     */
    private static boolean tilesPay(Joint joint, Prior counts, List<Prior> informed) {
        long parents =
                informed.stream().filter(other -> reads(joint, counts, other)).count();
        double usualDatum = Declarations.of(joint.model()).ofKind(Likelihood.class).stream()
                .filter(data -> nodeOf(data.value()).isConstant() && reads(joint, data, counts))
                .flatMapToDouble(data -> Arrays.stream(nodeOf(data.value()).values()))
                .map(Math::abs)
                .average()
                .orElse(0);
        return parents > 0 && parents < informed.size() && usualDatum <= 2 * Alternatives.TILE;
    }

    /** Summing out what switches a prior between a spike and a slab would leave a spike for a trajectory to hit. */
    private static boolean switches(Joint joint, Prior discrete, Prior other) {
        return reads(joint, other, discrete);
    }

    private static boolean reads(Joint joint, Declaration statement, Prior parameter) {
        return Graphs.variables(List.of(Joint.logDensity(joint.model(), statement)))
                .contains(parameter.node());
    }
}
