package io.credence.generated.wild;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * What is true of a model's posterior. It is integrated with each unknown outermost in turn, and once more, each time
 * on other points. A mode that one pass misses would part their evidences.
 */
final class Exact {
    /** The most by which passes may differ in the log evidence, and so the error allowed in a probability. */
    static final double ERROR = 5e-4;

    private static final double[] LEVELS = {0.01, 0.05, 0.5, 0.95, 0.99};

    /** Enough points to place a latent value's cuts near their levels. The probabilities there are then exact. */
    private static final int POINTS = 100;

    private final WildModel model;
    private final List<Margin> margins = new ArrayList<>();
    private final DoubleSummaryStatistics logEvidences = new DoubleSummaryStatistics();
    private double highest = Double.NEGATIVE_INFINITY;

    Exact(WildModel model) {
        this.model = model;
        logEvidences.accept(logIntegral(point -> {
            double logDensity = model.logDensity(point);
            highest = Double.isFinite(logDensity) ? Math.max(highest, logDensity) : highest;
            return logDensity;
        }));
        for (Unknown unknown : model.unknowns()) {
            Margin margin = new Quadrature(model, model::logDensity, unknown.index() + 1).margin(unknown);
            margins.add(margin);
            logEvidences.accept(margin.logIntegral());
        }
    }

    /** Whether the passes agree. Nothing else here holds unless they do. */
    boolean isSettled() {
        return logEvidences.getMax() - logEvidences.getMin() < ERROR;
    }

    double logEvidence() {
        return logEvidences.getAverage();
    }

    /** The highest log density of the coordinates at any point that was read. */
    double highest() {
        return highest;
    }

    /** The log probability of one row, given all the others. */
    double leaveOneOut(Rows data, int row) {
        return logEvidence() - logIntegral(point -> model.logDensityWithout(point, data, row, 1));
    }

    /** The variance of the importance ratios that leave a row out, over their mean squared. It may be infinite. */
    double ratioVariance(Rows data, int row) {
        double logSquares = logIntegral(point -> model.logDensityWithout(point, data, row, 2)) - logEvidence();
        return Math.expm1(logSquares + 2 * leaveOneOut(data, row));
    }

    /** Each mode of each unknown, and the tails and halves of each unknown and watched latent value. */
    List<Region> regions() {
        List<Region> regions = new ArrayList<>();
        for (Unknown unknown : model.unknowns()) {
            Margin margin = margins.get(unknown.index());
            double from = Double.NEGATIVE_INFINITY;
            for (double valley : margin.valleys()) {
                regions.add(region(unknown, from, valley, true));
                from = valley;
            }
            if (Double.isFinite(from)) {
                regions.add(region(unknown, from, Double.POSITIVE_INFINITY, true));
            }
            if (!unknown.isDiscrete()) {
                cuts(margin::cdf).forEach(cut -> regions.add(region(unknown, Double.NEGATIVE_INFINITY, cut, false)));
            }
        }
        if (!model.latents().isEmpty()) {
            List<double[]> points = new Quadrature(model).sample(POINTS, new SplittableRandom(0));
            model.latents().forEach(latent -> regions.addAll(regions(latent, points)));
        }
        return regions;
    }

    Region region(Unknown unknown, double from, double to, boolean isMode) {
        Margin margin = margins.get(unknown.index());
        Value coordinate = unknown.coordinate();
        return new Region(
                coordinate.expr().toString(), coordinate.expr(), from, to, margin.cdf(to) - margin.cdf(from), isMode);
    }

    private List<Region> regions(Latent latent, List<double[]> points) {
        return cuts(cut -> points.stream()
                        .mapToDouble(point -> latent.cdf().at(point, cut))
                        .average()
                        .orElseThrow())
                .map(cut -> latent.isWhole() ? Math.max(0, Math.rint(cut) - 1) : cut)
                .distinct()
                .mapToObj(cut -> new Region(
                        latent.name(),
                        latent.coordinate(),
                        Double.NEGATIVE_INFINITY,
                        cut,
                        probability(latent, cut),
                        false))
                .toList();
    }

    /** The CDF is asked only where the posterior has mass, since its arguments may be absurd elsewhere. */
    private double probability(Latent latent, double cut) {
        double logJoint = logIntegral(point -> {
            double logDensity = model.logDensity(point);
            return logDensity > highest - 40
                    ? logDensity + Math.log(latent.cdf().at(point, cut) + 1)
                    : logDensity;
        });
        return Math.max(0, Math.min(1, Math.expm1(logJoint - logEvidence())));
    }

    private static DoubleStream cuts(DoubleUnaryOperator cdf) {
        return Arrays.stream(LEVELS).map(level -> Margin.quantile(cdf, level));
    }

    private double logIntegral(ToDoubleFunction<double[]> logDensity) {
        return new Quadrature(model, logDensity, 0).logIntegral();
    }
}
