package io.credence.bench;

import static io.credence.distribution.Distributions.bernoulli;
import static io.credence.distribution.Distributions.normal;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.Locale;

/** What cross-validation costs for each row and draw, by the number of latent values that each row has to itself. */
public final class LooSpeed {
    private static final int ROWS = 40;
    private static final int DRAWS = 1_400;

    private LooSpeed() {}

    public static void main(String[] args) {
        time("none", normal(0, 1), 0);
        time("a label", bernoulli(0.5), 1);
        for (int count = 1; count <= 3; count++) {
            time(count + " continuous", normal(0, 1), count);
        }
    }

    private static void time(String name, Distribution latent, int count) {
        var m = Model.builder();
        Expr mean = m.prior("mu", normal(0, 1));
        for (int k = 0; k < count; k++) {
            mean = m.prior("own" + k, latent, ROWS).plus(mean);
        }
        m.likelihood("y", normal(mean, 1), normal(0, 1.5).sample(ROWS, 1));
        Posterior fit = Mcmc.auto().chains(4).draws(DRAWS / 4).seed(1).sample(m.build());
        double seconds = Timing.of(2, () -> fit::loo).seconds();
        System.out.printf(Locale.ROOT, "%-14s %8.2f µs%n", name, 1e6 * seconds / ROWS / DRAWS);
    }
}
