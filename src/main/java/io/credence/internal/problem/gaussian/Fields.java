package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Concavity;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Neighbours;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Finds the parameters whose density one fixed quadratic, beside their quadratic terms, is likely to describe well. */
public final class Fields {
    private static final Set<Op> KINKED = Set.of(Unary.ABS, Binary.MIN, Binary.MAX);

    /** The search takes the square of this many steps. */
    private static final int MOST_CANDIDATES = 64;

    private Fields() {}

    /** The largest field among all of a problem's unknowns. */
    public static Block largest(Joint joint, Block unknowns) {
        Quadratics quadratics = new Quadratics(joint);
        return largest(joint, unknowns.where(one -> !quadratics.hasBounds(one)).parameters());
    }

    /** As many of these unbounded parameters as qualify together, the largest first. It may be empty. */
    private static Block largest(Joint joint, List<Parameter> candidates) {
        if (candidates.size() > MOST_CANDIDATES) {
            return new Block(List.of());
        }
        List<Parameter> members = new ArrayList<>();
        for (Parameter parameter : candidates.stream()
                .sorted(Comparator.comparingInt(candidate -> -candidate.node().size()))
                .toList()) {
            members.add(parameter);
            if (!staysDefinite(joint, new Block(members))) {
                members.remove(members.size() - 1);
            }
        }
        return new Block(candidates.stream().filter(members::contains).toList());
    }

    private static List<Term> curved(Joint joint, Block field) {
        return Degree.aboveTwo(joint.touching(field), field);
    }

    /**
     * Rows that are concave near their peaks always do. Others are worth the doubt only for a series or a map, which
     * NUTS centres badly.
     */
    private static boolean staysDefinite(Joint joint, Block field) {
        List<Term> curved = curved(joint, field);
        boolean smooth = Graphs.dependents(Graphs.order(Term.nodes(curved)), field::contains).stream()
                        .noneMatch(node -> KINKED.contains(node.op()))
                && Gradient.blockedVariables(Term.nodes(curved)).stream().noneMatch(field::contains);
        return smooth
                && (Concavity.holdsNearPeak(curved, field::contains)
                        || (isTiedToItself(joint, field.parameters().get(0)) && !ties(curved, field)));
    }

    private static boolean isTiedToItself(Joint joint, Parameter parameter) {
        Block alone = Block.of(parameter);
        return ties(
                joint.touching(parameter.node()).stream()
                        .filter(term -> Degree.of(term, alone::contains) == 2)
                        .toList(),
                alone);
    }

    /** Whether some row reads two elements. */
    private static boolean ties(List<Term> terms, Block block) {
        Dependence dependence = new Dependence(block.variables());
        int[][] neighbours =
                Neighbours.of(block.size(), terms.stream().map(dependence::of).toList());
        return neighbours == null || Arrays.stream(neighbours).anyMatch(near -> near.length > 0);
    }
}
