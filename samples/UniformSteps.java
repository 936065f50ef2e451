package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.mcmc.Mcmc;
import io.credence.mcmc.Proposal;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The simplest Metropolis sampler: steps from Uniform(-1, 1) on a standard normal. */
public class UniformSteps {
    static Posterior sample() {
        var m = Model.builder();
        m.prior("x", normal(0, 1));
        return Mcmc.metropolis()
                .proposal(Proposal.uniform(1))
                .draws(25_000)
                .seed(1)
                .sample(m.build());
    }

    /** A rejected proposal repeats the state, so the share of moves is the acceptance rate. */
    static double acceptanceRate(double[] chain) {
        return IntStream.range(1, chain.length)
                        .filter(i -> chain[i] != chain[i - 1])
                        .count()
                / (chain.length - 1.0);
    }

    public static void main(String[] args) {
        Posterior posterior = sample();
        System.out.println(posterior);
        System.out.printf(
                "Accepted: %.1f%%%n", 100 * acceptanceRate(posterior.get("x").chains()[0]));

        Marginal x = posterior.get("x");
        Plots.trace(x).save(Path.of("target/figures/steps-trace.png"));
        Plots.autocorrelation(x).save(Path.of("target/figures/steps-autocorrelation.png"));
        Plots.histogram(x, normal(0, 1)).save(Path.of("target/figures/steps-histogram.png"));
    }
}
