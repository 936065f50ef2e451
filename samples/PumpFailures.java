package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.nio.file.Path;

/** Ten pumps at a nuclear plant, each with its own failure rate, all drawn from one gamma distribution. */
public class PumpFailures {
    // Gaver and O'Muircheartaigh (1987), Technometrics 29, 1-15.
    static final int[] FAILURES = {5, 1, 5, 14, 3, 19, 1, 1, 4, 22};
    static final double[] THOUSANDS_OF_HOURS = {94.3, 15.7, 62.9, 126, 5.24, 31.4, 1.05, 1.05, 2.1, 10.5};

    static Model model() {
        var m = Model.builder();
        Real shape = m.prior("shape", exponential(1));
        Real rate = m.prior("rate", gamma(0.1, 1));
        Vec theta = m.prior("theta", gamma(shape, rate), FAILURES.length);
        return m.likelihood("failures", poisson(theta.times(THOUSANDS_OF_HOURS)), FAILURES)
                .build();
    }

    public static void main(String[] args) {
        Model model = model();
        Posterior posterior = Mcmc.gibbs().seed(1).sample(model);

        Vec theta = model.vec("theta");
        System.out.println(posterior);
        System.out.printf(
                "Chance that pump 9 fails more often than pump 8: %.2f%n",
                posterior.probability(theta.at(9).gt(theta.at(8))));
        Plots.forest(posterior.get(theta)).titled("Failures in 1,000 hours").save(Path.of("target/figures/pumps.png"));
    }
}
