package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.testing.DistributionChecker;
import java.util.List;

/** A family of your own: written as formulas, checked in one call, then used like a built-in one. */
public class CustomFamily {
    /** Density a·b·x^(a−1)·(1 − x^a)^(b−1) on (0, 1), after Kumaraswamy (1980). */
    record Kumaraswamy(Expr a, Expr b) implements Distribution {
        @Override
        public List<Argument> arguments() {
            return List.of(Argument.positive("a", a), Argument.positive("b", b));
        }

        @Override
        public Support support() {
            return Support.interval(0, 1);
        }

        @Override
        public Expr logDensity(Expr x) {
            return log(a.times(b))
                    .plus(xlogy(a.minus(1), x))
                    .plus(xlog1py(b.minus(1), pow(x, a).neg()));
        }

        @Override
        public Expr draw(Noise noise) {
            return pow(pow(noise.uniform(), pow(b, -1)).neg().plus(1), pow(a, -1));
        }
    }

    static final Distribution TRUTH = new Kumaraswamy(real(2), real(5));

    /** How full a reservoir was on 200 days. Simulated. */
    static final double[] SHARES = TRUTH.sample(200, 1);

    static Model model() {
        var m = Model.builder();
        Real a = m.prior("a", gamma(2, 0.5));
        Real b = m.prior("b", gamma(2, 0.5));
        return m.likelihood("share", new Kumaraswamy(a, b), SHARES).build();
    }

    public static void main(String[] args) {
        DistributionChecker.check(TRUTH);

        // Gibbs reads from the formula that b has a gamma conditional.
        System.out.println(Mcmc.gibbs().plan(model()) + "\n");
        System.out.println(Mcmc.auto().seed(1).sample(model()));
    }
}
