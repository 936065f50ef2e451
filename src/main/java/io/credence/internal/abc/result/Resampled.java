package io.credence.internal.abc.result;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.sampler.tempering.Resampling;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Equally weighted draws made from particles.
 *
 * @param rows the elements of the parameters, draw by draw
 * @param effective the most independent draws that they can be worth
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Resampled(double[][] rows, int chains, double effective) {
    /**
     * As many draws as particles. Independent ones are shuffled, or their order by distance would look like a trend.
     */
    public static Resampled of(Outcome outcome, Rng rng) {
        List<Particle> particles = outcome.particles();
        // No more than would give a Monte Carlo error as large as the blur.
        double worth = Math.max(1, Math.pow(outcome.blur(), -2));
        if (outcome.chains() > 1) {
            return new Resampled(
                    particles.stream().map(Particle::parameters).toArray(double[][]::new), outcome.chains(), worth);
        }
        int[] chosen = choose(Particle.weights(particles), particles.size(), rng);
        double[] copies = new double[particles.size()];
        Arrays.stream(chosen).forEach(index -> copies[index]++);
        return new Resampled(
                Arrays.stream(chosen)
                        .mapToObj(index -> particles.get(index).parameters())
                        .toArray(double[][]::new),
                1,
                Math.min(worth, Weights.effectiveSize(copies)));
    }

    /**
     * Distinct draws from a kernel estimate on the unconstrained scale. Each particle is pulled toward its own part of
     * a fitted mixture as noise is added, which keeps that part's mean and covariance (West 1993). Whole numbers stay.
     */
    public static Resampled smoothed(Space space, List<Particle> particles, int count, double effective, Rng rng) {
        Particle.requireRoom(count, 2L * particles.get(0).parameters().length, "Ask for fewer draws");
        ProbitCoordinates coordinates = space.coordinates();
        double[][] points = space.free(particles, rng);
        double[] weights = Particle.weights(particles);
        FittedMixture mixture = FittedMixture.fit(points, weights, rng);
        int size = space.size();
        double[] centre = new double[size];
        double[] free = new double[size];

        double[][] rows = new double[count][particles.get(0).parameters().length];
        int[] chosen = choose(weights, count, rng);
        for (int draw = 0; draw < count; draw++) {
            double[] point = points[chosen[draw]];
            int k = mixture.drawPart(point, rng);
            FittedNormal part = mixture.parts().get(k);
            double bandwidth = bandwidth(effective * mixture.shares()[k], size);
            double pull = Math.sqrt(1 - bandwidth * bandwidth);
            Arrays.setAll(centre, j -> part.mean()[j] + pull * (point[j] - part.mean()[j]));
            part.draw(rng, centre, bandwidth, free);
            Arrays.setAll(free, j -> space.isDiscrete(j) ? point[j] : free[j]);
            coordinates.constrain(free, rows[draw]);
        }
        return new Resampled(rows, 1, effective);
    }

    public Resampled worthAtMost(double most) {
        return new Resampled(rows, chains, Math.min(effective, most));
    }

    public Draws draws(Model model) {
        return Draws.ofParameters(model, Draws.byElement(rows, chains), effective);
    }

    /** Wider than Silverman's rule, which guards against a blurring that the pull removes. */
    private static double bandwidth(double points, int dimension) {
        return Math.min(1, 1.5 * Math.pow(4 / ((dimension + 2) * points), 1.0 / (dimension + 4)));
    }

    private static int[] choose(double[] weights, int count, Rng rng) {
        List<Integer> chosen = IntStream.of(Resampling.systematic(weights, count, rng))
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        shuffle(chosen, rng);
        return chosen.stream().mapToInt(Integer::intValue).toArray();
    }

    public static void shuffle(List<?> list, Rng rng) {
        for (int i = list.size() - 1; i > 0; i--) {
            Collections.swap(list, i, rng.nextInt(i + 1));
        }
    }
}
