package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.model.Summaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds simulations that came as near the observation as the posterior's own do, from parameters that lie apart from
 * it. A network smooths a few such away, but they are all that shows of a narrow mode, so the next round looks there.
 */
final class Strays {
    /** So many of the nearest simulations are suspects. */
    private static final int SUSPECTS = 30;

    private static final int PROBES = 31;
    private static final int NEIGHBOURS = 5;

    /** A simulation is far if it misses the observation by this many times as much as the posterior's own. */
    private static final double TIMES_AS_FAR = 3;

    private static final double LEAST_WEIGHT = 0.01;

    /** The strays' share of the next round, which is between these and otherwise their weight among the suspects. */
    private static final double LEAST_SHARE = 0.15;

    private static final double MOST_SHARE = 0.5;

    private final double[][] free;
    private final double[] misses;
    private final double[] sds;
    private final double usualMiss;

    /**
     * @param free the coordinates of all simulations
     * @param misses the distance of each from the observation
     * @param draws those of the posterior as it was learnt
     */
    Strays(double[][] free, double[] misses, double[][] draws) {
        this.free = free;
        this.misses = misses;
        this.sds = Cloud.sds(free);
        this.usualMiss = Summaries.median()
                .of(IntStream.range(0, PROBES)
                        .mapToDouble(k -> misses[nearest(draws[k * draws.length / PROBES], 1, i -> true)[0]])
                        .toArray())[0];
    }

    /**
     * The proposal with a part around each stray that it would turn away from.
     *
     * @param logWeight the log of a simulation's importance weight
     * @param isNeglected whether the proposal is thinner at a simulation than the earlier ones were
     */
    ImportanceProposal addedTo(ImportanceProposal proposal, IntToDoubleFunction logWeight, IntPredicate isNeglected) {
        int[] suspects = least(i -> misses[i], SUSPECTS, i -> misses[i] <= usualMiss);
        int[] covered = Arrays.stream(suspects).filter(isNeglected.negate()).toArray();
        if (covered.length == 0) {
            return proposal;
        }
        double[] weights =
                Weights.ofLogs(Arrays.stream(suspects).mapToDouble(logWeight).toArray());
        int[] strays = IntStream.range(0, suspects.length)
                .filter(k -> weights[k] >= LEAST_WEIGHT && isNeglected.test(suspects[k]))
                .filter(k -> liesApart(free[suspects[k]], covered))
                .toArray();
        if (strays.length == 0) {
            return proposal;
        }
        double[] shares = Arrays.stream(strays).mapToDouble(k -> weights[k]).toArray();
        double share =
                Math.max(LEAST_SHARE, Math.min(MOST_SHARE, Arrays.stream(shares).sum()));
        List<FittedNormal> parts =
                Arrays.stream(strays).mapToObj(k -> around(free[suspects[k]])).toList();
        return new ImportanceProposal(
                proposal.mixture().with(share, new FittedMixture(Weights.normalised(shares), parts)), 0);
    }

    /** Whether most simulations are far halfway to the nearest of these. Otherwise noise explains the point. */
    private boolean liesApart(double[] point, int[] covered) {
        double[] other = free[nearest(point, 1, i -> Arrays.stream(covered).anyMatch(k -> k == i))[0]];
        double[] halfway = new double[point.length];
        Arrays.setAll(halfway, j -> (point[j] + other[j]) / 2);
        return Arrays.stream(nearest(halfway, NEIGHBOURS, i -> true))
                        .filter(this::isFar)
                        .count()
                > NEIGHBOURS / 2;
    }

    /** It reaches to the neighbours that are far, since the mode ends before them. */
    private FittedNormal around(double[] point) {
        int[] far = nearest(point, NEIGHBOURS / 2 + 1, this::isFar);
        double reach = Math.sqrt(squaredDistance(point, free[far[far.length - 1]]) / point.length);
        return FittedNormal.independent(
                point, Arrays.stream(sds).map(sd -> sd * reach).toArray());
    }

    private boolean isFar(int simulation) {
        return misses[simulation] > TIMES_AS_FAR * usualMiss;
    }

    private int[] nearest(double[] point, int count, IntPredicate among) {
        return least(i -> squaredDistance(point, free[i]), count, among);
    }

    /** The simulations with the least keys, in ascending order. */
    private int[] least(IntToDoubleFunction key, int count, IntPredicate among) {
        List<Integer> kept = new ArrayList<>();
        double worst = Double.POSITIVE_INFINITY;
        for (int i = 0; i < free.length; i++) {
            if (among.test(i) && key.applyAsDouble(i) < worst) {
                kept.add(i);
                kept.sort(Comparator.comparingDouble(key::applyAsDouble));
                if (kept.size() > count) {
                    kept.remove(count);
                    worst = key.applyAsDouble(kept.get(count - 1));
                }
            }
        }
        return kept.stream().mapToInt(Integer::intValue).toArray();
    }

    private double squaredDistance(double[] one, double[] other) {
        double total = 0;
        for (int j = 0; j < one.length; j++) {
            double gap = (one[j] - other[j]) / sds[j];
            total += gap * gap;
        }
        return total;
    }
}
