package io.credence.mcmc;

import static io.credence.Repeats.inEverySeed;
import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Series, fields and groups however they are written, against filters and sums in plain Java. */
class GaussianBlocksTest {
    enum Trend {
        STEPS_WITH_A_MEAN,
        SUM_OF_SLOPES,
        NON_CENTRED;

        Vec level(Model.Builder m, Real ofLevel, Real ofSlope, int n) {
            if (this == NON_CENTRED) {
                Vec slope = cumulativeSum(concat(
                        m.prior("slope0", normal(0, 1)),
                        m.prior("v", normal(0, 1), n - 2).times(ofSlope)));
                return cumulativeSum(concat(
                        m.prior("level0", normal(0, 10)),
                        slope.plus(m.prior("w", normal(0, 1), n - 1).times(ofLevel))));
            }
            Vec slope = m.prior("slope", randomWalk(normal(0, 1), normal(0, ofSlope), n - 1));
            return this == STEPS_WITH_A_MEAN
                    ? m.prior("level", randomWalk(normal(0, 10), normal(slope, ofLevel), n))
                    : m.prior("level", randomWalk(normal(0, 10), normal(0, ofLevel), n))
                            .plus(concat(real(0), cumulativeSum(slope)));
        }
    }

    /** The log likelihood of a local linear trend, and the last level's mean. */
    private static double[] kalman(double[] y, double ofLevel, double ofSlope, double noise) {
        double level = 0, slope = 0, ll = 100, ls = 0, ss = 1, logLikelihood = 0, filtered = 0;
        for (double value : y) {
            double variance = ll + noise * noise;
            double error = value - level;
            logLikelihood += Grid.logNormal(error, 0, Math.sqrt(variance));
            filtered = level + ll / variance * error;
            slope += ls / variance * error;
            ss -= ls * ls / variance;
            ls -= ll * ls / variance;
            ll -= ll * ll / variance;
            level = filtered + slope;
            ll += 2 * ls + ss + ofLevel * ofLevel;
            ls += ss;
            ss += ofSlope * ofSlope;
        }
        return new double[] {logLikelihood, filtered};
    }

    /** The means of the coordinates, and then of the function's second value, over a box with a corner at 0. */
    private static double[] means(Function<double[], double[]> logDensityAndValue, int cells, double... ends) {
        double[][] points = IntStream.range(0, (int) Math.pow(cells, ends.length))
                .mapToObj(cell -> IntStream.range(0, ends.length)
                        .mapToDouble(k -> ends[k] * (cell / (int) Math.pow(cells, k) % cells + 0.5) / cells)
                        .toArray())
                .toArray(double[][]::new);
        double[][] values = Arrays.stream(points).map(logDensityAndValue).toArray(double[][]::new);
        double highest = Arrays.stream(values).mapToDouble(one -> one[0]).max().orElseThrow();
        double total = Arrays.stream(values)
                .mapToDouble(one -> Math.exp(one[0] - highest))
                .sum();
        return IntStream.rangeClosed(0, ends.length)
                .mapToDouble(k -> IntStream.range(0, points.length)
                        .mapToDouble(i -> Math.exp(values[i][0] - highest)
                                / total
                                * (k < ends.length ? points[i][k] : values[i][1]))
                        .sum())
                .toArray();
    }

    private static double[] withHalfNormals(double[] logLikelihoodAndValue, double... scales) {
        logLikelihoodAndValue[0] -=
                Arrays.stream(scales).map(scale -> scale * scale / 2).sum();
        return logLikelihoodAndValue;
    }

    @ParameterizedTest
    @EnumSource(Trend.class)
    void aLocalLinearTrendMatchesAKalmanFilter(Trend trend) {
        Random random = new Random(1);
        double[] y = new double[240];
        double level = 5, slope = 0.1;
        for (int t = 0; t < y.length; t++) {
            y[t] = level + random.nextGaussian();
            level += slope + 0.3 * random.nextGaussian();
            slope += 0.03 * random.nextGaussian();
        }
        double[] exact = means(at -> withHalfNormals(kalman(y, at[0], at[1], at[2]), at), 40, 0.9, 0.15, 1.6);

        var m = Model.builder();
        Real[] scales = {
            m.prior("ofLevel", halfNormal(1)), m.prior("ofSlope", halfNormal(1)), m.prior("noise", halfNormal(1))
        };
        Vec levels = trend.level(m, scales[0], scales[1], y.length);
        Model model = m.likelihood("y", normal(levels, scales[2]), y).build();
        inEverySeed(seed -> {
            Posterior posterior = Mcmc.auto().seed(seed).sample(model);
            IntStream.range(0, 3)
                    .forEach(k -> assertThat(posterior.get(scales[k])).hasMean(exact[k]));
            assertThat(posterior.get(levels.at(y.length - 1))).hasMean(exact[3]);
        });
    }

    /** Below some size the data cannot tell a scale from 0, and a vague prior on its log goes on far beyond that. */
    @Test
    void aLongLowShelfOfALogScaleGetsItsMass() {
        double[] y = {-3.3, -2.2, -1.55, -1.05, -0.6, -0.2, 0.2, 0.6, 1.05, 1.55, 2.2, 3.3};
        Grid exact = new Grid(
                -70,
                10,
                8000,
                t -> Grid.logNormal(t, 0, 10)
                        + Arrays.stream(y)
                                .map(one -> Grid.logNormal(one, 0, Math.hypot(1, Math.exp(t))))
                                .sum());
        var m = Model.builder();
        Real logScale = m.prior("logScale", normal(0, 10));
        Model model = m.likelihood(
                        "y", normal(m.prior("z", normal(0, 1), y.length).times(exp(logScale)), 1), y)
                .build();
        for (int seed = 1; seed <= 10; seed++) {
            assertThat(Mcmc.auto().seed(seed).sample(model).get(logScale))
                    .hasProbability(t -> t < -3, exact.probability(t -> t < -3));
        }
    }

    @Test
    void aScaleFarBelowAnyFloorKeepsItsSize() {
        var m = Model.builder();
        Real logScale = m.prior("logScale", normal(-300, 1));
        Vec z = m.prior("z", normal(0, 1), 12);
        Vec effects = z.times(exp(logScale));
        Posterior posterior = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", normal(effects, 1), new double[12]).build());

        // The log of the size of a standard normal has the mean −(γ + log 2) / 2.
        assertThat(posterior.get(effects.at(0)).map(effect -> Math.log(Math.abs(effect))))
                .hasMean(-300.6352);
    }

    /** The later scales underflow, as a basis's do for a long length scale. */
    @Test
    void noiseThatAnExponentialScalesMatchesQuadrature() {
        double[] y = {40, -25, 9, -3, 0.4, 0.1, -0.2, 0, 0.1, -0.1};
        double[] rates = {0, 1, 2, 3, 5, 10, 100, 1e3, 1e4, 1e5};
        double[] exact = means(
                at -> {
                    double logLikelihood = 0;
                    for (int i = 0; i < y.length; i++) {
                        logLikelihood += Grid.logNormal(y[i], 0, Math.hypot(0.1, 30 * Math.exp(-at[0] * rates[i])));
                    }
                    double variance = Math.pow(30 * Math.exp(-at[0] * rates[4]), 2);
                    return withHalfNormals(new double[] {logLikelihood, y[4] * variance / (variance + 0.01)}, at);
                },
                2000,
                5);

        var m = Model.builder();
        Real decay = m.prior("decay", halfNormal(1));
        Vec z = m.prior("z", normal(0, 1), y.length);
        Vec weights = z.times(exp(decay.times(rates).neg()).times(30));
        Model model = m.likelihood("y", normal(weights, 0.1), y).build();
        inEverySeed(seed -> {
            Posterior posterior = Mcmc.auto().seed(seed).sample(model);
            assertThat(posterior.get(decay)).hasMean(exact[0]);
            assertThat(posterior.get(weights.at(4))).hasMean(exact[1]);
            assertThat(posterior.get(z.at(9))).follows(normal(0, 1));
        });
    }

    /** Under NUTS the vector is left as it was written, so that run holds the rewritten one's innovations too. */
    @Test
    void anAutoregressionByScanMatchesAKalmanFilter() {
        Random random = new Random(2);
        double[] y = new double[100];
        double state = 0;
        for (int t = 0; t < y.length; t++) {
            state = 0.7 * state + 0.8 * random.nextGaussian();
            y[t] = state + 0.5 * random.nextGaussian();
        }
        double[] exact = means(
                at -> {
                    double phi = at[0], mean = 0, variance = at[1] * at[1] / (1 - phi * phi), logLikelihood = 0;
                    for (double value : y) {
                        logLikelihood += Grid.logNormal(value, mean, Math.sqrt(variance + 0.25));
                        mean = phi * (mean + variance / (variance + 0.25) * (value - mean));
                        variance = phi * phi * variance * 0.25 / (variance + 0.25) + at[1] * at[1];
                    }
                    return withHalfNormals(new double[] {logLikelihood, mean / phi}, at[1]);
                },
                200,
                1,
                2);

        var m = Model.builder();
        Real phi = m.prior("phi", uniform(0, 1));
        Real sd = m.prior("sd", halfNormal(1));
        Vec z = m.prior("z", normal(0, 1), y.length);
        Real first = z.at(0).times(sd).div(sqrt(real(1).minus(square(phi))));
        Vec x = concat(first, scan(first, z.slice(1, y.length), (before, shock) -> before.times(phi)
                .plus(shock.times(sd))));
        Model model = m.likelihood("y", normal(x, 0.5), y).build();
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        assertTrue(
                posterior.plan().orElseThrow().contains("z: integrated out"),
                posterior.plan().orElseThrow());
        assertThat(posterior.get(phi)).hasMean(exact[0]);
        assertThat(posterior.get(sd)).hasMean(exact[1]);
        assertThat(posterior.get(x.at(y.length - 1))).hasMean(exact[2]);
        Posterior asWritten = Mcmc.nuts().seed(1).sample(model);
        IntStream.of(0, 1, 50).forEach(t -> assertThat(posterior.get(z.at(t))).agreesWith(asWritten.get(z.at(t))));
    }

    /** The reference weighs draws from the prior, made from the covariance's eigenvectors. */
    @Test
    void aGaussianProcessOnClosePointsNeedsNoJitter() {
        int n = 40;
        double[][] squares = new double[n][n];
        IntStream.range(0, n * n).forEach(k -> squares[k / n][k % n] = Math.pow((k / n - k % n) / 39.0, 2));
        int[] counts =
                IntStream.range(0, n).map(i -> i % 7 == 0 ? 1 + i / 10 : i / 25).toArray();
        Random random = new Random(3);
        double[] sums = new double[3];
        double squaredWeights = 0;
        for (int cell = 0; cell < 20; cell++) {
            double length = 0.5 + (cell + 0.5) / 20;
            double[][] covariance = Arrays.stream(squares)
                    .map(row -> Arrays.stream(row)
                            .map(d -> Math.exp(-d / (2 * length * length)))
                            .toArray())
                    .toArray(double[][]::new);
            EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(covariance));
            double[][] vectors = eigen.getV().getData();
            for (int draw = 0; draw < 60_000; draw++) {
                double[] f = new double[n];
                for (int k = 0; k < 6; k++) {
                    double weight = Math.sqrt(eigen.getRealEigenvalue(k)) * random.nextGaussian();
                    for (int i = 0; i < n; i++) {
                        f[i] += weight * vectors[i][k];
                    }
                }
                double weight = Math.exp(40
                        + IntStream.range(0, n)
                                .mapToDouble(i -> counts[i] * f[i] - Math.exp(f[i]))
                                .sum());
                sums[0] += weight;
                sums[1] += weight * length;
                sums[2] += weight * f[n - 1];
                squaredWeights += weight * weight;
            }
        }
        assertTrue(sums[0] * sums[0] / squaredWeights > 20_000, "the reference is far finer than a run");

        var m = Model.builder();
        Real length = m.prior("length", uniform(0.5, 1.5));
        Vec f = m.prior(
                "f",
                multivariateNormal(
                        vec(new double[n]), exp(mat(squares).div(square(length).times(-2)))));
        Model model = m.likelihood("y", poissonLog(f), counts).build();
        inEverySeed(seed -> {
            Posterior posterior = Mcmc.auto().seed(seed).sample(model);
            assertThat(posterior.get(length)).hasMean(sums[1] / sums[0]);
            assertThat(posterior.get(f.at(n - 1))).hasMean(sums[2] / sums[0]);
        });
    }

    @Test
    void aRidgeWithMorePredictorsThanRowsMatchesItsKernelForm() {
        int columns = 600;
        double[][] x = new double[8][];
        Arrays.setAll(x, row -> normal(0, 1).sample(columns, row + 1));
        double[] y = {2.1, -0.4, 3.3, 0.2, -2.8, 1.9, -1.2, 0.6};
        SimpleMatrix design = new SimpleMatrix(x);
        SimpleMatrix kernel = design.mult(design.transpose());
        DoubleFunction<SimpleMatrix> covariance = sd -> kernel.scale(sd * sd).plus(SimpleMatrix.identity(8));
        DoubleFunction<SimpleMatrix> weights = sd -> covariance.apply(sd).solve(new SimpleMatrix(y));
        Grid exact = new Grid(
                0,
                0.6,
                600,
                sd -> -sd * sd / 2
                        - Math.log(covariance.apply(sd).determinant()) / 2
                        - weights.apply(sd).dot(new SimpleMatrix(y)) / 2);
        var m = Model.builder();
        Real sd = m.prior("sd", halfNormal(1));
        Vec fitted = mat(x).dot(m.prior("b", normal(0, sd), columns));
        Posterior posterior = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", normal(fitted, 1), y).build());
        assertTrue(posterior.plan().orElseThrow().contains("integrated out"));
        DoubleUnaryOperator mean = s -> y[0] - weights.apply(s).get(0);
        double first = exact.mean(mean);
        assertThat(posterior.get(sd)).hasMean(exact.mean(s -> s));
        assertThat(posterior.get(fitted.at(0)))
                .hasMean(first)
                .hasSd(Math.sqrt(exact.mean(
                        s -> 1 - covariance.apply(s).invert().get(0, 0) + Math.pow(mean.applyAsDouble(s) - first, 2))));
    }

    /** In a complete table, the contrasts among rows and among columns are independent, each with one variance. */
    @ParameterizedTest
    @ValueSource(ints = {20, 300})
    void crossedGroupsMatchTheirSumsOfSquares(int levels) {
        Random random = new Random(4);
        double[] ofRow = random.doubles(levels).toArray();
        double[] ofColumn = random.doubles(levels).map(u -> u / 2).toArray();
        int[] row = IntStream.range(0, levels * levels).map(k -> k / levels).toArray();
        int[] column = IntStream.range(0, levels * levels).map(k -> k % levels).toArray();
        double[] y = IntStream.range(0, row.length)
                .mapToDouble(k -> ofRow[row[k]] + ofColumn[column[k]] + random.nextGaussian())
                .toArray();
        double mean = Arrays.stream(y).average().orElseThrow();
        Function<int[], Double> exact = group -> {
            double[] means = new double[levels];
            IntStream.range(0, y.length).forEach(k -> means[group[k]] += (y[k] - mean) / levels);
            double squares = Arrays.stream(means).map(x -> x * x).sum();
            return new Grid(0, 2, 4000, sd -> {
                        double variance = sd * sd + 1.0 / levels;
                        return -sd * sd / 2 - (levels - 1) * Math.log(variance) / 2 - squares / variance / 2;
                    })
                    .mean(sd -> sd);
        };

        var m = Model.builder();
        Real rows = m.prior("rows", halfNormal(1));
        Real columns = m.prior("columns", halfNormal(1));
        Vec predictor = m.prior("a", normal(0, rows), levels)
                .at(row)
                .plus(m.prior("z", normal(0, 1), levels).at(column).times(columns))
                .plus(m.prior("mean", flat()));
        Posterior posterior = Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("y", normal(predictor, 1), y).build());
        assertThat(posterior.get(rows)).hasMean(exact.apply(row));
        assertThat(posterior.get(columns)).hasMean(exact.apply(column));
    }

    /**
     * The series share their slope, so they are one block, and a prior this tight leaves each scale a posterior of its
     * own.
     */
    @Test
    void fortyScalesMoveByTheGradientOfOneMarginal() {
        int groups = 12;
        var m = Model.builder();
        Real shared = m.prior("shared", normal(0, 1e-4));
        Vec scales = m.prior("scales", halfNormal(1), 40);
        int[] scaleOf = IntStream.range(0, 40 * groups).map(k -> k / groups).toArray();
        double[] y = IntStream.range(0, 40)
                .boxed()
                .flatMapToDouble(k -> Arrays.stream(Grid.data(groups, 0, 0.5 + k / 20.0)))
                .toArray();
        Model model = m.likelihood(
                        "y",
                        normal(
                                m.prior("u", normal(0, scales.at(scaleOf)), y.length)
                                        .plus(shared),
                                1),
                        y)
                .build();
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        assertTrue(
                posterior.plan().orElseThrow().contains("scales: NUTS"),
                posterior.plan().orElseThrow());
        for (int k : new int[] {0, 15, 39}) {
            double squares = groups * Math.pow(0.5 + k / 20.0, 2);
            Grid exact = new Grid(
                    0, 8, 4000, sd -> -sd * sd / 2 - groups * Math.log1p(sd * sd) / 2 - squares / (1 + sd * sd) / 2);
            assertThat(posterior.get(scales.at(k))).hasMean(exact.mean(sd -> sd));
        }
    }

    /** The sums of squares lose eleven to fifteen digits here, though the precision loses none. */
    @ParameterizedTest
    @ValueSource(doubles = {3e4, 1e6, 1e8})
    void groupsFarFromZeroKeepTheirScale(double offset) {
        var m = Model.builder();
        Real tau = m.prior("tau", halfNormal(5));
        Vec theta = m.prior("theta", normal(m.prior("mu", flat()), tau), 200);
        Model model =
                m.likelihood("y", normal(theta, 1), Grid.data(200, offset, 2)).build();
        Grid exact = new Grid(0, 10, 10_000, t -> -t * t / 50 - 99.5 * Math.log1p(t * t) - 400 / (1 + t * t));
        assertThat(Mcmc.auto().seed(1).sample(model).get(tau)).hasMean(exact.mean(t -> t));
    }
}
