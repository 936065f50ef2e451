package io.credence.regression;

import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.io.PosteriorFile;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Progress;
import io.credence.random.Rng;
import io.credence.testing.Calibration;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With its scales pinned, a process follows the kriging equations, however it is held. Data are simulated. */
class GaussianProcessTest {
    private static final double NOISE = 0.3;

    /** Two are the same, and two differ by a rounding error. */
    private static final double[] FEW = {0.1, 0.4, 0.4, 0.9, 1.3, Math.nextUp(1.3), 2.2, 2.5, 3.4, 4};

    /** At a fitted point, between two, and beyond each end. */
    private static final Table WANTED = Table.empty()
            .with("x", new double[] {0.4, 1.8, 4.15, -0.6, 40})
            .with("z", new double[] {1, 3.1, 0.5, 2, 2});

    /** Of the differences in x and z. */
    private interface Covariance extends DoubleBinaryOperator {}

    private static Distribution pinned(double value) {
        return uniform(value, value + 1e-9);
    }

    private static double se(double r) {
        return Math.exp(-r * r / 2);
    }

    private static double matern32(double r) {
        return (1 + Math.sqrt(3) * Math.abs(r)) * Math.exp(-Math.sqrt(3) * Math.abs(r));
    }

    private static double matern52(double r) {
        return (1 + Math.sqrt(5) * Math.abs(r) + 5 * r * r / 3) * Math.exp(-Math.sqrt(5) * Math.abs(r));
    }

    private static double periodic(double gap, double period, double length) {
        return Math.exp(-2 * Math.pow(Math.sin(Math.PI * gap / period) / (2 * Math.PI * length / period), 2));
    }

    private static Table waves(double[] x, double frequency) {
        Rng rng = Rng.of(1);
        return Table.empty()
                .with("x", x)
                .with("z", Arrays.stream(x).map(any -> 4 * rng.nextDouble()).toArray())
                .with(
                        "y",
                        Arrays.stream(x)
                                .map(at -> Math.sin(frequency * at) + NOISE * rng.nextGaussian())
                                .toArray());
    }

    private static double[] scattered(int count) {
        Rng rng = Rng.of(2);
        return DoubleStream.generate(() -> 4 * rng.nextDouble()).limit(count).toArray();
    }

    private static Regression regression(String term) {
        return Regression.normal("y ~ " + term).prior("b", normal(0, 2)).prior("sigma", pinned(NOISE));
    }

    private static Regression regression(String term, String name, double length) {
        return regression(term).prior("sd_" + name, pinned(1)).prior("length_" + name, pinned(length));
    }

    private static Posterior fit(Recipe recipe, Table data) {
        return Mcmc.auto().seed(1).sample(recipe.model(data));
    }

    /** The intercept adds 4 to every covariance. */
    private static RealMatrix between(Table a, Table b, Covariance covariance) {
        double[][] from = {a.numbers("x"), a.numbers("z")};
        double[][] to = {b.numbers("x"), b.numbers("z")};
        RealMatrix matrix = MatrixUtils.createRealMatrix(a.size(), b.size());
        for (int i = 0; i < a.size(); i++) {
            for (int j = 0; j < b.size(); j++) {
                matrix.setEntry(i, j, 4 + covariance.applyAsDouble(from[0][i] - to[0][j], from[1][i] - to[1][j]));
            }
        }
        return matrix;
    }

    private static CholeskyDecomposition ofOutcomes(Table data, Covariance covariance) {
        return new CholeskyDecomposition(between(data, data, covariance)
                .add(MatrixUtils.createRealIdentityMatrix(data.size()).scalarMultiply(NOISE * NOISE)));
    }

    /** Each wanted point, and the difference of two close ones, which shows that draws are joint. */
    private static void assertKriged(Posterior fit, Table data, Covariance covariance) {
        Table wanted =
                WANTED.append(Table.empty().with("x", new double[] {4.3, 4.4}).with("z", new double[] {3, 3.1}));
        RealMatrix cross = between(data, wanted, covariance);
        RealMatrix weights = ofOutcomes(data, covariance).getSolver().solve(cross);
        double[] means = weights.preMultiply(data.numbers("y"));
        RealMatrix left =
                between(wanted, wanted, covariance).subtract(cross.transpose().multiply(weights));
        List<Marginal> found = fit.on(wanted).expected("y");
        for (int k = 0; k < means.length; k++) {
            assertThat(found.get(k)).follows(normal(means[k], Math.sqrt(left.getEntry(k, k))));
        }
        double[] steps =
                MathArrays.ebeSubtract(found.get(5).draws(), found.get(6).draws());
        double variance = left.getEntry(5, 5) + left.getEntry(6, 6) - 2 * left.getEntry(5, 6);
        assertEquals(1, StatUtils.variance(steps) / variance, 5 * Math.sqrt(2.0 / steps.length));
    }

    private static void assertKriged(Regression regression, Table data, Covariance covariance) {
        assertKriged(fit(regression, data), data, covariance);
    }

    @Test
    void everyKernelOnCloseAndRepeatedPoints() {
        Map<String, DoubleUnaryOperator> kernels = Map.of(
                "se", gap -> se(gap / 0.7),
                "matern12", gap -> Math.exp(-Math.abs(gap) / 0.7),
                "matern32", gap -> matern32(gap / 0.7),
                "matern52", gap -> matern52(gap / 0.7),
                "periodic(3)", gap -> periodic(gap, 3, 0.7));
        kernels.forEach((name, kernel) -> assertKriged(
                regression("gp(x, kernel = " + name + ")", "gp(x, " + name + ")", 0.7),
                waves(FEW, 2),
                (x, z) -> kernel.applyAsDouble(x)));
    }

    @Test
    void sumsAndProducts() {
        Regression regression = regression("gp(x, kernel = matern32 + se * periodic(1.5))", "gp(x, matern32)", 2)
                .prior("sd_gp(x, se * periodic(1.5))", pinned(0.5))
                .prior("length_gp(x, se * periodic(1.5))[se]", pinned(3))
                .prior("length_gp(x, se * periodic(1.5))[periodic(1.5)]", pinned(0.3));
        assertKriged(regression, waves(FEW, 2), (x, z) -> matern32(x / 2) + 0.25 * se(x / 3) * periodic(x, 1.5, 0.3));
    }

    @Test
    void coordinatesAreScaledTogetherUnlessToldOtherwise() {
        assertKriged(regression("gp(x, z)", "gp(x, z)", 1.5), waves(FEW, 2), (x, z) -> se(Math.hypot(x, z) / 1.5));
        assertKriged(
                regression("gp(x, z, iso = FALSE)", "gp(x, z)", 0.7).prior("length_gp(x, z)[z]", pinned(5)),
                waves(FEW, 2),
                (x, z) -> se(Math.hypot(x / 0.7, z / 5)));
    }

    @Test
    void aGridThatIsTooCoarseIsRefinedAndSurvivesAFile(@TempDir Path folder) throws IOException {
        Table data = waves(scattered(200), 6);
        Regression regression = regression("gp(x, k = 4)", "gp(x)", 0.3);
        Posterior fit = fit(regression, data);
        assertTrue(fit.model().toString().contains("on a grid"), fit.model().toString());
        PosteriorFile.save(fit, folder.resolve("fit"));
        assertKriged(PosteriorFile.load(folder.resolve("fit"), regression), data, (x, z) -> se(x / 0.3));
    }

    @Test
    @Tag("thorough")
    void whatIsKeptFollowsARefinedModel() {
        Model model = regression("gp(x, k = 4)", "gp(x)", 0.3).model(waves(scattered(200), 6));
        List<Progress> reports = new ArrayList<>();
        Posterior fit = Mcmc.auto()
                .seed(1)
                .keep(model.quantities().get("b"))
                .progress(reports::add)
                .sample(model);
        assertEquals("pilot run 1", reports.get(0).phase());
        assertEquals(
                List.of(reports.get(reports.size() - 1)),
                reports.stream().filter(report -> report.left() == 0).toList());
        Table data = waves(scattered(200), 6);
        RealVector weights =
                ofOutcomes(data, (x, z) -> se(x / 0.3)).getSolver().solve(new ArrayRealVector(data.size(), 4));
        assertThat(fit.get("b[Intercept]"))
                .follows(normal(
                        weights.dotProduct(new ArrayRealVector(data.numbers("y"))),
                        Math.sqrt(4 - 4 * StatUtils.sum(weights.toArray()))));
    }

    @Test
    @Tag("thorough")
    void aRefinedRunResumesWithTheSameDrawsOnOtherThreads(@TempDir Path folder) {
        Model model = Regression.normal("y ~ gp(x, k = 4)").model(waves(scattered(200), 6));
        Mcmc engine = Mcmc.auto().seed(1).checkpoint(folder.resolve("run"));
        assertArrayEquals(
                engine.threads(4).sample(model).get("length_gp(x)").draws(),
                engine.threads(1).sample(model).get("length_gp(x)").draws());
    }

    @Test
    void outsideARecipeAGridThatIsTooCoarseThrows() {
        Table data = waves(scattered(200), 6);
        var m = Model.builder();
        m.likelihood("y", normal(Terms.gp(m, data, "x, k = 4", 1), NOISE), data.numbers("y"));
        Model model = m.build();
        String message = assertThrows(
                        ConvergenceException.class, () -> Mcmc.auto().seed(1).sample(model))
                .getMessage();
        assertTrue(message.contains("gp(x) is held too coarsely") && message.contains("Recipe"), message);
    }

    @Test
    @Tag("thorough")
    void aRoughProcessInThePlaneIsHeldByNeighbours() {
        Table data = waves(scattered(270), 2);
        Posterior fit = fit(regression("gp(x, z, kernel = matern32)", "gp(x, z, matern32)", 1), data);
        assertTrue(fit.model().toString().contains("neighbours"), fit.model().toString());
        assertKriged(fit, data, (x, z) -> matern32(Math.hypot(x, z)));
    }

    @Test
    @Tag("thorough")
    void aSmoothProcessInThePlaneIsHeldOnAGrid() {
        Table data = waves(scattered(600), 1);
        Posterior fit = fit(regression("gp(x, z)", "gp(x, z)", 1.2), data);
        assertTrue(fit.model().toString().contains("on a grid"), fit.model().toString());
        assertKriged(fit, data, (x, z) -> se(Math.hypot(x, z) / 1.2));
    }

    @Test
    @Tag("thorough")
    void aLengthScaleFollowsTheExactMarginalLikelihood() {
        Table data = waves(scattered(150), 5);
        double mass = 0;
        double moment = 0;
        for (double length = 0.105; length < 1; length += 0.01) {
            double scale = length;
            RealMatrix root = ofOutcomes(data, (x, z) -> se(x / scale)).getL();
            RealVector white = new ArrayRealVector(data.numbers("y"));
            MatrixUtils.solveLowerTriangularSystem(root, white);
            double density = Math.exp(-white.dotProduct(white) / 2
                    - IntStream.range(0, data.size())
                            .mapToDouble(i -> Math.log(root.getEntry(i, i)))
                            .sum());
            mass += density;
            moment += density * length;
        }
        Marginal found = fit(regression("gp(x)", "gp(x)", 1).prior("length_gp(x)", uniform(0.1, 1)), data)
                .get("length_gp(x)");
        assertEquals(moment / mass, found.mean(), 4 * found.mcse());
    }

    @Test
    @Tag("thorough")
    void countsOnClosePointsPassCalibration() {
        Table data = Table.empty().with("x", FEW).with("n", new int[FEW.length]);
        Model model = Regression.poisson("n ~ gp(x)")
                .prior("b", normal(1, 0.5))
                .prior("sd_gp(x)", halfNormal(0.7))
                .model(data);
        Calibration.of(model, Mcmc.auto().effectiveDraws(200))
                .simulations(100)
                .seed(1)
                .check();
    }
}
