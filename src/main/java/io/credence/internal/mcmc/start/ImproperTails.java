package io.credence.internal.mcmc.start;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.random.Rng;
import java.util.Optional;

/**
 * Looks far out along each parameter that has no proper prior. Where the density levels off there, however low, the
 * posterior is improper, and chains may never get far enough to show it.
 */
public final class ImproperTails {
    /** Distances are powers of 2, up to this one. */
    private static final int FARTHEST = 200;

    /** An exp cannot have overflowed any nearer than this. */
    private static final int NEAREST = 6;

    private static final int MOST_COORDINATES = 2_000;

    private final DetachedDensity density;
    private final double[] position;

    private ImproperTails(Problem problem, Point start) {
        this.density = new DetachedDensity(problem, Rng.of(0));
        this.position = density.positionOf(start).clone();
    }

    /** Why the posterior is improper, as a sentence; empty if this does not show that it is. */
    public static Optional<String> find(Problem problem, Point start) {
        // A factor can undo any prior.
        boolean hasFactors = !Declarations.of(problem.model())
                .ofKind(Declaration.Factor.class)
                .isEmpty();
        Block doubtful = problem.unknowns().where(parameter -> hasFactors || parameter.isFlat());
        if (doubtful.isEmpty()) {
            return Optional.empty();
        }
        ImproperTails tails = new ImproperTails(problem, start);
        for (Parameter parameter :
                problem.smooth().where(one -> doubtful.contains(one.node())).parameters()) {
            int[] coordinates = problem.density().coordinates().of(Block.of(parameter));
            for (int i = 0; i < Math.min(coordinates.length, MOST_COORDINATES); i++) {
                for (int sign = -1; sign <= 1; sign += 2) {
                    if (tails.levelsOff(coordinates[i], sign)) {
                        return Optional.of("The density does not fall off as " + parameter.elementName(i) + " goes to "
                                + (sign < 0 ? "the bottom" : "the top") + " of its range: it is not identified there,"
                                + " so the posterior may be improper. Give it a proper prior.");
                    }
                }
            }
        }
        return Optional.empty();
    }

    private boolean levelsOff(int coordinate, int sign) {
        double farthest = at(coordinate, sign, FARTHEST);
        if (Double.isFinite(farthest)) {
            // A density that falls no faster than 1/x has no integral.
            return farthest - at(coordinate, sign, FARTHEST / 2) > -(FARTHEST / 2.0 + 1) * Math.log(2);
        }
        int finite = NEAREST;
        int beyond = FARTHEST;
        while (beyond - finite > 1 && Double.isNaN(farthest)) {
            int middle = (finite + beyond) / 2;
            double logDensity = at(coordinate, sign, middle);
            finite = Double.isFinite(logDensity) ? middle : finite;
            beyond = Double.isFinite(logDensity) ? beyond : middle;
        }
        return Double.isNaN(farthest) && at(coordinate, sign, finite) - at(coordinate, sign, finite - 1) > -1e-6;
    }

    /** The log density at a distance of 2 to this power; NaN where it has overflowed. */
    private double at(int coordinate, int sign, int power) {
        double[] far = position.clone();
        far[coordinate] += Math.scalb((double) sign, power);
        long undefined = density.undefined();
        double logDensity = density.logDensity(far);
        return density.undefined() > undefined ? Double.NaN : logDensity;
    }
}
