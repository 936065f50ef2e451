package io.credence.internal.language.process;

import io.credence.internal.language.distribution.Refinable;
import io.credence.internal.numeric.linear.Rows;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Measures what a field's grid and neighbours get wrong at the scales that a fit found. Errors are variances, as shares
 * of the posterior variance of the process, so better data call for a finer field under any likelihood.
 */
final class Fineness {
    private static final int PROBES = 24;
    private static final int DRAWS = 24;

    /** A finer field aims at this share, which is an error of a tenth of a posterior sd. */
    private static final double AIM = 0.01;

    /** A fit that is far too coarse misjudges its scales, so one step multiplies the knots by at most this. */
    private static final double MOST_GROWTH = 4;

    private static final int MOST_NEIGHBOURS = 240;

    /** Any less is lost in rounding. */
    private static final double LEAST_NUGGET = 1e-13;

    /** One draw's length scales, and the posterior variance of the process as a share of that draw's prior variance. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Scales(double[] lengths, double doubt) {}

    private final Field field;
    private final List<Scales> draws;
    private final double[] typicalLengths;

    /** Each array has the draws of one number. The values are those at the {@link #probes}. */
    Fineness(Field field, double[] sds, double[][] lengths, double[][] values) {
        this.field = field;
        this.typicalLengths =
                Stream.of(lengths).mapToDouble(StatUtils::geometricMean).toArray();
        double variance = varianceAboutLevel(values);
        double[][] byDraw = Rows.transpose(lengths);
        this.draws = evenly(DRAWS, sds.length)
                .mapToObj(draw -> new Scales(byDraw[draw], variance / (sds[draw] * sds[draw])))
                .toList();
    }

    static double[][] probes(Field field) {
        return evenly(PROBES, field.points().length)
                .mapToObj(row -> field.points()[row])
                .toArray(double[][]::new);
    }

    private static IntStream evenly(int count, int size) {
        return IntStream.range(0, count)
                .map(i -> (int) ((i + 0.5) * size / count))
                .distinct();
    }

    /** An intercept leaves the level of a process in doubt however well its shape is known, so that is left out. */
    private static double varianceAboutLevel(double[][] values) {
        double[] levels =
                Stream.of(Rows.transpose(values)).mapToDouble(StatUtils::mean).toArray();
        return Stream.of(values)
                .mapToDouble(own -> StatUtils.variance(MathArrays.ebeSubtract(own, levels)))
                .average()
                .orElseThrow();
    }

    Optional<Refinable.Coarseness> review(double tolerance) {
        Resolution now = field.resolution();
        double ofGrid = errorOf(now.grid());
        double ofNeighbours = errorOfNeighbours();
        double ofNugget = draws.stream()
                .mapToDouble(scales -> now.nugget() / scales.doubt)
                .average()
                .orElseThrow();
        double error = ofGrid + ofNeighbours + ofNugget;
        if (error <= tolerance) {
            return Optional.empty();
        }
        Resolution finer = new Resolution(
                ofGrid > error / 4 ? finerGrid(now.grid()) : now.grid(),
                ofNeighbours > error / 4 ? 2 * now.neighbours() : now.neighbours(),
                ofNugget > error / 4 ? now.nugget() / 100 : now.nugget(),
                typicalLengths);
        String fault = String.format(
                Locale.ROOT,
                "%s is held too coarsely for the length scale found, which puts it off by about %.2f posterior sds.",
                field.name(),
                Math.sqrt(error));
        return Optional.of(new Refinable.Coarseness(
                fault,
                finer.neighbours() > MOST_NEIGHBOURS || finer.nugget() < LEAST_NUGGET
                        ? Map.of()
                        : Map.of(field.lesson(), finer.suiting(field.points()).packed())));
    }

    /** Refines whichever axis gains most, a little at a time. */
    private Grid finerGrid(Grid coarse) {
        Grid grid = coarse;
        double error = Double.POSITIVE_INFINITY;
        while (error > AIM && grid.cellVolume() * MOST_GROWTH > coarse.cellVolume()) {
            List<Grid> options = IntStream.range(0, grid.spacings().length)
                    .mapToObj(grid::finer)
                    .toList();
            List<Double> errors = options.stream().map(this::errorOf).toList();
            error = Collections.min(errors);
            grid = options.get(errors.indexOf(error));
        }
        return grid;
    }

    /** Each draw is tried at a few of the probes, in turn. */
    private double errorOf(Grid grid) {
        double[][] probes = probes(field);
        return grid.isNone()
                ? 0
                : IntStream.range(0, 4 * draws.size())
                        .mapToDouble(i -> {
                            Scales scales = draws.get(i / 4);
                            return grid.error(probes[i % probes.length], field.kernel(), scales.lengths) / scales.doubt;
                        })
                        .average()
                        .orElseThrow();
    }

    /** What three times the neighbours would explain of a knot. It counts for less where much stays unexplained. */
    private double errorOfNeighbours() {
        Knots knots = field.knots();
        if (knots.isExact()) {
            return 0;
        }
        int more = 3 * field.resolution().neighbours();
        Kriging kriging = new Kriging(field.kernel(), knots.points(), more);
        int[] tried = evenly(4 * draws.size(), knots.size()).toArray();
        double total = 0;
        for (int i = 0; i < tried.length; i++) {
            Scales scales = draws.get(i % draws.size());
            kriging.use(scales.lengths);
            int[] wider = Knots.nearest(
                    knots.points(), tried[i], more, (a, b) -> field.kernel().remoteness(a, b, scales.lengths));
            double used = Math.pow(kriging.solve(tried[i], knots.neighbours()[tried[i]]), 2);
            double least = Math.pow(kriging.solve(tried[i], wider), 2);
            total += Math.max(0, used - least) / (least + scales.doubt);
        }
        return total / tried.length;
    }
}
