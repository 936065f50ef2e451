package io.credence.internal.problem.density;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The log density over a block's coordinates, with the other parameters held fixed. It is compiled when first used. */
public final class BlockDensity {
    /** 1 while the priors that read no other parameter are left out. */
    private static final Node RELEASE = Variable.placeholder("release", Shape.SCALAR, Range.UNIT);

    private static final Node KEPT = Node.ONE.minus(RELEASE);

    private final Coordinates coordinates;
    private final List<Term> terms;
    private final Lazy<Program> value;
    private final Lazy<Program> withGradient;

    private final double cost;

    /** For terms over the coordinates. */
    public BlockDensity(Coordinates coordinates, List<Term> terms) {
        this(coordinates, terms, List.of());
    }

    /** A parameter that has no gradient in the {@code original} terms is given slopes of 0. */
    private BlockDensity(Coordinates coordinates, List<Term> terms, List<Term> original) {
        this.coordinates = coordinates;
        this.terms = terms;
        Node logDensity = Term.total(terms);

        this.value = Lazy.of(() -> Program.staged(List.of(logDensity), coordinates.free()));
        this.withGradient = Lazy.of(() -> Program.staged(withSlopes(logDensity, original), coordinates.free()));
        this.cost = Program.cost(List.of(logDensity));
    }

    /** The block's full conditional. */
    public static BlockDensity of(Joint joint, Coordinates coordinates) {
        List<Term> terms = termsOf(joint, coordinates.block());
        terms.addAll(coordinates.jacobian(parameter -> !parameter.parents().isEmpty()));
        coordinates.jacobian(parameter -> parameter.parents().isEmpty()).forEach(term -> terms.add(releasable(term)));
        return new BlockDensity(coordinates, coordinates.substituted(terms), joint.touching(coordinates.block()));
    }

    /** The density of the parameters' own values, as a function of the coordinates. */
    public static BlockDensity withoutJacobian(Joint joint, Coordinates coordinates) {
        return new BlockDensity(coordinates, coordinates.substituted(termsOf(joint, coordinates.block())));
    }

    private static List<Term> termsOf(Joint joint, Block block) {
        List<Term> terms = new ArrayList<>(joint.touching(block));
        terms.replaceAll(term -> joint.isOfRootPrior(term) ? releasable(term) : term);
        return terms;
    }

    private static Term releasable(Term term) {
        return term.times(KEPT);
    }

    private List<Node> withSlopes(Node logDensity, List<Term> original) {
        Set<Node> blocked = Gradient.blockedVariables(Term.nodes(original));
        List<Parameter> parameters = coordinates.block().parameters();
        List<Node> smooth = IntStream.range(0, parameters.size())
                .filter(k -> !parameters.get(k).isDiscrete()
                        && !blocked.contains(parameters.get(k).node()))
                .mapToObj(coordinates.free()::get)
                .toList();
        Iterator<Node> slopes = Gradient.of(logDensity, smooth).iterator();
        List<Node> outputs = new ArrayList<>(List.of(logDensity));
        coordinates
                .free()
                .forEach(
                        free -> outputs.add(smooth.contains(free) ? slopes.next() : Node.ZERO.broadcast(free.shape())));
        return outputs;
    }

    /** A log density that is NaN or infinite is never accepted, so both count as zero density. */
    public static double finiteOrZeroDensity(double logDensity) {
        return logDensity < Double.POSITIVE_INFINITY ? logDensity : Double.NEGATIVE_INFINITY;
    }

    public Coordinates coordinates() {
        return coordinates;
    }

    /** The terms over the coordinates. */
    public List<Term> terms() {
        return terms;
    }

    /** Roughly the arithmetic in one evaluation without the gradient. */
    public double cost() {
        return cost;
    }

    public Conditional at(Point point) {
        return new Conditional(point);
    }

    /** A program at one point, which takes up the other parameters' values when it next runs. */
    private static final class Staged {
        final Routine routine;
        boolean stale = true;

        Staged(Routine routine) {
            this.routine = routine;
        }

        double run() {
            if (stale) {
                routine.prepare();
                stale = false;
            }
            routine.run();
            return routine.output(0)[0];
        }
    }

    /** The density at one point's values of the other parameters. */
    public final class Conditional implements Target {
        private final Point point;
        private final Coordinates.Chart chart;
        private final double[] release;
        private final double[] position = new double[coordinates.dimension()];
        private @Nullable Staged plain;
        private @Nullable Staged differentiated;
        private @Nullable JoinedArrays slopes;
        private long undefined;
        private long infinite;
        private long excluded;

        private Conditional(Point point) {
            this.point = point;
            this.chart = coordinates.at(point);
            this.release = point.array(RELEASE);
        }

        /** Takes up the point's present values, and returns its position in an array that the next call overwrites. */
        public double[] load() {
            chart.load(position);
            prepare();
            return position;
        }

        /** Takes up the other parameters' present values, when they are first needed. */
        public void prepare() {
            if (plain != null) {
                plain.stale = true;
            }
            if (differentiated != null) {
                differentiated.stale = true;
            }
        }

        /** Leaves out the priors that read no other parameter, or puts them back. The data then speak alone. */
        public void releaseRootPriors(boolean released) {
            release[0] = released ? 1 : 0;
            prepare();
        }

        /** Moves the point's parameters to a position. */
        public void store(double[] moved) {
            chart.store(moved);
        }

        public void persist(StateCodec codec) {
            undefined = codec.persist(undefined);
            infinite = codec.persist(infinite);
            excluded = codec.persist(excluded);
        }

        /** How many evaluations were NaN or +∞. */
        public long undefined() {
            return undefined;
        }

        /** How many were +∞, which marks a density that rounding keeps from being computed. */
        public long infinite() {
            return infinite;
        }

        /** How many evaluations gave zero density, for those reasons or any other. */
        public long excluded() {
            return excluded;
        }

        @Override
        public int dimension() {
            return position.length;
        }

        @Override
        public double logDensity(double[] at) {
            if (plain == null) {
                plain = new Staged(value.get().bind(point));
            }
            return evaluate(plain, at);
        }

        @Override
        public double logDensity(double[] at, double[] gradient) {
            if (differentiated == null || slopes == null) {
                differentiated = new Staged(withGradient.get().bind(point));
                slopes = JoinedArrays.outputs(
                        differentiated.routine, 1, 1 + coordinates.free().size());
            }
            double logDensity = evaluate(differentiated, at);
            slopes.readInto(gradient);
            return logDensity;
        }

        private double evaluate(Staged program, double[] at) {
            chart.coordinates().writeFrom(at);
            double logDensity = program.run();
            if (Double.isFinite(logDensity)) {
                return logDensity;
            }
            excluded++;
            undefined += logDensity == Double.NEGATIVE_INFINITY ? 0 : 1;
            infinite += logDensity == Double.POSITIVE_INFINITY ? 1 : 0;
            return Double.NEGATIVE_INFINITY;
        }
    }
}
