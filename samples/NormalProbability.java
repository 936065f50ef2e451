package samples;

import static io.credence.distribution.Distributions.normal;

import io.credence.montecarlo.MonteCarlo;
import io.credence.plot.Plots;
import io.credence.posterior.Estimate;
import java.nio.file.Path;

/** P(−2 &lt; Z &lt; 0) = 0.47725 by Monte Carlo. A hundred times the draws give a tenth of the error. */
public class NormalProbability {
    static Estimate estimate(long draws) {
        return MonteCarlo.draws(draws).seed(1).probability(normal(0, 1), z -> -2 < z && z < 0);
    }

    public static void main(String[] args) {
        for (long draws = 100; draws <= 100_000_000; draws *= 100) {
            System.out.printf("%,11d draws: %s%n", draws, estimate(draws));
        }
        Plots.area(normal(0, 1), -2, 0).save(Path.of("target/figures/normal-area.png"));
    }
}
