package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.fold.Term;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * The parameters as one point of unconstrained real coordinates. A whole number k owns the interval k ± ½, over which
 * its probability is spread evenly, so that one kind of proposal serves discrete and continuous parameters exactly.
 */
public final class Space {
    private final Problem priors;
    private final List<Node> free;
    private final List<Range> ranges = new ArrayList<>();
    private final BitSet discrete = new BitSet();
    private final BitSet twoSided = new BitSet();
    private final Program constrain;
    private final Program unconstrain;
    private int size;

    public Space(Model model) {
        this(Experiment.priorsOf(model));
    }

    Space(Problem priors) {
        Coordinates coordinates = Coordinates.unconstrained(priors.unknowns());
        List<Node> forward = new ArrayList<>(coordinates.values());
        forward.add(Term.total(coordinates.density(priors.joint().terms())));
        this.priors = priors;
        this.free = coordinates.free();
        this.constrain = Program.of(forward);
        this.unconstrain = Program.of(priors.unknowns().parameters().stream()
                .map(one -> one.isDiscrete() ? one.node() : one.support().unconstrain(one.node()))
                .toList());
        for (Prior prior : Declarations.of(priors.model()).priors()) {
            Constraint support = prior.law().constraint();
            Shape shape = prior.node().shape();
            boolean whole = support.isDiscrete();
            int from = size;
            size += (whole ? shape : support.freeShape(shape)).size();
            ranges.addAll(Collections.nCopies(shape.size(), support.range()));
            discrete.set(from, size, whole);
            twoSided.set(
                    from, size, !whole && support instanceof Bounds bounds && bounds.hasLower() && bounds.hasUpper());
        }
    }

    /** Refuses a prior that has no density, without which proposals cannot be weighted. */
    public void requireDensity() {
        Declarations.of(priors.model()).priors().forEach(prior -> Joint.logDensity(priors.model(), prior));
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
        Point point = priors.point(Rng.of(0));
        double[][] inputs = free.stream().map(point::array).toArray(double[][]::new);
        return new ProbitCoordinates(
                this, priors.unknowns(), inputs, constrain.bind(point), point.parameters(), unconstrain.bind(point));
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
