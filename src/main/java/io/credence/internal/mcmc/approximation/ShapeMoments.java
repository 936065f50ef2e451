package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shaping parameters' path, and the weighted draws from it that stand for their posterior. */
final class ShapeMoments {
    /** Slopes are differences over this share of an sd. */
    private static final double STEP = 1e-3;
    /** Each draw is moved by this share of another, so that no two are the same. */
    private static final double JITTER = 0.1;
    /** A chain that is worth fewer draws may not have seen the whole posterior, whatever its slopes say. */
    private static final double FEWEST_EFFECTIVE = 30;

    /** Positions to draw the field at, and how far off they may be. */
    record Sample(List<double[]> positions, List<Discrepancy> discrepancies) {}

    private final Walk walk;
    private final Coordinates.Chart chart;
    private final Routine declared;
    private final JoinedArrays outputs;
    private final RunningMoments spread;
    private final List<double[]> positions = new ArrayList<>();
    private final List<double[]> slopes = new ArrayList<>();

    ShapeMoments(Problem problem, Walk walk) {
        List<Parameter> parameters = walk.shaping().parameters();
        Point apart = problem.point(Rng.of(0));
        this.walk = walk;
        chart = Coordinates.unconstrained(walk.shaping()).at(apart);
        declared = apart.evaluate(parameters.stream().map(Parameter::values).toList());
        outputs = JoinedArrays.outputs(declared, 0, parameters.size());
        spread = new RunningMoments(walk.dimension());
    }

    /** Takes note of the walk's position in warm-up, for the size of the steps. */
    void glimpse() {
        spread.add(walk.position());
    }

    /** Takes note of the walk's present state. The slopes given the noise have the marginal's as their mean. */
    void add(double logDensity) {
        double[] position = walk.position();
        double[] slope = new double[position.length];

        spread.add(position);
        for (int j = 0; j < slope.length; j++) {
            double[] beside = position.clone();
            beside[j] += (positions.size() % 2 == 0 ? STEP : -STEP) * Math.sqrt(spread.variance(j));
            slope[j] = (walk.logDensity(beside) - logDensity) / (beside[j] - position[j]);
        }
        positions.add(position);
        slopes.add(slope);
    }

    List<double[]> positions() {
        return positions;
    }

    /** The parameters as the model declares them. */
    double[] valuesAt(double[] position) {
        double[] values = new double[outputs.size()];
        chart.store(position);
        declared.run();
        outputs.readInto(values);
        return values;
    }

    /** The trace of each of those values along some positions. */
    List<Trace> tracesOf(List<double[]> some) {
        return Stream.of(Rows.transpose(some.stream().map(this::valuesAt).toArray(double[][]::new)))
                .map(Trace::ofChain)
                .toList();
    }

    Sample sample(int draws, Rng rng) {
        if (walk.dimension() == 0) {
            return new Sample(Collections.nCopies(draws, new double[0]), List.of());
        }
        List<Trace> path = tracesOf(positions);
        SteinWeights weights = SteinWeights.of(positions, slopes).orElse(null);
        if (weights == null) {
            return new Sample(
                    List.of(), List.of(Discrepancy.among(1, "posterior of " + walk.shaping(), 0, Double.NaN)));
        }
        List<double[]> drawn = resampled(weights, draws, rng);
        List<Trace> delivered = tracesOf(drawn);
        List<Discrepancy> discrepancies = new ArrayList<>();
        for (int i = 0; i < path.size(); i++) {
            if (path.get(i).sd() > 0) {
                discrepancies.addAll(compare(walk.shaping().elementName(i), path.get(i), weights, delivered.get(i)));
            }
        }
        return new Sample(drawn, discrepancies);
    }

    private List<Discrepancy> compare(String name, Trace path, SteinWeights weights, Trace delivered) {
        double[] values = path.draws();
        double mean = weights.mean(values);
        double[] squares =
                Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray();
        double sd = Math.sqrt(weights.mean(squares));
        double effective = path.diagnostics().ess();
        double least = effective >= FEWEST_EFFECTIVE ? 0 : 1 / Math.sqrt(effective);
        return List.of(
                Discrepancy.among(
                        walk.dimension(),
                        "mean of " + name,
                        (delivered.mean() - mean) / sd,
                        Math.max(least, weights.error(values) / sd)),
                Discrepancy.among(
                        walk.dimension(),
                        "sd of " + name,
                        delivered.sd() / sd - 1,
                        weights.error(squares) / (2 * sd * sd)));
    }

    /** Systematic resampling in a random order, and then a jitter that keeps the mean and the covariance. */
    private List<double[]> resampled(SteinWeights weights, int draws, Rng rng) {
        double[] centre = new double[walk.dimension()];
        Blocks.combine(positions.toArray(double[][]::new), weights.weights(), centre);
        List<double[]> picked = new ArrayList<>();
        double due = rng.nextDouble();
        for (int n = 0; n < positions.size(); n++) {
            for (due += draws * weights.weights()[n]; picked.size() < Math.min(draws, Math.floor(due)); ) {
                picked.add(rng.nextInt(picked.size() + 1), positions.get(n));
            }
        }
        double kept = Math.sqrt(1 - JITTER * JITTER);
        double[] shares = {kept, JITTER, 1 - kept - JITTER};
        return IntStream.range(0, draws)
                .mapToObj(k -> {
                    double[] position = new double[centre.length];
                    double[][] parts = {
                        picked.get(k % picked.size()), picked.get((k + draws / 2 + 1) % picked.size()), centre
                    };
                    Blocks.combine(parts, shares, position);
                    return position;
                })
                .toList();
    }
}
