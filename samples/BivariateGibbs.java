package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * Gibbs sampling, one coordinate at a time, on the standard bivariate normal. Each conditional has mean rho times the
 * other coordinate and variance 1 - rho^2; the library derives both from the joint density.
 */
public class BivariateGibbs {
    static Posterior sample(double rho) {
        var m = Model.builder();
        m.prior("z", multivariateNormal(new double[] {0, 0}, new double[][] {{1, rho}, {rho, 1}}));
        return Mcmc.gibbs().oneAtATime().draws(10_000).seed(1).sample(m.build());
    }

    /** The first chain's corners: each sweep moves along the first axis, and then along the second. */
    static List<double[]> path(Posterior posterior) {
        double[] x = posterior.get("z[0]").chains()[0];
        double[] y = posterior.get("z[1]").chains()[0];
        List<double[]> path = new ArrayList<>();
        for (int sweep = 1; sweep < x.length; sweep++) {
            path.add(new double[] {x[sweep], y[sweep - 1]});
            path.add(new double[] {x[sweep], y[sweep]});
        }
        return path;
    }

    public static void main(String[] args) {
        for (double rho : new double[] {-0.45, -0.8}) {
            Posterior posterior = sample(rho);
            System.out.println("rho = " + rho + "\n" + posterior + "\nThe first steps:");
            path(posterior)
                    .subList(0, 6)
                    .forEach(corner -> System.out.printf("  (%6.3f, %6.3f)%n", corner[0], corner[1]));

            Marginal first = posterior.get("z[0]");
            Marginal second = posterior.get("z[1]");
            DoubleBinaryOperator logDensity = (x, y) -> -(x * x - 2 * rho * x * y + y * y) / (2 * (1 - rho * rho));
            Plots.contours(logDensity, first, second, path(posterior).subList(0, 40))
                    .save(Path.of("target/figures/gibbs-path" + rho + ".png"));
            Plots.joint(first, second).save(Path.of("target/figures/gibbs-joint" + rho + ".png"));
        }
    }
}
