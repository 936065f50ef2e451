package io.credence.internal.abc.distance;

import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Comparison;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Fits the distance of a run that chooses its own threshold: tight in whatever about the summaries moves the posterior,
 * and looser in the rest. No run can afford to be tight in more than a few directions.
 */
public final class Focus {
    /** Regressions on more summaries than this need more simulations than they save. */
    public static final int MOST_SUMMARIES = 64;

    /** This many summaries can all be held tight. The weight of more falls so that together they cost no more. */
    private static final double HELD_TIGHT = 2.5;

    private Focus() {}

    /**
     * Whether several raw values are compared. They are no averages, so no regression can be trusted to show what they
     * say of the parameters, and every direction must be held tight.
     */
    public static boolean isRaw(Comparison comparison) {
        return comparison.rawValues() > 1;
    }

    public static boolean suits(Comparison comparison) {
        int summaries = comparison.observed().length;
        return !comparison.hasOwnDistance()
                && summaries > 1
                && summaries <= MOST_SUMMARIES
                && comparison.rawValues() <= Frame.MOST_WITH_CORRELATIONS;
    }

    /**
     * From simulations near the posterior.
     *
     * @param quantities columns of whatever the posterior is of
     * @param echoes columns of a second simulation at the same parameters, which follow what no single one may show
     */
    public static Metric fit(
            Frame frame,
            double[][] summaries,
            Comparison comparison,
            List<double[]> quantities,
            List<double[]> echoes) {
        double[] observed = comparison.observed();
        Metric.Focused blank = new Metric.Focused(frame, new double[0][], 0);
        double[][] inputs = Arrays.stream(summaries)
                .map(row -> blank.features(row, observed))
                .toArray(double[][]::new);
        double[] weights = Weights.equal(inputs.length);
        LinearModel linear = new LinearModel(inputs, observed.length, weights);
        LinearModel quadratic = new LinearModel(inputs, inputs[0].length, weights);
        List<double[]> rows = new ArrayList<>();
        quantities.forEach(
                target -> MetricFit.predictor(target, linear, quadratic).ifPresent(rows::add));
        if (frame.correlations() != null) {
            echoes.forEach(target -> MetricFit.predictor(target, linear).ifPresent(rows::add));
        }
        double weight = isRaw(comparison) ? 1 : Math.min(1, Math.pow(HELD_TIGHT / observed.length, 2));
        return new Metric.Focused(frame, rows.toArray(new double[0][]), weight);
    }
}
