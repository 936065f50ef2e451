package io.credence.internal.density;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.step.Cargo;
import io.credence.internal.step.Target;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiled log density over a block's coordinates, with the other parameters held fixed. */
public final class BlockDensity {
    private final Coordinates coordinates;
    private final Program value;
    private final @Nullable Program withGradient;
    private final double cost;

    public BlockDensity(Coordinates coordinates, List<Term> terms, boolean differentiated) {
        this.coordinates = coordinates;
        Node logDensity = Term.total(terms);
        List<Node> outputs = new ArrayList<>(List.of(logDensity));
        this.value = Program.staged(outputs, coordinates.free());
        if (differentiated) {
            outputs.addAll(Gradient.of(logDensity, coordinates.free()));
        }
        this.withGradient = differentiated ? Program.staged(outputs, coordinates.free()) : null;
        this.cost = Program.cost(outputs);
    }

    /** The block's full conditional. */
    public static BlockDensity of(Joint joint, Coordinates coordinates, boolean differentiated) {
        return new BlockDensity(
                coordinates,
                coordinates.density(joint.touching(coordinates.block().priors())),
                differentiated);
    }

    /** A log density that is NaN or infinite is never accepted, so both count as zero density. */
    public static double finiteOrZeroDensity(double logDensity) {
        return logDensity < Double.POSITIVE_INFINITY ? logDensity : Double.NEGATIVE_INFINITY;
    }

    public Coordinates coordinates() {
        return coordinates;
    }

    /** Roughly the arithmetic in one evaluation. */
    public double cost() {
        return cost;
    }

    public Conditional at(Point point) {
        return new Conditional(point);
    }

    /** The density at one point's values of the other parameters. */
    public final class Conditional implements Target {
        private final Coordinates.Chart chart;
        private final Routine plain;
        private final Routine differentiated;
        private final Arrayed gradientOutputs;
        private final double[] position = new double[coordinates.dimension()];
        private boolean plainIsStale = true;
        private boolean differentiatedIsStale = true;
        private long undefined;
        private long excluded;

        private Conditional(Point point) {
            chart = coordinates.at(point);
            plain = value.bind(point);
            differentiated = withGradient == null ? plain : withGradient.bind(point);
            gradientOutputs = Arrayed.outputs(
                    differentiated,
                    1,
                    withGradient == null ? 1 : 1 + coordinates.free().size());
        }

        /** Takes up the point's present values, and returns its position in an array that the next call overwrites. */
        public double[] load() {
            chart.load(position);
            prepare();
            return position;
        }

        /** Takes up the other parameters' present values, when they are first needed. */
        public void prepare() {
            plainIsStale = true;
            differentiatedIsStale = true;
        }

        /** Moves the point's parameters to a position. */
        public void store(double[] moved) {
            chart.store(moved);
        }

        public void carry(Cargo cargo) {
            undefined = cargo.carry(undefined);
            excluded = cargo.carry(excluded);
        }

        /** How many evaluations were NaN or +∞. */
        public long undefined() {
            return undefined;
        }

        /** How many evaluations gave zero density, for that reason or any other. */
        public long excluded() {
            return excluded;
        }

        @Override
        public int dimension() {
            return position.length;
        }

        @Override
        public double logDensity(double[] at) {
            if (plainIsStale) {
                plain.prepare();
                plainIsStale = false;
            }
            return evaluate(plain, at);
        }

        @Override
        public double logDensity(double[] at, double[] gradient) {
            if (differentiatedIsStale) {
                differentiated.prepare();
                differentiatedIsStale = false;
            }
            double logDensity = evaluate(differentiated, at);
            gradientOutputs.readInto(gradient);
            return logDensity;
        }

        private double evaluate(Routine routine, double[] at) {
            chart.coordinates().writeFrom(at);
            routine.run();
            double logDensity = routine.output(0)[0];
            if (Double.isFinite(logDensity)) {
                return logDensity;
            }
            excluded++;
            undefined += logDensity == Double.NEGATIVE_INFINITY ? 0 : 1;
            return Double.NEGATIVE_INFINITY;
        }
    }
}
