package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Conjugate;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Integrates out the gamma, beta and Dirichlet parameters that only data depend on. */
final class ConjugateRule implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        List<Conjugate> leaves = leaves(problem);
        Block removed = new Block(leaves.stream()
                .flatMap(leaf -> leaf.block().parameters().stream())
                .toList());
        double cost = leaves.stream().mapToDouble(Conjugate::cost).sum();
        if (leaves.isEmpty() || Work.ofBestKernel(problem.unknowns().without(removed), cost) >= toBeat) {
            return Optional.empty();
        }
        Problem smaller = problem.without(
                removed,
                () -> leaves.stream().flatMap(leaf -> leaf.marginal().stream()).toList());
        List<Move> draws =
                leaves.stream().map(new Conditionals(problem.joint())::exact).toList();
        return Candidate.removing(smaller, "integrated out", draws, toBeat);
    }

    /** As many as share no term, the largest first. Without its parent, a funnel could no longer be recentred. */
    private static List<Conjugate> leaves(Problem problem) {
        Joint joint = problem.joint();
        Set<Node> excluded = problem.unknowns().parameters().stream()
                .flatMap(parameter -> parameter.parents().stream())
                .collect(Collectors.toCollection(HashSet::new));
        List<Conjugate> leaves = new ArrayList<>();
        problem.unknowns().parameters().stream()
                .sorted(Comparator.comparingInt(parameter -> -parameter.node().size()))
                .forEachOrdered(parameter -> {
                    if (!excluded.contains(parameter.node()) && !parameter.isFlat()) {
                        Conjugate.of(parameter, joint)
                                .filter(found -> found.isWhole(joint))
                                .ifPresent(leaf -> {
                                    leaves.add(leaf);
                                    excluded.addAll(Graphs.variables(Term.nodes(joint.touching(parameter.node()))));
                                });
                    }
                });
        return leaves;
    }
}
