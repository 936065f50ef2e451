package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.mcmc.Mcmc;
import io.credence.model.Densities;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import java.nio.file.Path;

/** Metropolis-Hastings on plain Java functions of (x, y): two that are densities, and one that is not. */
public class JavaFunctions {
    /** A ring of radius 3 and width 0.3 around (1, 2). */
    static double logRing(double[] at) {
        double offset = Math.hypot(at[0] - 1, at[1] - 2) - 3;
        return -offset * offset / (2 * 0.3 * 0.3);
    }

    /** The normal with mean (5, 5), unit variances and covariance 0.9. */
    static double logNormal(double[] at) {
        double x = at[0] - 5;
        double y = at[1] - 5;
        return -(x * x - 2 * 0.9 * x * y + y * y) / (2 * (1 - 0.9 * 0.9));
    }

    /** The circle's equation: negative inside it, and unbounded outside. */
    static double circle(double[] at) {
        return Math.pow(at[0] - 1, 2) + Math.pow(at[1] - 2, 2) - 9;
    }

    static Posterior sample(Model model) {
        return Mcmc.metropolis().seed(1).sample(model);
    }

    public static void main(String[] args) {
        Posterior ring = sample(Densities.ofLog(JavaFunctions::logRing, "x", "y"));
        System.out.println("The ring\n" + ring);
        Plots.contours((x, y) -> logRing(new double[] {x, y}), ring.get("x"), ring.get("y"), 60)
                .save(Path.of("target/figures/ring.png"));

        System.out.println("\nThe normal\n" + sample(Densities.ofLog(JavaFunctions::logNormal, "x", "y")));
        try {
            sample(Densities.of(JavaFunctions::circle, "x", "y"));
        } catch (IllegalArgumentException | ConvergenceException e) {
            System.out.println("\nThe circle\n" + e.getMessage());
        }
    }
}
