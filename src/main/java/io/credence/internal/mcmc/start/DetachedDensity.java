package io.credence.internal.mcmc.start;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;
import java.util.Arrays;

/** A problem's density at a point of its own, so that using it disturbs no chain. For one thread. */
public final class DetachedDensity implements Target {
    private final Block block;
    private final Coordinates coordinates;
    private final Point point;
    private final JoinedArrays values;
    private final BlockDensity.Conditional density;

    /** The generator spreads whole numbers over their cells. */
    public DetachedDensity(Problem problem, Rng rng) {
        this(problem.density(), rng);
    }

    DetachedDensity(BlockDensity whole, Rng rng) {
        this.coordinates = whole.coordinates();
        this.block = coordinates.block();
        this.point = new Point(block.variables(), rng);
        this.values = block.at(point);
        this.density = whole.at(point);
    }

    /** The position of these values of the problem's unknowns, in an array that the next call overwrites. */
    public double[] positionOf(JoinedArrays unknowns) {
        values.writeFrom(unknowns);
        return density.load();
    }

    public double[] positionOf(Point chain) {
        return positionOf(block.at(chain));
    }

    /** The unknowns at a position, in arrays that the next call overwrites. */
    public JoinedArrays valuesAt(double[] position) {
        density.store(position);
        return values;
    }

    /**
     * Changes to the density in which the data speak alone, or back, and returns the position anew. That density has no
     * prior but those of hierarchies, and they are centred, so that a parent follows its children to the data.
     */
    double[] listenToData(boolean alone, double[] position) {
        density.store(position);
        coordinates.centrings().values().forEach(one -> Arrays.fill(point.array(one.degree()), alone ? 1 : 0));
        density.releaseRootPriors(alone);
        return density.load().clone();
    }

    /** How many evaluations were NaN or +∞. */
    long undefined() {
        return density.undefined();
    }

    @Override
    public int dimension() {
        return density.dimension();
    }

    @Override
    public double logDensity(double[] position) {
        return density.logDensity(position);
    }

    @Override
    public double logDensity(double[] position, double[] gradient) {
        return density.logDensity(position, gradient);
    }
}
