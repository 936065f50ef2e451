package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Focus;
import io.credence.internal.abc.distance.Frame;
import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.fit.Scores;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Blur;
import io.credence.internal.abc.result.Drift;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.task.Rejection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a round's nearest simulations show: whether its tolerance matters, and by what distance the next should go.
 * Each is simulated again. These echoes stand for whatever function of the parameters the data measure, such as a
 * product that is far better known than its factors.
 */
final class Review {
    /** Particles beyond the draws show a trend that is too faint to see among those alone. */
    private static final int PER_DRAW = 4;
    /** Enough particles to resolve a blur of a few hundredths of a standard deviation. */
    private static final int FEWEST = 4_000;

    private static final int PER_SUMMARY = 500;
    private static final int MOST = 16_000;

    /** The noise of a fitted distance stays in the posterior, so it gets many more simulations. */
    private static final int TO_FIT_A_SUMMARY = 4_000;

    private static final int FEWEST_TO_FIT = 500;
    private static final int MOST_TO_FIT = 64_000;

    /** Summaries that differ by less than this share of their size differ by rounding. */
    private static final double ROUNDING = 1e-14;

    static final int MOST_SIMULATIONS = MOST + MOST_TO_FIT;

    private final Comparison comparison;
    private final double[] observed;
    private final BiFunction<List<Particle>, Integer, Rejection.Accepted> rerun;
    private final List<Rejection.Accepted> passes = new ArrayList<>();
    private Blur blur = Blur.NONE;
    private @Nullable Metric focused;

    private Review(Comparison comparison, BiFunction<List<Particle>, Integer, Rejection.Accepted> rerun) {
        this.comparison = comparison;
        this.observed = comparison.observed();
        this.rerun = rerun;
    }

    /** How many particles a round must keep, of which the nearest make the posterior. */
    static int width(Comparison comparison, int draws) {
        int forSummaries = Focus.suits(comparison) ? PER_SUMMARY * comparison.observed().length : 0;
        return Math.toIntExact(Math.max((long) PER_DRAW * draws, Math.max(FEWEST, Math.min(MOST, forSummaries))));
    }

    /**
     * Null if the round has fewer particles than draws.
     *
     * @param quantities the numbers whose posterior is wanted, for a particle
     * @param rerun simulates at some particles, with the seeds of a numbered pass
     */
    static @Nullable Review of(
            Search round,
            int draws,
            Comparison comparison,
            Function<Particle, double[]> quantities,
            BiFunction<List<Particle>, Integer, Rejection.Accepted> rerun) {
        Metric metric = round.metric();
        List<Particle> kept = round.kept();
        if (metric == null || kept.size() < draws) {
            return null;
        }
        Review review = new Review(comparison, rerun);
        if (!kept.subList(0, draws).stream().allMatch(review::isExact)) {
            int stride = (kept.size() + MOST - 1) / MOST;
            List<Particle> sample = IntStream.iterate(0, i -> i < kept.size(), i -> i + stride)
                    .mapToObj(kept::get)
                    .toList();
            double[][] values = sample.stream().map(quantities).toArray(double[][]::new);
            review.study(sample, (draws + stride - 1) / stride, values, metric, round.simulations());
        }
        return review;
    }

    Blur blur() {
        return blur;
    }

    /** Null where the distance stays as it is. */
    @Nullable
    Metric focused() {
        return focused;
    }

    long simulations() {
        return passes.stream().mapToLong(Rejection.Accepted::simulations).sum();
    }

    long failures() {
        return passes.stream().mapToLong(Rejection.Accepted::failures).sum();
    }

    private boolean isExact(Particle particle) {
        double[] own = particle.summaries();
        return particle.distance() == 0
                || IntStream.range(0, own.length)
                        .allMatch(j -> Math.abs(own[j] - observed[j]) <= ROUNDING * Math.abs(observed[j]));
    }

    private void study(List<Particle> sample, int draws, double[][] values, Metric metric, long roundSize) {
        List<double[]> targets = new ArrayList<>(Scores.ofColumns(values));
        boolean byDistanceAlone = comparison.mayIgnoreSummaries();
        boolean presumesWorst = Focus.isRaw(comparison) && !byDistanceAlone;
        if (observed.length > Focus.MOST_SUMMARIES) {
            Blur seen = measure(sample, draws, summaries -> new double[0], targets);
            blur = presumesWorst ? new Blur(seen.seen(), Blur.UNKNOWN.resolution()) : seen;
            return;
        }
        double[][] again = new double[sample.size()][];
        Arrays.fill(again, observed); // For the runs that fail.
        simulate(sample).forEach(run -> again[(int) run.index()] = run.summaries());
        Frame frame = Frame.fit(again, observed);
        Function<double[], double[]> place = summaries -> frame.place(summaries, observed, new double[observed.length]);
        double[][] echoes = Arrays.stream(again).map(place).toArray(double[][]::new);
        targets.addAll(Scores.ofColumns(echoes));

        Function<double[], double[]> parts = metric instanceof Metric.Focused own
                ? summaries -> own.parts(summaries, observed)
                : byDistanceAlone ? summaries -> new double[0] : place;
        blur = measure(sample, draws, parts, targets);
        if (presumesWorst) {
            blur = blur.atLeast(worstCase(sample.subList(0, draws), place));
        }
        if (Focus.suits(comparison)) {
            focus(sample, roundSize, frame, values, echoes);
        }
    }

    /** The worse of a smooth trend and a change in any one part of the posterior. */
    private static Blur measure(
            List<Particle> sample, int draws, Function<double[], double[]> parts, List<double[]> targets) {
        double[] weights = Weights.tamed(Particle.weights(sample));
        double[] distances = sample.stream().mapToDouble(Particle::distance).toArray();
        return Blur.of(misses(sample, parts), weights, draws, targets)
                .atLeast(Drift.of(distances, weights, draws, targets));
    }

    private List<Particle> simulate(List<Particle> at) {
        Rejection.Accepted pass = rerun.apply(at, passes.size());
        passes.add(pass);
        return pass.particles();
    }

    /** For each particle its squared distance, in which any smooth bias grows, and whatever that is made of. */
    private static double[][] misses(List<Particle> sample, Function<double[], double[]> parts) {
        double farthest = sample.get(sample.size() - 1).distance();
        return sample.stream()
                .map(particle -> DoubleStream.concat(
                                DoubleStream.of(Math.pow(particle.distance() / farthest, 2)),
                                Arrays.stream(parts.apply(particle.summaries())))
                        .toArray())
                .toArray(double[][]::new);
    }

    /**
     * The blur if the parameters followed every miss. In a frame the noise has half the variance, the posterior's
     * spread being the rest, and a square has twice the variance of what is squared.
     */
    private static double worstCase(List<Particle> draws, Function<double[], double[]> place) {
        return Math.sqrt(2)
                * draws.stream()
                        .flatMapToDouble(draw -> Arrays.stream(place.apply(draw.summaries())))
                        .map(miss -> miss * miss)
                        .average()
                        .orElseThrow();
    }

    /** Fits to repeated runs at the nearest particles, where a regression need only hold locally. */
    private void focus(List<Particle> sample, long roundSize, Frame frame, double[][] values, double[][] echoes) {
        int nearest = Math.max(1, sample.size() / PER_DRAW);
        long wanted = Math.min(roundSize / 2, Math.min(MOST_TO_FIT, TO_FIT_A_SUMMARY * observed.length));
        List<Particle> runs = simulate(IntStream.range(0, (int) Math.max(sample.size(), wanted))
                .mapToObj(i -> sample.get(i % nearest))
                .toList());
        if (runs.size() >= FEWEST_TO_FIT) {
            Function<double[][], List<double[]>> scores = rows -> Scores.ofColumns(
                    runs.stream().map(run -> rows[(int) run.index() % nearest]).toArray(double[][]::new));
            focused =
                    Focus.fit(frame, Particle.summaries(runs), comparison, scores.apply(values), scores.apply(echoes));
        }
    }
}
