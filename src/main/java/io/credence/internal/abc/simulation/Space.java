package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.Constraint.Transformed;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Joint;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * The parameters as one point of unconstrained real coordinates. A whole number k owns the interval k ± ½, over which
 * its probability is spread evenly, so that one kind of proposal serves discrete and continuous parameters exactly.
 */
public final class Space {
    private final Model model;
    private final List<Node> free = new ArrayList<>();
    private final List<Range> ranges = new ArrayList<>();
    private final BitSet discrete = new BitSet();
    private final BitSet twoSided = new BitSet();
    private final Program constrain;
    private final Program unconstrain;
    private int size;

    public Space(Model model) {
        this.model = model;
        Map<Node, Node> values = new IdentityHashMap<>();
        List<Node> forward = new ArrayList<>();
        List<Node> backward = new ArrayList<>();
        List<Node> logDensities = new ArrayList<>();
        for (Prior prior : Declarations.of(model).priors()) {
            Constraint support = prior.law().constraint();
            Shape shape = prior.node().shape();
            boolean whole = support.isDiscrete();
            Node coordinates = Variable.placeholder(prior.name(), whole ? shape : support.freeShape(shape));
            Transformed map = whole
                    ? new Transformed(Unary.FLOOR.of(coordinates.plus(0.5)), Node.ZERO)
                    : support.constrain(coordinates, shape);
            Node value = Graphs.substitute(map.value(), values);
            values.put(prior.node(), value);
            if (prior.logDensity() != null) {
                Node own = whole ? prior.law().logDensity(map.value()) : prior.logDensity();
                logDensities.add(
                        Graphs.substitute(own.sum().plus(map.logJacobian().sum()), values));
            }
            ranges.addAll(Collections.nCopies(shape.size(), support.range()));
            free.add(coordinates);
            forward.add(value);
            backward.add(whole ? prior.node() : support.unconstrain(prior.node()));
            discrete.set(size, size + coordinates.size(), whole);
            twoSided.set(
                    size,
                    size + coordinates.size(),
                    !whole && support instanceof Bounds bounds && bounds.hasLower() && bounds.hasUpper());
            size += coordinates.size();
        }
        forward.add(Sum.all(logDensities));
        this.constrain = Program.of(forward);
        this.unconstrain = Program.of(backward);
    }

    /** Refuses a prior that has no density, without which proposals cannot be weighted. */
    public void requireDensity() {
        Declarations.of(model).priors().forEach(prior -> Joint.logDensity(model, prior));
    }

    public int size() {
        return size;
    }

    public boolean isDiscrete(int coordinate) {
        return discrete.get(coordinate);
    }

    boolean isTwoSided(int coordinate) {
        return twoSided.get(coordinate);
    }

    /** The value of a parameter's element or, if that has rounded onto a bound, the nearest number inside. */
    double offBounds(int element, double value) {
        Range range = ranges.get(element);
        if (range.whole() || !Double.isFinite(value)) {
            return value;
        }
        return value == range.lower() ? Math.nextUp(value) : value == range.upper() ? Math.nextDown(value) : value;
    }

    public ProbitCoordinates coordinates() {
        Point point = Declarations.of(model).point(Rng.of(0));
        double[][] inputs = free.stream().map(point::array).toArray(double[][]::new);
        return new ProbitCoordinates(this, inputs, constrain.bind(point), point.parameters(), unconstrain.bind(point));
    }

    /** The coordinates of each particle. */
    public double[][] free(List<Particle> particles, Rng rng) {
        ProbitCoordinates coordinates = coordinates();
        double[][] points = new double[particles.size()][size];
        for (int i = 0; i < points.length; i++) {
            coordinates.unconstrain(particles.get(i).parameters(), rng, points[i]);
        }
        return points;
    }
}
