package samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.junit.jupiter.api.Test;

/** Each sample is held to a plain random walk on its log density, written out by hand. */
class ModelSamplesTest {
    private static final int SWEEPS = 12_000;

    @Test
    void customFamily() {
        matches(CustomFamily.model(), List.of("a", "b"), new double[] {2, 5}, new double[] {0.2, 0.9}, p -> {
            double sum = Math.log(p[0]) + Math.log(p[1]) - 0.5 * (p[0] + p[1]);
            for (double x : CustomFamily.SHARES) {
                sum += Math.log(p[0] * p[1] * Math.pow(x, p[0] - 1)) + (p[1] - 1) * Math.log1p(-Math.pow(x, p[0]));
            }
            return sum;
        });
        assertThat(Printed.by(CustomFamily::main)).contains("b: conjugate gamma draw");
    }

    @Test
    void leukaemiaRemission() {
        List<String> names = List.of("shape", "scale", "stretch");
        matches(LeukaemiaRemission.model(), names, new double[] {1.3, 9, 3.5}, new double[] {0.4, 3, 2.5}, p -> {
            double sum = logNormal(p[0], 0, 1) + logNormal(p[1], 2, 2) + logNormal(p[2], 0, 2);
            for (int i = 0; i < 21; i++) {
                sum += weibull(LeukaemiaRemission.PLACEBO[i], true, p[0], p[1]);
                sum += weibull(LeukaemiaRemission.DRUG[i], LeukaemiaRemission.RELAPSED[i], p[0], p[1] * p[2]);
            }
            return sum;
        });
        assertThat(Printed.by(LeukaemiaRemission::main)).contains("hazardRatio", "halves the hazard: 0.9");
    }

    private static double weibull(double time, boolean event, double shape, double scale) {
        double cumulativeHazard = Math.pow(time / scale, shape);
        return (event ? Math.log(shape * cumulativeHazard / time) : 0) - cumulativeHazard;
    }

    @Test
    void normalMixture() {
        List<String> names = List.of("share[0]", "mean[0]", "mean[1]", "sd[0]", "sd[1]");
        double[] steps = {0.06, 0.3, 0.7, 0.25, 0.5};
        matches(NormalMixture.model(), names, new double[] {0.65, 20, 30, 2, 3}, steps, p -> {
            double sum = Math.log(p[0] * (1 - p[0])) + normal(p[1], 25, 10) + normal(p[2], 25, 10);
            for (double x : NormalMixture.LENGTHS) {
                sum += Math.log(p[0] / p[3] * Math.exp(normal((x - p[1]) / p[3], 0, 1))
                        + (1 - p[0]) / p[4] * Math.exp(normal((x - p[2]) / p[4], 0, 1)));
            }
            return sum + logNormal(p[3], 1, 0.5) + logNormal(p[4], 1, 0.5);
        });
        assertThat(Printed.by(NormalMixture::main)).contains(names);
    }

    /** With the lines integrated out, each shop's least-squares line is normal, and its residuals inform the noise. */
    @Test
    void correlatedSlopes() {
        CorrelatedSlopes.Table table = CorrelatedSlopes.table();
        int n = CorrelatedSlopes.YEARS;
        var fits = new SimpleRegression[CorrelatedSlopes.SHOPS.length];
        Arrays.setAll(fits, shop -> new SimpleRegression());
        for (int row = 0; row < table.sales().length; row++) {
            fits[row / n].addData(table.year()[row], table.sales()[row]);
        }
        double middle = (n - 1) / 2.0;
        List<String> names = List.of("mean[0]", "mean[1]", "sd[0]", "sd[1]", "correlation", "noise");
        double[] steps = {2, 0.5, 2, 0.5, 0.5, 0.3};
        matches(CorrelatedSlopes.model(table), names, new double[] {20, 2, 4, 1, 0.5, 1.5}, steps, p -> {
            double sum = normal(p[0], 0, 50) + normal(p[1], 0, 50) + Math.log(1 - p[4] * p[4]);
            sum += normal(p[2], 0, 5) + normal(p[3], 0, 5) + normal(p[5], 0, 5);
            for (SimpleRegression fit : fits) {
                double error = p[5] * p[5] / fit.getXSumSquares();
                double first = p[2] * p[2] + p[5] * p[5] / n + middle * middle * error;
                double both = p[2] * p[3] * p[4] - middle * error;
                double second = p[3] * p[3] + error - both * both / first;
                sum += normal(fit.getIntercept(), p[0], Math.sqrt(first))
                        + normal(fit.getSlope(), p[1] + both / first * (fit.getIntercept() - p[0]), Math.sqrt(second))
                        - (n - 2) * Math.log(p[5])
                        - fit.getSumSquaredErrors() / (2 * p[5] * p[5]);
            }
            return p[2] > 0 && p[3] > 0 ? sum : Double.NaN;
        });
        assertThat(Printed.by(CorrelatedSlopes::main)).contains("line[York,1]", "York grows faster than Hull");
    }

    private static double normal(double x, double mean, double sd) {
        return -0.5 * Math.pow((x - mean) / sd, 2) - Math.log(sd);
    }

    private static double logNormal(double x, double meanLog, double sdLog) {
        return normal(Math.log(x), meanLog, sdLog) - Math.log(x);
    }

    private static void matches(
            Model model, List<String> names, double[] at, double[] steps, ToDoubleFunction<double[]> logDensity) {
        var random = new Random(1);
        double[][][] draws = new double[at.length][1][SWEEPS];
        double present = logDensity.applyAsDouble(at);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int i = 0; i < at.length; i++) {
                double old = at[i];
                at[i] += steps[i] * random.nextGaussian();
                double proposed = logDensity.applyAsDouble(at);
                if (Math.log(random.nextDouble()) < proposed - present) {
                    present = proposed;
                } else {
                    at[i] = old;
                }
                draws[i][0][sweep] = at[i];
            }
        }
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        for (int i = 0; i < at.length; i++) {
            Marginal reference = Marginal.of(draws[i]);
            Marginal found = posterior.get(names.get(i));
            assertThat(reference.ess()).isGreaterThan(200);
            assertThat(found.mean())
                    .as(names.get(i))
                    .isCloseTo(reference.mean(), within(4.5 * Math.hypot(found.mcse(), reference.mcse())));
        }
    }
}
