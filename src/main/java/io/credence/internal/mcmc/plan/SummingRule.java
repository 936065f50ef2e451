package io.credence.internal.mcmc.plan;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.move.Choice;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.SliceMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.discrete.Alternatives;
import io.credence.internal.problem.discrete.Switch;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sums an array of latent labels or counts out. Given their values, the parameters that they inform could move only a
 * little in each sweep.
 */
final class SummingRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        List<Switch> switches = Switch.in(problem);
        for (Parameter parameter :
                problem.unknowns().where(Parameter::isDiscrete).parameters()) {
            if (switches.stream().anyMatch(one -> one.parameter().equals(parameter))) {
                continue;
            }
            Alternatives alternatives = worthSumming(problem, parameter);
            if (alternatives != null) {
                Problem smaller = problem.without(Block.of(parameter), alternatives::summed);
                return Candidate.removing(smaller, "summed out", List.of(new Choice(parameter, alternatives)), toBeat)
                        .map(summed -> alternatives.isTiled() ? acrossTiles(problem, parameter, summed) : summed);
            }
        }
        return Optional.empty();
    }

    /** The sum is then over the tile that each count lies in, so the counts stay a part of the chain. */
    private static Candidate acrossTiles(Problem problem, Parameter counts, Candidate withinTiles) {
        return new Candidate(withinTiles.method(), withinTiles.work(), () -> {
            List<Move> moves = new ArrayList<>(withinTiles.sweep().get().moves());
            moves.add(new SliceMove(counts, problem.joint(), "it has too many values to weigh them all"));
            return Sweep.of(problem, moves);
        });
    }

    private static @Nullable Alternatives worthSumming(Problem problem, Parameter discrete) {
        List<Term> blanket = problem.joint().touching(discrete.node());
        Set<Node> read = new HashSet<>(Graphs.variables(Term.nodes(blanket)));
        List<Parameter> informed = problem.unknowns()
                .where(other -> !other.equals(discrete) && read.contains(other.node()))
                .parameters();
        // Summing out what switches a prior between a spike and a slab would leave a spike for a trajectory to hit.
        if (informed.isEmpty()
                || discrete.support().hasMovingBounds()
                || informed.stream()
                        .anyMatch(other -> other.isDiscrete() || other.parents().contains(discrete.node()))
                || (Alternatives.needsTiles(discrete) && !tilesPay(problem, discrete, informed))) {
            return null;
        }
        Alternatives alternatives = Alternatives.of(discrete, blanket);
        return alternatives != null
                        && Gradient.blockedVariables(Term.nodes(alternatives.summed())).stream()
                                .allMatch(variable -> variable == discrete.node())
                ? alternatives
                : null;
    }

    /**
     * A tile multiplies the cost of a gradient by its width. That pays only on a ridge, between a parameter of the
     * counts' prior and one of their data's, and only if the counts are small enough to lie in few tiles.
     */
    private static boolean tilesPay(Problem problem, Parameter counts, List<Parameter> informed) {
        long parents = informed.stream()
                .filter(other -> counts.parents().contains(other.node()))
                .count();
        Set<Node> declared = counts.members().stream().map(Prior::node).collect(Collectors.toSet());
        double usualDatum = Declarations.of(problem.model()).ofKind(Likelihood.class).stream()
                .filter(data -> nodeOf(data.value()).isConstant()
                        && !Collections.disjoint(
                                declared, Graphs.variables(List.of(Joint.logDensity(problem.model(), data)))))
                .flatMapToDouble(data -> Arrays.stream(nodeOf(data.value()).values()))
                .map(Math::abs)
                .average()
                .orElse(0);
        return parents > 0 && parents < informed.size() && usualDatum <= 2 * Alternatives.TILE;
    }
}
