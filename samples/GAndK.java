package samples;

import static io.credence.distribution.Distributions.uniform;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.model.Summaries;
import io.credence.random.Rng;

/**
 * The g-and-k distribution has a quantile function, so it is easy to simulate, but no density in closed form. Its four
 * parameters (location, scale, skewness and tail weight) are recovered here from the octiles of 500 points.
 */
public class GAndK {
    static final double[] TRUTH = {3, 1, 2, 0.5};

    static void fill(double[] out, Rng rng, double a, double b, double g, double k) {
        for (int i = 0; i < out.length; i++) {
            double z = rng.nextGaussian();
            double skew = 1 - 2 / (1 + Math.exp(g * z));
            out[i] = a + b * (1 + 0.8 * skew) * Math.pow(1 + z * z, k) * z;
        }
    }

    static AbcPosterior fit() {
        double[] data = new double[500];
        fill(data, Rng.of(1), TRUTH[0], TRUTH[1], TRUTH[2], TRUTH[3]);

        var m = Model.builder();
        Real a = m.prior("a", uniform(0, 10));
        Real b = m.prior("b", uniform(0, 10));
        Real g = m.prior("g", uniform(0, 10));
        Real k = m.prior("k", uniform(0, 10));
        Simulator simulator =
                (values, rng, out) -> fill(out, rng, values.get(a), values.get(b), values.get(g), values.get(k));
        m.simulator("y", simulator, data)
                .summary("y", Summaries.quantiles(0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875));

        return Abc.smc()
                .draws(400)
                .simulations(40_000)
                .seed(1)
                .showProgress()
                .sample(m.build())
                .adjusted();
    }

    public static void main(String[] args) {
        System.out.println(fit());
    }
}
