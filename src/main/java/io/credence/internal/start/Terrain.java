package io.credence.internal.start;

import io.credence.distribution.MatrixDistribution;
import io.credence.internal.density.Block;
import io.credence.internal.density.Concavity;
import io.credence.internal.density.Degree;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Pointwise;
import io.credence.internal.graph.Role;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.model.Declaration.Prior;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells from the graph whether a posterior is of a kind that often has several modes. It is a judgement of where a
 * search pays, and no proof: regressions and hierarchies with log-concave likelihoods pass, and little else does.
 */
public final class Terrain {

    private static final Set<Op> WINDING = Set.of(Unary.SIN, Unary.COS, Binary.LOG_ADD_EXP);

    private final Set<Node> locations = new HashSet<>();
    private final Set<Node> scales = new HashSet<>();

    private Terrain(Block block) {
        for (Prior prior : block.priors()) {
            boolean matrix = prior.law().family() instanceof MatrixDistribution;
            (matrix || prior.node().range().isNonNegative() ? scales : locations).add(prior.node());
        }
    }

    public static boolean mayHaveSeveralModes(Joint joint, Block block) {
        List<Term> terms = joint.touching(block.priors());
        Terrain terrain = new Terrain(block);
        return block.priors().stream().anyMatch(Prior::isDiscrete)
                || Gradient.blockedVariables(Term.nodes(terms)).stream().anyMatch(block::contains)
                || Graphs.order(Term.nodes(terms)).stream().anyMatch(terrain::winds)
                || terms.stream().anyMatch(term -> !term.isGuard() && !terrain.isPlainInLocations(term));
    }

    /**
     * True for waves, mixtures, recurrences and the like, and for a scale that is folded, or curved inside a square or
     * a log.
     */
    private boolean winds(Node node) {
        if (node.op() instanceof Pointwise) {
            return WINDING.contains(node.op())
                    || (node.op() == Unary.ABS && Degree.of(node.input(0), scales::contains) == 1)
                    || (node.op() == Unary.SQUARE && Degree.of(node.input(0), this::isScaleOrItsLog) >= 2)
                    || (node.op() == Unary.LOG && Degree.of(node.input(0), scales::contains) == Degree.HIGHER);
        }
        return !node.inputs().isEmpty()
                && IntStream.range(0, node.inputs().size())
                        .allMatch(i -> node.op().role(i) == Role.NONLINEAR);
    }

    private boolean isScaleOrItsLog(Node node) {
        return scales.contains(node.op() == Unary.LOG ? node.input(0) : node);
    }

    private boolean isPlainInLocations(Term term) {
        Predicate<Node> curvedOnce = node -> Concavity.isCurvedOnce(node, locations::contains);
        return Degree.of(term, locations::contains) <= 2 || Degree.of(term, curvedOnce.or(locations::contains)) <= 1;
    }
}
