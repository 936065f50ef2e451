package io.credence.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.credence.SharedFiles;
import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The estimates and standard errors are those that lme4 and glmmTMB give under R 4.4. */
class RealDataTest {
    /** A posterior mean is no maximum of the likelihood, so they agree only to a share of a standard error. */
    private static void assertAgrees(Posterior fit, String name, double estimate, double error) {
        Marginal b = fit.get("b[" + name + "]");
        assertThat(b.mean()).as(name).isCloseTo(estimate, within(error / 2 + 4.5 * b.mcse()));
        // Theirs leave out the doubt about the scales.
        assertThat(b.sd()).as(name).isBetween(0.85 * error, 1.35 * error);
    }

    private static void assertCovers(Posterior fit, String name, double estimate) {
        assertThat(estimate)
                .as(name)
                .isBetween(fit.get(name).quantile(0.1), fit.get(name).quantile(0.9));
    }

    @Test
    void sleepAgreesWithLme4() throws IOException {
        Posterior fit = Mcmc.auto()
                .seed(1)
                .sample(Regression.normal("Reaction ~ Days + (Days | Subject)").model(peer("sleep")));
        assertAgrees(fit, "Intercept", 251.4051, 6.8246);
        assertAgrees(fit, "Days", 10.4673, 1.5458);
        assertCovers(fit, "sd_Subject[Intercept]", 24.7407);
        assertCovers(fit, "sd_Subject[Days]", 5.9221);
    }

    @Test
    void salamandersAgreeWithGlmmTmb() throws IOException {
        Table data = peer("salamanders")
                .ordered("spp", "GP", "PR", "DM", "EC-A", "EC-L", "DES-L", "DF")
                .ordered("mined", "yes", "no");
        Regression counts =
                Regression.negativeBinomial("count ~ spp + mined + (1 | site)").zeroInflated("~ mined");
        Posterior fit = Mcmc.auto().seed(1).sample(counts.model(data));
        assertAgrees(fit, "Intercept", -0.8926, 0.4015);
        assertAgrees(fit, "sppPR", -1.3731, 0.2853);
        assertAgrees(fit, "sppDM", 0.3006, 0.2225);
        assertAgrees(fit, "sppEC-A", -0.7459, 0.2527);
        assertAgrees(fit, "sppEC-L", 0.5472, 0.2188);
        assertAgrees(fit, "sppDES-L", 0.7160, 0.2166);
        assertAgrees(fit, "sppDF", 0.1755, 0.2334);
        assertAgrees(fit, "minedno", 1.5563, 0.3634);
        assertCovers(fit, "sd_site[Intercept]", 0.4226);
    }

    /** The log means of the first five rows, by mgcv 1.9 with the same 20 knots for each curve. */
    @Tag("thorough")
    @Test
    void smoothsAgreeWithMgcv() throws IOException {
        Table data = peer("smooths");
        Posterior fit = Mcmc.auto()
                .seed(1)
                .sample(Regression.poisson("y ~ s(x0) + s(x1) + s(x2) + s(x3)").model(data));
        double[] estimates = {0.897785, 0.865012, 0.934220, 1.075041, 1.674883};
        double[] errors = {0.0208231, 0.0200760, 0.0207681, 0.0193363, 0.0178726};
        List<Marginal> means = fit.on(data.rows(0, 5)).expected("y");
        for (int row = 0; row < 5; row++) {
            Marginal ours = means.get(row).map(Math::log);

            assertThat(ours.mean()).isCloseTo(estimates[row], within(errors[row] / 2 + 4.5 * ours.mcse()));
            assertThat(ours.sd()).isBetween(0.85 * errors[row], 1.35 * errors[row]);
        }
    }

    @Tag("thorough")
    @Test
    void aggressionAgreesWithGlmmTmb() throws IOException {
        Regression answers = Regression.bernoulli("r2 ~ Anger + Gender + btype + situ + (1 | id) + (1 | item)");
        Posterior fit = Mcmc.auto().seed(1).sample(answers.model(peer("aggression")));
        assertAgrees(fit, "Intercept", 0.1991, 0.4065);
        assertAgrees(fit, "Anger", 0.05743, 0.01684);
        assertAgrees(fit, "GenderM", 0.3207, 0.1919);
        assertAgrees(fit, "btypescold", -1.0588, 0.2573);
        assertAgrees(fit, "btypeshout", -2.1054, 0.2595);
        assertAgrees(fit, "situself", -1.0555, 0.2108);
        assertCovers(fit, "sd_id[Intercept]", 1.3397);
        assertCovers(fit, "sd_item[Intercept]", 0.4953);
    }

    @Tag("thorough")
    @Test
    void trialsGoFromAFileToPredictionsForNewSubjectsAndItems() throws IOException {
        Table trials = Table.read(SharedFiles.path("cases/jobs/trials.csv"));
        Table later = Table.read(SharedFiles.path("cases/jobs/trials_new.csv"));
        String terms = " ~ cond * x + region + s(age) + (1 + x | subject) + (1 + x | item)";
        Posterior ok =
                Mcmc.auto().seed(1).sample(Regression.bernoulli("ok" + terms).model(trials));
        Posterior rt =
                Mcmc.auto().seed(1).sample(Regression.normal("rt" + terms).model(trials));
        List<Marginal> hits = ok.on(later).predict("ok");
        List<Marginal> times = rt.on(later).predict("rt");

        assertThat(hits).hasSize(later.size()).allMatch(hit -> hit.mean() > 0 && hit.mean() < 1);
        assertThat(times.get(0).sd())
                .isGreaterThan(rt.on(trials.rows(0, 1)).predict("rt").get(0).sd());
        double[] seen = trials.numbers("rt");
        List<Marginal> fitted = rt.on(trials).predict("rt");
        long inside = IntStream.range(0, seen.length)
                .filter(row -> seen[row] < fitted.get(row).quantile(0.9))
                .count();
        assertThat((double) inside / seen.length).isCloseTo(0.9, within(4.5 * Math.sqrt(0.09 / seen.length)));
    }

    /** Where the comparisons with other tools leave R's data sets. */
    private static Table peer(String name) throws IOException {
        Path home = Path.of(
                System.getenv().getOrDefault("PEERS_HOME", System.getProperty("user.home") + "/.cache/credence-peers"));
        Path file = home.resolve("data").resolve(name + ".csv");
        assumeTrue(Files.exists(file), () -> "Reference data not found: " + file);
        return Table.read(file);
    }
}
