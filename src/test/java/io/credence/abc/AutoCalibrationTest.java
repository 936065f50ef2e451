package io.credence.abc;

import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Over generated simulators and data that they made, no run may throw, and 90% intervals must hold the truth. */
@Tag("thorough")
class AutoCalibrationTest {
    private static final int SIZE = 4;
    private static final int OUTPUTS = 6;
    private static final List<Distribution> PRIORS = List.of(normal(0, 1), uniform(-2, 2), logNormal(0, 0.5));

    /** Each output bends a sum of the parameters, and is seen through one of five kinds of noise. */
    private static final class Generated {
        private final Distribution prior;
        private final double[][] slopes = new double[OUTPUTS][SIZE];
        private final int[] bends;
        private final int[] noises;

        Generated(Rng rng) {
            prior = PRIORS.get(rng.nextInt(PRIORS.size()));
            Arrays.stream(slopes).forEach(rng::fillGaussian);
            bends = rng.ints(OUTPUTS, 0, 4).toArray();
            noises = rng.ints(OUTPUTS, 0, 5).toArray();
        }

        void simulate(double[] theta, Rng rng, double[] out) {
            for (int k = 0; k < out.length; k++) {
                double sum = Reductions.dot(slopes[k], theta) / 2;
                double mean =
                        switch (bends[k]) {
                            case 0 -> sum;
                            case 1 -> 2 * Math.tanh(sum);
                            case 2 -> Math.abs(sum);
                            default -> sum * Math.tanh(theta[0]);
                        };
                out[k] = switch (noises[k]) {
                    case 0 -> rng.nextGaussian(mean, 0.2);
                    case 1 -> Math.exp(rng.nextGaussian(mean, 0.3));
                    case 2 -> rng.nextPoisson(5 * Math.log1p(Math.exp(mean)));
                    case 3 -> mean + 0.2 * rng.nextGaussian() / Math.sqrt(rng.nextExponential());
                    default -> rng.nextGaussian(mean, 0.3 * Math.exp(Math.tanh(theta[1])));
                };
            }
        }

        double[] data(double[] theta, Rng rng) {
            double[] out = new double[OUTPUTS];
            simulate(theta, rng, out);
            return out;
        }

        Model model(double[] data) {
            var m = Model.builder();
            Vec theta = m.prior("theta", prior, SIZE);
            return m.simulator("y", (values, rng, out) -> simulate(values.get(theta), rng, out), data)
                    .build();
        }
    }

    private static double shareHeld(Posterior posterior, double[] truth) {
        return IntStream.range(0, SIZE)
                .mapToDouble(j -> {
                    Marginal marginal = posterior.get(posterior.names().get(j));
                    return marginal.quantile(0.05) <= truth[j] && truth[j] <= marginal.quantile(0.95) ? 1 : 0;
                })
                .average()
                .orElseThrow();
    }

    /** At least 87%, but for three standard errors of this many runs. */
    private static void assertHonest(double[] shares) {
        double mean = Summaries.mean().of(shares)[0];
        double error = Summaries.sd().of(shares)[0] / Math.sqrt(shares.length);

        assertThat(mean).isBetween(0.87 - 3 * error, 0.98);
    }

    @Test
    void runsInRoundsAreHonest() {
        assertHonest(IntStream.range(0, 50)
                .mapToDouble(seed -> {
                    Rng rng = Rng.of(seed);
                    Generated generated = new Generated(rng);
                    double[] truth = generated.prior.sample(SIZE, rng.nextLong());
                    return shareHeld(
                            Abc.auto()
                                    .simulations(1_000)
                                    .seed(seed)
                                    .sample(generated.model(generated.data(truth, rng))),
                            truth);
                })
                .toArray());
    }

    @Test
    void estimatorsAreHonest() {
        assertHonest(IntStream.range(0, 8)
                .mapToDouble(seed -> {
                    Rng rng = Rng.of(seed);
                    Generated generated = new Generated(rng);
                    Estimator estimator =
                            Abc.auto().simulations(2_000).seed(seed).train(generated.model(new double[OUTPUTS]));
                    return IntStream.range(0, 100)
                            .mapToObj(i -> generated.prior.sample(SIZE, rng.nextLong()))
                            .mapToDouble(
                                    truth -> shareHeld(estimator.posterior("y", generated.data(truth, rng)), truth))
                            .average()
                            .orElseThrow();
                })
                .toArray());
    }
}
