package io.credence.internal.abc.fit;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Fits mixtures of growing size by expectation–maximisation, and picks one by the Bayesian information criterion. */
final class MixtureFit {
    private static final int[] SIZES = {2, 3, 4, 6, 8, 12, 16};
    private static final int MOST_POINTS = 2_000;
    private static final int ITERATIONS = 30;

    private record Scored(FittedMixture mixture, double score) {}

    private final double[][] points;
    private final double[] weights;
    private final double[] floor;
    private final double effective;
    private final int dimension;
    private final int given;

    MixtureFit(double[][] all, int given, double[] allWeights) {
        this.given = given;
        int stride = (all.length + MOST_POINTS - 1) / MOST_POINTS;
        int[] used = IntStream.iterate(0, i -> i < all.length, i -> i + stride).toArray();
        this.points = Arrays.stream(used).mapToObj(i -> all[i]).toArray(double[][]::new);
        this.weights = Weights.normalised(
                Arrays.stream(used).mapToDouble(i -> allWeights[i]).toArray());
        this.floor = FittedNormal.floor(points, weights);
        this.effective = Weights.effectiveSize(weights);
        this.dimension = points[0].length;
    }

    FittedMixture best(Rng rng) {
        FittedNormal whole = part(weights);
        Scored best = refine(new FittedMixture(new double[] {1}, List.of(whole)), 0);
        int setbacks = 0;
        for (int i = 0; i < SIZES.length && setbacks < 2 && points.length >= SIZES[i] * (20 + fewestInPart()); i++) {
            Scored tried = refine(seeds(whole, SIZES[i], rng), ITERATIONS);
            setbacks = tried.score > best.score ? 0 : setbacks + 1;
            best = setbacks == 0 ? tried : best;
        }
        return best.mixture;
    }

    private FittedNormal part(double[] credit) {
        return given == 0
                ? FittedNormal.fitShrunk(points, credit, floor)
                : FittedNormal.fit(points, credit, floor).given(given);
    }

    private double fewestInPart() {
        return 2.0 * dimension + 4;
    }

    /** Narrow copies of the whole, centred on points that are picked far from each other (k-means++). */
    private FittedMixture seeds(FittedNormal whole, int count, Rng rng) {
        List<FittedNormal> parts = new ArrayList<>();
        double[] chances = weights.clone();
        double[] scratch = new double[dimension];
        while (parts.size() < count && Reductions.sum(chances) > 0) {
            FittedNormal part =
                    whole.centredAt(points[rng.nextCategorical(chances)]).widened(1.0 / count);
            for (int i = 0; i < points.length; i++) {
                double chance = weights[i] * part.squaredDistance(points[i], scratch);
                chances[i] = parts.isEmpty() ? chance : Math.min(chances[i], chance);
            }
            parts.add(part);
        }
        return new FittedMixture(Weights.equal(parts.size()), parts);
    }

    private Scored refine(FittedMixture start, int iterations) {
        FittedMixture mixture = start;
        double before = Double.NEGATIVE_INFINITY;
        for (int iteration = 0; ; iteration++) {
            int count = mixture.parts().size();
            double[][] credit = new double[count][points.length];
            double logLikelihood = effective * attribute(mixture, credit);
            if (iteration == iterations || Math.abs(logLikelihood - before) < 0.2) {
                double coefficients = count * ((dimension + 1.0) * (dimension + 2) - given * (given + 3.0)) / 2;
                return new Scored(mixture, logLikelihood - 0.5 * coefficients * Math.log(effective));
            }
            List<double[]> lasting = Arrays.stream(credit)
                    .filter(part -> Weights.effectiveSize(part) >= fewestInPart())
                    .toList();
            if (lasting.isEmpty()) {
                return new Scored(mixture, Double.NEGATIVE_INFINITY);
            }
            before = logLikelihood;
            mixture = new FittedMixture(
                    Weights.normalised(
                            lasting.stream().mapToDouble(Reductions::sum).toArray()),
                    lasting.stream().map(part -> part(Weights.normalised(part))).toList());
        }
    }

    /** Shares each point's weight among the parts, and returns the mean log density. */
    private double attribute(FittedMixture mixture, double[][] credit) {
        double[] scratch = new double[dimension];
        double[] probabilities = new double[credit.length];
        double total = 0;
        for (int i = 0; i < points.length; i++) {
            total += weights[i] * mixture.attribute(points[i], scratch, probabilities);
            for (int k = 0; k < credit.length; k++) {
                credit[k][i] = weights[i] * probabilities[k];
            }
        }
        return total;
    }
}
