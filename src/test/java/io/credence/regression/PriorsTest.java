package io.credence.regression;

import static io.credence.distribution.Distributions.halfNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.regression.Samples.column;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.stat.regression.OLSMultipleLinearRegression;
import org.junit.jupiter.api.Test;

class PriorsTest {
    private static final Table FOUR_ROWS =
            Table.empty().with("x", new double[] {8, 8, 12, 12}).with("y", new double[] {7, 3, 3, 3});

    private static Posterior fit(Model model) {
        return Mcmc.auto().seed(1).sample(model);
    }

    /** y has mean 4 and sd 2, and x has mean 10 and sd 2. So the slope has sd 2.5, and the intercept √(5² + 25²). */
    @Test
    void theDefaultsArePrintedWithColumnsByName() {
        assertThat(Regression.normal("y ~ x").model(FOUR_ROWS)).hasToString("""
                b[2] ~ jointly
                    Intercept ~ normal(4, 25.5)
                    x ~ normal(0, 2.5)
                sigma ~ halfStudentT(3, 2)
                y[4] ~ normal(dot([Intercept, x], b), sigma)  (observed)""");
    }

    /** The other logs are 10, 12 and 14, and the log of their values' mean is 13.04. */
    @Test
    void theZerosOfAHurdleDoNotMoveTheDefaults() {
        Table data = Table.empty().with("y", new double[] {0, Math.exp(10), Math.exp(12), Math.exp(14)});
        assertThat(Regression.logNormal("y ~ 1").zeroInflated("~ 1").model(data).toString())
                .contains("Intercept ~ normal(12, 5)");
        assertThat(Regression.gamma("y ~ 1").zeroInflated("~ 1").model(data).toString())
                .contains("Intercept ~ normal(13.04, 5)");
    }

    @Test
    void theDensityAndTheDrawOfTheDefaultAreWhatIsPrinted() {
        Predictor line = Predictor.of("x").around(4, 2);
        Recipe alone = (m, data) -> m.track("eta", line.declare(m, data));
        for (Sampler sampler :
                List.of(MonteCarlo.draws(4000).seed(1), Mcmc.nuts().seed(1))) {
            Posterior prior = sampler.sample(alone.model(FOUR_ROWS));
            assertThat(prior.get("b[x]")).follows(normal(0, 2.5));
            assertThat(prior.get("eta[0]")).follows(normal(4, Math.hypot(5, 5)));
        }
    }

    @Test
    void replacingOneElementsPriorLeavesTheOthers() {
        Predictor line = Predictor.of("x").around(4, 2).prior("b[x]", halfNormal(3));
        Recipe alone = line::declare;
        for (Sampler sampler :
                List.of(MonteCarlo.draws(4000).seed(1), Mcmc.nuts().seed(1))) {
            Posterior prior = sampler.sample(alone.model(FOUR_ROWS));
            assertThat(prior.get("b[x]")).follows(halfNormal(3));
            assertThat(prior.get("b[Intercept]")).follows(normal(4, Math.hypot(5, 25)));
        }
    }

    @Test
    void aNormalPriorForOneElementKeepsTheCoefficientsInTheGaussianBlock() {
        Model model = Regression.normal("y ~ x + (1 | g)")
                .prior("b[Intercept]", normal(0, 3))
                .model(FOUR_ROWS.with("g", new int[] {1, 2, 1, 2}));
        assertThat(Mcmc.auto().plan(model).toString()).contains("b, r_g: integrated out");
    }

    @Test
    void unitsChangeNoPrediction() {
        Table few = Samples.predictors(15, 3);
        Rng rng = Rng.of(2);
        double[] x = few.numbers("x");
        double[] y = column(15, row -> x[row] + rng.nextGaussian());
        Table plain = few.with("y", y).with("hit", column(15, row -> y[row] > 0 ? 1 : 0));
        Table other = plain.with("x", column(15, row -> 2020 + 7 * x[row]))
                .with("z", Arrays.stream(few.numbers("z")).map(z -> z * 3e-6).toArray())
                .with("y", column(15, row -> 1e6 + 370 * y[row]));

        Regression mixed = Regression.normal("y ~ s(x, k = 5) + z + (1 + z | g)");
        assertThat(predictor(mixed, other, "y").map(value -> (value - 1e6) / 370))
                .agreesWith(predictor(mixed, plain, "y"));
        Regression logistic = Regression.bernoulli("hit ~ x * a + I(x^2) + z");
        assertThat(predictor(logistic, other, "hit")).agreesWith(predictor(logistic, plain, "hit"));
    }

    private static Marginal predictor(Regression regression, Table data, String outcome) {
        return fit(regression.model(data)).on(data.rows(0, 1)).predict(outcome).get(0);
    }

    @Test
    void theDefaultsStayWeakWhereColumnsNearlyAgree() {
        Rng rng = Rng.of(3);
        double[] year = column(200, row -> 2000 + row / 10.0);
        double[] late = column(200, row -> row % 2);
        double[] y = column(
                200, row -> Math.pow(year[row] - 2010, 2) / 10 + late[row] * (year[row] - 2010) + rng.nextGaussian());
        var squares = new OLSMultipleLinearRegression();
        double[][] columns = new double[200][];
        Arrays.setAll(
                columns, row -> new double[] {year[row], late[row], year[row] * year[row], year[row] * late[row]});
        squares.newSampleData(y, columns);

        Table data = Table.empty().with("year", year).with("late", late).with("y", y);
        Posterior fit = fit(Regression.normal("y ~ year * late + I(year^2)").model(data));
        for (int j = 0; j < 5; j++) {
            assertThat(fit.get(fit.model().vec("b").at(j))).hasMean(squares.estimateRegressionParameters()[j]);
        }
    }

    @Test
    void aCategoryWithoutEventsStaysFinite() {
        Table data = Table.empty()
                .with("a", Samples.labels("a", 300, row -> row < 5 ? 1 : 0))
                .with("y", column(300, row -> row < 5 ? 0 : row % 2));
        for (Regression regression : List.of(Regression.bernoulli("y ~ a"), Regression.poisson("y ~ a"))) {
            assertThat(fit(regression.model(data)).get("b[aa1]").mean()).isBetween(-8.0, -3.0);
        }
    }
}
