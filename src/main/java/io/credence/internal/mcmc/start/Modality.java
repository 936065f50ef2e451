package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Concavity;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** How hard a posterior must be searched for modes, as far as the graph can tell. */
enum Modality {
    /** The log density is concave, which proves that there is one mode. */
    CONCAVE,

    /**
     * It is concave in its locations, as in most regressions and hierarchies. A scale can still take up a conflict
     * between a prior and the data, and so make a second mode (O'Hagan and Pericchi 2012).
     */
    CONDITIONALLY_CONCAVE,

    /** Anything else. */
    ROUGH;

    private static final Set<Op> WINDING = Set.of(Unary.SIN, Unary.COS, Binary.LOG_ADD_EXP);

    static Modality of(Problem problem) {
        BlockDensity density = problem.density();
        if (problem.smooth().size() == problem.unknowns().size()
                && Concavity.holds(
                        density.terms(), Set.copyOf(density.coordinates().free())::contains)) {
            return CONCAVE;
        }
        Problem whole = problem.origin();
        Block scales = whole.unknowns().where(Parameter::isScale);
        Block locations = whole.unknowns().without(scales);
        List<Term> given = whole.joint().touching(whole.unknowns());
        Map<Node, Node> tame = new IdentityHashMap<>();
        Graphs.order(Term.nodes(given)).stream()
                .filter(node -> node.op().isTame())
                .forEach(node -> tame.put(node, Variable.placeholder("tame", node.shape())));
        List<Term> terms = tame.isEmpty() ? given : Term.rewritten(given, nodes -> Graphs.substitute(nodes, tame));

        List<Node> tamed = Graphs.variables(List.copyOf(tame.keySet()));
        boolean plain =
                whole.unknowns().without(whole.smooth()).variables().stream().allMatch(tamed::contains)
                        && Graphs.order(Term.nodes(terms)).stream().noneMatch(node -> winds(node, scales))
                        && terms.stream().allMatch(term -> term.isGuard() || isCurvedOnce(term, locations));
        return plain ? CONDITIONALLY_CONCAVE : ROUGH;
    }

    /** True for waves, mixtures, recurrences and the like, and for a scale that is folded or curved inside a square. */
    private static boolean winds(Node node, Block scales) {
        if (!(node.op() instanceof Pointwise)) {
            return !node.inputs().isEmpty()
                    && IntStream.range(0, node.inputs().size())
                            .allMatch(i -> node.op().role(i) == Role.NONLINEAR);
        }
        Predicate<Node> isScale =
                one -> scales.contains(one.op() == Unary.LOG || one.op() == Unary.EXP ? one.input(0) : one);
        return WINDING.contains(node.op())
                || (node.op() == Unary.ABS && Degree.of(node.input(0), isScale) == 1)
                || (node.op() == Unary.SQUARE && Degree.of(node.input(0), isScale) == 2)
                || (node.op() == Unary.SQUARE && isCurvedScaleMinusData(node.input(0), isScale))
                || (node.op() == Unary.LOG && Degree.of(node.input(0), isScale) == Degree.HIGHER);
    }

    private static boolean isCurvedScaleMinusData(Node residual, Predicate<Node> isScale) {
        return residual.op().role(0) == Role.ADDEND && Degree.of(residual, isScale) == Degree.HIGHER;
    }

    private static boolean isCurvedOnce(Term term, Block locations) {
        Predicate<Node> curvedOnce = node -> Concavity.isCurvedOnce(node, locations::contains);
        return Degree.of(term, locations::contains) <= 2 || Degree.of(term, curvedOnce.or(locations::contains)) <= 1;
    }
}
