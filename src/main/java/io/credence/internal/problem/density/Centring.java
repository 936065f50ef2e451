package io.credence.internal.problem.density;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.graph.sequence.LinearRecurrence;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Partial non-centring of a parameter whose prior has a location and a scale (Gorinova, Moore and Hoffman 2020). Each
 * independent part of it is location + (scale / reference)^(1 − degree) · (moved − degree · location): non-centred at
 * degree 0 and centred at 1. The degrees and references are placeholders, so warm-up changes them without compiling.
 */
public final class Centring {
    private static final int WIDEST_ROWS = 32;
    private static final double FINEST = 1e14;

    /** A draw as location + scale · noise. */
    private record Affine(Node location, Node scale, Node noise) {
        static Affine of(Node draw, Set<Node> random) {
            Node location = Node.ZERO;
            Node scale = Node.ONE;
            Node rest = withoutGuards(draw);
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
            return new Affine(location, scale, rest);
        }
    }

    private final Node location;
    private final Node logScale;
    private final Coupling coupling;
    private final Node degree;
    private final Node logReference;
    private final @Nullable PseudoData pseudoData;

    private Centring(Node location, Node logScale, Coupling coupling, Shape shape) {
        this(location, logScale, coupling, shape, null);
    }

    private Centring(Node location, Node logScale, Coupling coupling, Shape shape, @Nullable PseudoData pseudoData) {
        this.pseudoData = pseudoData;
        this.location = location;
        this.logScale = logScale;
        this.coupling = coupling;
        this.degree = Variable.placeholder("degree", shape);
        this.logReference = Variable.placeholder("reference", shape);
    }

    /** Read from how the prior draws; null unless its location or scale depends on the block. */
    public static @Nullable Centring of(Parameter prior, Block block) {
        Constraint support = prior.support();
        if (!(support instanceof Bounds)
                || support.hasMovingBounds()
                || support.isDiscrete()
                || prior.parents().stream().noneMatch(block::contains)) {
            return null;
        }
        Shape shape = prior.node().shape();
        Node draw = prior.draw()
                .map(drawn -> support.unconstrain(withoutGuards(drawn)))
                .orElse(Node.ZERO);
        Set<Node> random = Graphs.dependents(Graphs.order(List.of(draw)), node -> node.op() instanceof Draw);
        Affine affine = Affine.of(draw, random);
        Centring centring;
        if (draw.op() == CumulativeSum.FORWARD || draw.op() == LinearRecurrence.FORWARD) {
            centring = ofWalk(draw, random);
        } else if (prior.members().get(0).law().family() instanceof Distribution) {
            centring = new Centring(affine.location, affine.scale.log(), new Coupling.None(), shape);
        } else {
            centring = ofCorrelated(affine, random, shape);
        }
        return centring != null
                        && Graphs.variables(List.of(centring.location, centring.logScale)).stream()
                                .anyMatch(block::contains)
                ? centring
                : null;
    }

    private static Centring ofWalk(Node walk, Set<Node> random) {
        Node steps = LinearRecurrence.addendsOf(walk);
        Node joined = steps.op() instanceof Gather ? steps.input(0) : steps;
        Function<Function<Affine, Node>, Node> along = pick -> {
            Node all = Concat.of((joined.op() == Concat.CONCAT ? joined.inputs() : List.of(joined))
                    .stream()
                            .map(part -> pick.apply(Affine.of(part, random)).broadcast(part.shape()))
                            .toList());
            return joined == steps ? all.reshape(steps.shape()) : steps.with(List.of(all.reshape(joined.shape())));
        };
        return new Centring(
                along.apply(Affine::location),
                along.apply(part -> part.scale.log()),
                new Coupling.Recurrent(LinearRecurrence.multipliersOf(walk)),
                steps.shape());
    }

    /** For a location plus a Cholesky factor times noise. */
    private static @Nullable Centring ofCorrelated(Affine affine, Set<Node> random, Shape shape) {
        Node product = affine.noise;
        int side = shape.rank() == 2 ? 1 : 0;
        if (product.op() != MatrixProduct.PRODUCT || !affine.scale.is(1) || random.contains(product.input(side))) {
            return null;
        }
        Node factor = side == 1 ? Gather.transpose(product.input(1)) : product.input(0);
        int width = Columns.count(product);
        if (!factor.shape().equals(Shape.matrix(width, width)) || (side == 1 && width > WIDEST_ROWS)) {
            return null;
        }
        Node scales = Unary.ABS.of(Squares.diagonal(factor));
        Node below = Squares.below(factor.div(Gather.repeatRows(scales, width)));
        Node slopes = Squares.lowerTriangular(Node.ZERO.broadcast(scales.shape()), below);
        PseudoData pseudoData = side == 1 && width <= PseudoData.WIDEST && shape.size() > 0
                ? new PseudoData(affine.location, Squares.lowerTriangular(scales, Squares.below(factor)), shape)
                : null;
        return new Centring(
                affine.location,
                Columns.inEachRow(scales.log(), shape),
                new Coupling.Triangular(slopes),
                shape,
                pseudoData);
    }

    /** A draw without the tests that make it NaN where its arguments are invalid. */
    public static Node withoutGuards(Node draw) {
        Node inner = draw;
        while (inner.op() == Where.WHERE
                && inner.input(2).isConstant()
                && Double.isNaN(inner.input(2).value())) {
            inner = inner.input(1);
        }
        return inner;
    }

    public Node logScale() {
        return logScale;
    }

    public Node degree() {
        return degree;
    }

    public Node logReference() {
        return logReference;
    }

    /** For short correlated rows, which warm-up centres by this, leaving their degrees at 0. */
    public Optional<PseudoData> pseudoData() {
        return Optional.ofNullable(pseudoData);
    }

    /** The placeholders that warm-up sets. */
    public List<Node> learnt() {
        return pseudoData == null
                ? List.of(degree, logReference)
                : List.of(degree, logReference, pseudoData.centre(), pseudoData.pull(), pseudoData.precision());
    }

    /** True for a walk, whose rows must each have a degree of 0 throughout, or of 1. */
    public boolean isWalk() {
        return coupling instanceof Coupling.Recurrent;
    }

    /** True for one correlated vector, such as a Gaussian process, which is best centred wholly or not at all. */
    public boolean isField() {
        return coupling instanceof Coupling.Triangular && degree.shape().rank() == 1;
    }

    /** The parts of the log Jacobian. */
    List<Node> logJacobians() {
        return pseudoData == null ? List.of(logStretch()) : List.of(logStretch(), pseudoData.logJacobian());
    }

    private Node logStretch() {
        return share().times(logScale.minus(logReference));
    }

    /**
     * 0, or −∞ where coupled elements are so large beside their scale that their differences round away. Their prior
     * would then seem to fit perfectly, and trap a chain. It is no guard, so that a posterior with mass there diverges.
     */
    Node resolution(Node elements) {
        if (coupling instanceof Coupling.None) {
            return Node.ZERO;
        }
        Node squares = elements.times(logScale.neg().exp()).pow(2).sum();
        return Where.of(
                Binary.GREATER.of(squares, Constant.of(FINEST * FINEST)),
                Constant.of(Double.NEGATIVE_INFINITY),
                Node.ZERO);
    }

    Node unconstrained(Node moved) {
        Node plain = pseudoData == null ? moved : pseudoData.noise(moved);
        Node parts = location.plus(logStretch().exp().times(plain.minus(degree.times(location))));
        return coupling.elements(parts, location, share());
    }

    Node moved(Node unconstrained) {
        Node parts = coupling.parts(unconstrained, location, share());
        Node plain = parts.minus(location).times(logStretch().neg().exp()).plus(degree.times(location));
        return pseudoData == null ? plain : pseudoData.moved(plain);
    }

    private Node share() {
        return Node.ONE.minus(degree);
    }
}
