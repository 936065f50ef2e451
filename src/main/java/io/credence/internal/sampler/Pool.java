package io.credence.internal.sampler;

import io.credence.internal.numeric.linear.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * The warm-up draws of several chains, as rows. Each is centred on its own chain's mean, so that the distance between
 * chains that have not met is not taken for the target's width.
 */
public final class Pool {
    private final List<double[]> positions = new ArrayList<>();
    private final List<double[]> gradients = new ArrayList<>();
    private final List<double[]> positionMeans = new ArrayList<>();
    private final List<double[]> gradientMeans = new ArrayList<>();

    /** Pools all the draws of the traces. */
    public Pool(List<WarmupTrace> traces) {
        this(traces, 0, 1);
    }

    /** Pools the draws between two shares of the way through each trace. */
    public Pool(List<WarmupTrace> traces, double from, double to) {
        for (WarmupTrace trace : traces) {
            int size = trace.draws().size();
            List<WarmupTrace.Visit> draws = trace.draws().subList((int) (from * size), (int) (to * size));
            if (draws.size() > 1) {
                double[][] x = new double[draws.size()][];
                double[][] g = new double[draws.size()][];
                for (int i = 0; i < x.length; i++) {
                    x[i] = draws.get(i).position().clone();
                    g[i] = draws.get(i).gradient().clone();
                }
                positionMeans.add(Rows.centre(x));
                gradientMeans.add(Rows.centre(g));
                positions.addAll(List.of(x));
                gradients.addAll(List.of(g));
            }
        }
    }

    /** The number of draws. */
    public int size() {
        return positions.size();
    }

    /** The centred positions. */
    public double[][] positions() {
        return positions.toArray(new double[0][]);
    }

    /** The centred gradients. */
    public double[][] gradients() {
        return gradients.toArray(new double[0][]);
    }

    /** The mean of the chains' mean positions. */
    public double[] meanPosition() {
        return Rows.mean(positionMeans.toArray(new double[0][]));
    }

    /** The mean of the chains' mean gradients. */
    public double[] meanGradient() {
        return Rows.mean(gradientMeans.toArray(new double[0][]));
    }

    /** Whether, in every coordinate, the chains' means vary less than the draws within a chain do. */
    public boolean chainsOverlap() {
        double[] centre = meanPosition();
        double[] within = Rows.meanSquares(positions());
        for (int i = 0; i < centre.length; i++) {
            double between = 0;
            for (double[] mean : positionMeans) {
                between += (mean[i] - centre[i]) * (mean[i] - centre[i]);
            }
            if (!(between < within[i] * positionMeans.size())) {
                return false;
            }
        }
        return true;
    }
}
