package io.credence.distribution;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.random.EmpiricalDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** commons-math3's empirical distribution, with the values that it lacks: in an empty bin its own methods give NaN. */
final class Histogram {
    private final EmpiricalDistribution source;
    private final double[] upperBounds;
    private final double[] sharesUpTo;

    Histogram(EmpiricalDistribution source) {
        if (!source.isLoaded()) {
            throw new IllegalArgumentException("The EmpiricalDistribution holds no data. Call its load method first.");
        }
        this.source = source;
        this.upperBounds = source.getUpperBounds();
        this.sharesUpTo = source.getGeneratorUpperBounds();
    }

    EmpiricalDistribution source() {
        return source;
    }

    /** A bin whose values are all equal puts its share on that one value, which a density would leave out. */
    boolean hasAtoms() {
        List<SummaryStatistics> bins = source.getBinStats();
        return bins.stream().anyMatch(bin -> bin.getN() > 0 && bin.getVariance() == 0);
    }

    double logDensity(double x) {
        double density = source.density(x);
        return Double.isNaN(density) ? Double.NEGATIVE_INFINITY : Math.log(density);
    }

    double cdf(double x) {
        double share = source.cumulativeProbability(x);
        return Double.isNaN(share) ? shareInGap(x) : share;
    }

    /** Both edges of an empty bin have its share. The nearer is sure to be one of them, however x was rounded. */
    private double shareInGap(double x) {
        int edge = Arrays.binarySearch(upperBounds, x);
        int nearest = edge >= 0 ? edge : Math.min(-edge - 1, upperBounds.length - 1);
        if (nearest > 0 && x - upperBounds[nearest - 1] < upperBounds[nearest] - x) {
            nearest--;
        }
        return sharesUpTo[nearest];
    }
}
