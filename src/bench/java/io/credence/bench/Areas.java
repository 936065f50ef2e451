package io.credence.bench;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** A default fit of BYM2 to simulated counts on a grid of 10,000 areas, from a cold start. */
public final class Areas {
    private static final int SIDE = 100;

    private Areas() {}

    public static void main(String[] args) {
        Rng rng = Rng.of(1);
        int[] areas = IntStream.range(0, SIDE * SIDE).toArray();
        double[] cases = Arrays.stream(areas)
                .mapToDouble(area ->
                        rng.nextPoisson(15 * Math.exp(logRisk(area % SIDE, area / SIDE) + 0.1 * rng.nextGaussian())))
                .toArray();
        int[] east = Arrays.stream(areas).filter(area -> area % SIDE > 0).toArray();
        int[] south = Arrays.stream(areas).filter(area -> area >= SIDE).toArray();
        Regression map = Regression.poisson("cases ~ spatial(area)")
                .neighbours(
                        IntStream.concat(Arrays.stream(east), Arrays.stream(south))
                                .toArray(),
                        IntStream.concat(
                                        Arrays.stream(east).map(area -> area - 1),
                                        Arrays.stream(south).map(area -> area - SIDE))
                                .toArray());
        long start = System.nanoTime();
        Posterior fit = Mcmc.auto()
                .seed(1)
                .sample(map.model(Table.empty().with("area", areas).with("cases", cases)));
        System.out.printf(
                Locale.ROOT,
                "%,d areas: %.1f s, with a smooth share in %s%n",
                areas.length,
                (System.nanoTime() - start) / 1e9,
                fit.get("share_spatial(area)").interval(0.9));
    }

    private static double logRisk(int x, int y) {
        return 0.3 * Math.sin(x / 7.0) * Math.cos(y / 5.0) + 0.2 * Math.sin(x / 1.5 + y / 2.0);
    }
}
