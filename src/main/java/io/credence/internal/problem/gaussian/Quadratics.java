package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Node;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the parameters in which a log density is quadratic. */
public final class Quadratics {
    private final Joint joint;

    public Quadratics(Joint joint) {
        this.joint = joint;
    }

    /** True if the parameter's conditional is Gaussian, apart perhaps from bounds. */
    public boolean isQuadratic(Parameter parameter) {
        return !parameter.isDiscrete()
                && parameter.dimension() == parameter.node().size()
                && degreeWith(parameter, Set.of()) == 2;
    }

    /** True if the support or some guard restricts the parameter. */
    public boolean hasBounds(Parameter parameter) {
        return !parameter.isUnbounded()
                || joint.touching(parameter.node()).stream().anyMatch(Term::isGuard);
    }

    /** The largest part of a block that is Gaussian, with no bounds. It may be empty. */
    public Block largest(Block among) {
        return blocks(among.where(parameter -> !hasBounds(parameter) && isQuadratic(parameter))).stream()
                .max(Comparator.comparingInt(Block::size))
                .orElse(new Block(List.of()));
    }

    /**
     * Splits quadratic parameters into blocks that are jointly so. Those without bounds are placed first: in μ + τ·z it
     * is z that belongs with μ, not τ.
     */
    public List<Block> blocks(Block quadratic) {
        List<Parameter> waiting = new ArrayList<>(quadratic.parameters());
        waiting.sort(Comparator.comparing(this::hasBounds));
        List<Block> blocks = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Set<Node> members = new HashSet<>();
            for (Parameter parameter : waiting) {
                if (degreeWith(parameter, members) == 2) {
                    members.add(parameter.node());
                }
            }
            blocks.add(quadratic.where(parameter -> members.contains(parameter.node())));
            waiting.removeIf(parameter -> members.contains(parameter.node()));
        }
        return blocks;
    }

    /** The highest degree of the parameter's terms in it and these others together. */
    private int degreeWith(Parameter parameter, Set<Node> others) {
        return joint.touching(parameter.node()).stream()
                .filter(term -> !term.isGuard())
                .mapToInt(term -> Degree.of(term, node -> node == parameter.node() || others.contains(node)))
                .max()
                .orElse(0);
    }
}
