package io.credence.abc;

import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;

/** Two normal models with no summary, which differ in their spread and their prior, and the first's probability. */
record WildChoice(Model first, Model second, double probability) {
    static WildChoice of(long seed) {
        Rng rng = Rng.of(seed, 1);
        double unit = Math.pow(10, rng.nextDouble(-4, 4));
        double[] sds = {unit, unit * rng.nextDouble(1, 1.6)};
        double[] widths = rng.doubles(2, 0.3 * unit, 3 * unit).toArray();
        double[] y = normal(widths[0] * rng.nextDouble(-1, 1), sds[rng.nextInt(2)])
                .sample(rng.nextInt(3, 30), rng.nextLong());
        double logOdds = logEvidence(widths[0], sds[0], y) - logEvidence(widths[1], sds[1], y);
        return new WildChoice(model(widths[0], sds[0], y), model(widths[1], sds[1], y), 1 / (1 + Math.exp(-logOdds)));
    }

    private static Model model(double width, double sd, double[] y) {
        var m = Model.builder();
        return m.likelihood("y", normal(m.prior("mu", normal(0, width)), sd), y).build();
    }

    private static double logEvidence(double width, double sd, double[] y) {
        return Grid.of(
                        mu -> Wild.logOfNormal(mu, 0, width)
                                + Arrays.stream(y)
                                        .map(x -> Wild.logOfNormal(x, mu, sd))
                                        .sum(),
                        -10 * width,
                        10 * width)
                .logEvidence();
    }

    /** Within 4.5 errors of 1,000 draws, and two draws more for the skew of a small count. */
    void check(ModelChoice choice) {
        assertThat(choice.probability(first).value())
                .isCloseTo(probability, within(4.5 * Math.sqrt(probability * (1 - probability) / 1_000) + 0.002));
    }
}
