package io.credence.internal.mcmc.approximation;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Trace;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks along each shaping number, beyond where the chain went, for a second mode or a tail that would count. */
final class Outskirts {
    /** The look begins so many sds past the chain's farthest draw. Each step then doubles the distance. */
    private static final double FIRST_STEP = 1.5;
    /** But no step is longer than this many units or sds, until the density has fallen into an abyss. */
    private static final double LONGEST_STEP = 0.5;

    private static final double ABYSS = 300;
    /** It ends at this many sds, or units of a log or logit, whichever is further. */
    private static final double FARTHEST = 12;
    /** It steps over the sds nearest to a narrow posterior, in these units. */
    private static final double SHORTEST_STEP = 0.2;
    /** A rise of the density counts unless it lies this far below the top. */
    private static final double DEPTH = 30;

    private final Walk walk;
    private final ShapeMoments shape;
    private final Workers workers;
    private final List<Trace> values;
    private final double[] centre;
    private final double top;

    private Outskirts(Walk walk, ShapeMoments shape, Workers workers) {
        this.walk = walk;
        this.shape = shape;
        this.workers = workers;
        this.values = shape.tracesOf(shape.positions());
        this.centre = Rows.mean(shape.positions().toArray(double[][]::new));
        this.top = walk.height(centre);
    }

    /** Roughly the greatest share of a parameter's variance that lies out there. It refuses a second mode. */
    static double unseenShare(Walk walk, ShapeMoments shape, Workers workers) throws Refusal {
        double share = 0;
        if (walk.dimension() == 0) {
            return share;
        }
        Outskirts outskirts = new Outskirts(walk, shape, workers);
        double[][] path = shape.positions().stream().map(double[]::clone).toArray(double[][]::new);
        Rows.centre(path);
        double[][] covariance = Rows.covariance(path);
        for (int j = 0; j < walk.dimension(); j++) {
            int axis = j;
            double sd = Math.sqrt(covariance[j][j]);
            // The others follow as they do within the chain.
            double[] direction = Rows.scaled(1 / covariance[j][j], covariance[j]);
            for (int sign : new int[] {-1, 1}) {
                double edge = Stream.of(path)
                        .mapToDouble(offset -> sign * offset[axis])
                        .max()
                        .orElseThrow();
                share = Math.max(share, outskirts.look(Rows.scaled(sign, direction), edge, sd));
            }
        }
        return share;
    }

    private double look(double[] direction, double edge, double sd) throws Refusal {
        double share = 0;
        double last = 0;
        double unit = Math.max(1, sd);
        double step = 0;
        for (double past = Math.max(SHORTEST_STEP, FIRST_STEP * sd); past < FARTHEST * unit; past += step) {
            workers.checkCancelled();
            double[] position = centre.clone();
            Blocks.addScaled(direction, edge + past, position);
            double height = walk.height(position) - top;
            if (height > Math.max(last, -DEPTH)) {
                throw new Refusal("The posterior of " + walk.shaping() + " may have a second mode.");
            }
            step = height > -ABYSS ? Math.min(past, LONGEST_STEP * unit) : past;
            double mass = Math.exp(height) * step / (sd * Math.sqrt(2 * Math.PI));
            share += mass > 0 ? mass * squaredDistance(position) : 0;
            last = height;
        }
        return share;
    }

    /** That of the farthest parameter from its mean, in sds. */
    private double squaredDistance(double[] position) {
        double[] at = shape.valuesAt(position);
        return IntStream.range(0, at.length)
                .filter(i -> values.get(i).sd() > 0)
                .mapToDouble(i ->
                        Math.pow((at[i] - values.get(i).mean()) / values.get(i).sd(), 2))
                .max()
                .orElse(0);
    }
}
