package io.credence.bench;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** A default fit of a Gaussian process to a simulated surface, at 10,000 points in the plane, from a cold start. */
public final class Surface {
    private static final int POINTS = 10_000;

    private Surface() {}

    public static void main(String[] args) {
        Rng rng = Rng.of(1);
        double[] x = DoubleStream.generate(rng::nextDouble).limit(POINTS).toArray();
        double[] z = DoubleStream.generate(rng::nextDouble).limit(POINTS).toArray();
        double[] y = new double[POINTS];
        Arrays.setAll(y, i -> Math.sin(6 * x[i]) * Math.cos(6 * z[i]) + 0.3 * rng.nextGaussian());
        Table data = Table.empty().with("x", x).with("z", z).with("y", y);
        long start = System.nanoTime();
        Posterior fit =
                Mcmc.auto().seed(1).sample(Regression.normal("y ~ gp(x, z)").model(data));
        System.out.printf(
                Locale.ROOT,
                "%,d points: %.1f s, with a length scale in %s%n",
                POINTS,
                (System.nanoTime() - start) / 1e9,
                fit.get("length_gp(x, z)").interval(0.9));
    }
}
