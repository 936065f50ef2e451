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
import io.credence.internal.numeric.kernel.Normals;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Centring;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Term;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
    private final BitSet uncentred = new BitSet();
    private final List<Centring> centrings;
    private final @Nullable Space centred;
    private final Program constrain;
    private final Program unconstrain;
    private int size;

    public Space(Model model) {
        this(Experiment.priorsOf(model), true);
    }

    /** @param isCentred false to measure a parameter from its prior's location, in its scale, where others set those */
    Space(Problem priors, boolean isCentred) {
        List<Parameter> unknowns = priors.unknowns().parameters();
        Coordinates coordinates =
                isCentred ? Coordinates.unconstrained(priors.unknowns()) : Coordinates.recentred(priors.unknowns());
        this.centrings = List.copyOf(coordinates.centrings().values());
        this.centred = centrings.isEmpty() ? null : new Space(priors, true);
        List<Node> forward = new ArrayList<>(coordinates.values());
        forward.add(Term.total(coordinates.density(priors.joint().terms())));
        this.priors = priors;
        this.free = coordinates.free();
        this.constrain = Program.of(forward);
        List<Node> inverses = new ArrayList<>();
        Set<Node> moved = new HashSet<>();
        for (int k = 0, offset = 0; k < unknowns.size(); offset += free.get(k++).size()) {
            Parameter one = unknowns.get(k);
            if (coordinates.centrings().containsKey(offset)) {
                inverses.add(coordinates.inverses().get(k));
                one.members().forEach(member -> moved.add(member.node()));
            } else {
                inverses.add(one.isDiscrete() ? one.node() : one.support().unconstrain(one.node()));
            }
        }
        this.unconstrain = Program.of(inverses);
        for (Prior prior : Declarations.of(priors.model()).priors()) {
            Constraint support = prior.law().constraint();
            Shape shape = prior.node().shape();
            boolean whole = support.isDiscrete();
            int from = size;
            size += (whole ? shape : support.freeShape(shape)).size();
            ranges.addAll(Collections.nCopies(shape.size(), support.range()));
            discrete.set(from, size, whole);
            uncentred.set(from, size, moved.contains(prior.node()));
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

    /**
     * These points as a simulator is likely to read them: centred, linear between two bounds, and whole where discrete.
     */
    public double[][] asInputs(double[][] points) {
        CentringMaps recentring = recentring();
        double[][] inputs = new double[points.length][];
        for (int i = 0; i < points.length; i++) {
            double[] own = points[i].clone();
            if (recentring != null) {
                recentring.centre(points[i], own);
            }
            Arrays.setAll(own, j -> isDiscrete(j) ? Math.rint(own[j]) : isTwoSided(j) ? Normals.cdf(own[j]) : own[j]);
            inputs[i] = own;
        }
        return inputs;
    }

    /** Null if this space is centred already. */
    public @Nullable CentringMaps recentring() {
        return centred == null
                ? null
                : new CentringMaps(uncentred, coordinates(), centred.coordinates(), ranges.size());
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
        for (Centring centring : centrings) {
            point.array(centring.degree()); // Both stay 0, which is not centred at all.
            point.array(centring.logReference());
        }
        double[][] inputs = free.stream().map(point::array).toArray(double[][]::new);
        return new ProbitCoordinates(
                this, priors.unknowns(), inputs, constrain.bind(point), point.parameters(), unconstrain.bind(point));
    }

    /** The log prior density of each point: not finite outside the support. */
    public double[] logPriors(double[][] points) {
        ProbitCoordinates coordinates = coordinates();
        double[] unused = new double[ranges.size()];
        return Arrays.stream(points)
                .mapToDouble(point -> coordinates.constrain(point, unused))
                .toArray();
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
