package io.credence.internal.density;

import io.credence.distribution.Distribution;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Draw;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.Where;
import io.credence.model.Declaration.Prior;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Partial non-centring of a parameter whose prior has a location and a scale (Gorinova, Moore and Hoffman 2020). Its
 * unconstrained value is location + (scale / reference)^(1 − degree) · (moved − degree · location): non-centred at
 * degree 0 and centred at 1. The degrees and references are placeholders, so warm-up changes them without compiling.
 */
public record Centring(Node location, Node logScale, Node degree, Node logReference) {
    /** Read from how the prior draws; null unless its location or scale depends on the block. */
    static @Nullable Centring of(Prior prior, Block block) {
        Constraint support = prior.law().constraint();
        if (!(support instanceof Bounds)
                || support.hasMovingBounds()
                || support.isDiscrete()
                || !(prior.law().family() instanceof Distribution)) {
            return null;
        }
        Node rest = prior.law()
                .findDraw(prior.node().shape())
                .map(draw -> support.unconstrain(withoutGuards(draw)))
                .orElse(Node.ZERO);
        Set<Node> random = Graphs.dependents(Graphs.order(List.of(rest)), node -> node.op() instanceof Draw);
        Node location = Node.ZERO;
        Node scale = Node.ONE;
        while (rest.op() instanceof Binary op && random.contains(rest.input(0)) != random.contains(rest.input(1))) {
            int noise = random.contains(rest.input(0)) ? 0 : 1;
            Node other = rest.input(1 - noise);
            if (op == Binary.ADD) {
                location = location.plus(scale.times(other));
            } else if (other.range().isNonNegative()
                    && (op == Binary.MULTIPLY || (op == Binary.DIVIDE && noise == 0))) {
                scale = op.of(scale, other);
            } else {
                break;
            }
            rest = rest.input(noise);
        }
        if (Graphs.variables(List.of(location, scale)).stream().noneMatch(block::contains)) {
            return null;
        }
        Shape shape = prior.node().shape();
        return new Centring(
                location, scale.log(), Variable.placeholder("degree", shape), Variable.placeholder("reference", shape));
    }

    private static Node withoutGuards(Node draw) {
        Node inner = draw;
        while (inner.op() == Where.WHERE
                && inner.input(2).isConstant()
                && Double.isNaN(inner.input(2).value())) {
            inner = inner.input(1);
        }
        return inner;
    }

    Node logJacobian() {
        return Node.ONE.minus(degree).times(logScale.minus(logReference));
    }

    Node unconstrained(Node moved) {
        return location.plus(logJacobian().exp().times(moved.minus(degree.times(location))));
    }

    Node moved(Node unconstrained) {
        return unconstrained.minus(location).times(logJacobian().neg().exp()).plus(degree.times(location));
    }
}
