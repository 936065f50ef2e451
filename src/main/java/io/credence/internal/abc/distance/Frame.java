package io.credence.internal.abc.distance;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Coordinates for summaries: 0 at the observed ones, and of size about 1 for the simulations that it was fitted to.
 *
 * @param correlations removed as well; null for many summaries, where that would cost more than a simulation
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Frame(double[] scales, @Nullable FittedNormal correlations) {
    static final int MOST_WITH_CORRELATIONS = 8;

    /** Keeps summaries that repeat each other from dividing by their rounding errors. */
    private static final double LEAST_VARIANCE = 1e-10;

    public static Frame fit(double[][] summaries, double[] observed) {
        double[] scales = new double[observed.length];
        Arrays.setAll(scales, j -> MetricFit.spread(Cloud.column(summaries, j), observed[j]));
        Frame scaled = new Frame(scales, null);
        if (observed.length > MOST_WITH_CORRELATIONS) {
            return scaled;
        }
        // With its mirror image, the cloud has its mean at the observation.
        double[][] points = new double[2 * summaries.length][];
        for (int i = 0; i < summaries.length; i++) {
            double[] point = scaled.place(summaries[i], observed, new double[observed.length]);
            double largest = Arrays.stream(point).map(Math::abs).max().orElseThrow();
            double pull = Math.min(1, Features.FARTHEST / largest);
            points[2 * i] =
                    Arrays.stream(point).map(x -> pull > 0 ? x * pull : 0).toArray();
            points[2 * i + 1] = Arrays.stream(points[2 * i]).map(x -> -x).toArray();
        }
        double[] floor = new double[observed.length];
        Arrays.fill(floor, LEAST_VARIANCE);
        FittedNormal cloud = FittedNormal.fit(points, Weights.equal(points.length), floor);
        return new Frame(scales, cloud.centredAt(new double[observed.length]));
    }

    /** Room for the {@link Features} of a point. Products go with correlations, and else squares must do. */
    double[] newFeatures() {
        return new double[Features.size(scales.length, correlations != null)];
    }

    /** Fills the first elements of {@code out}. */
    public double[] place(double[] summaries, double[] observed, double[] out) {
        for (int j = 0; j < scales.length; j++) {
            out[j] = (summaries[j] - observed[j]) / scales[j];
        }
        if (correlations != null) {
            correlations.squaredDistance(out, out);
        }
        return out;
    }
}
