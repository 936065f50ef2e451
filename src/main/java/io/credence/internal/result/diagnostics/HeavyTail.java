package io.credence.internal.result.diagnostics;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Judges whether a mean rests on a few draws, from those that lie farthest from the centre.
 *
 * <p>Under a Pareto tail of shape k, the logs of those distances are exponential with mean k, and past a k of about 0.7
 * no practical number of draws settles the mean (Vehtari et al. 2024). But the far draws of a gamma with a small shape,
 * or of a rare slab beside a spike, span as many powers of ten as a Cauchy's do, and their means are sound. So the fit
 * lets k change along the tail, and only a tail that stays heavy to its end counts.
 *
 * <p>Threads may add draws at once. The result does not depend on their order, and memory does not grow with them.
 */
public final class HeavyTail {
    /** Under a tail with no mean, one draw all but always holds far more of the squared deviations than this. */
    private static final double SUSPECT_SHARE = 0.03;

    private static final int SHORTEST = 10;
    private static final int LONGEST = 500;

    /** The tail is at most this part of the distinct distances, so it never reaches the body of a rare quantity. */
    private static final int PART = 3;

    /** k is read where this part of the tail lies beyond: far out, yet where the draws still fix it. */
    private static final int READ_AT = 8;

    /** The fitted k must pass that of the heaviest sound tails by this many errors, each 1 / √length. */
    private static final double SOUND_K = 0.6;

    private static final double ERRORS = 3.5;

    /** The Pareto shape of the logs is 0 under a power law, −0.15 under a log-normal, and down to −1 under a gamma. */
    private static final double TAPERING = -0.4;

    /** A tail whose k has fallen to this by its last draw has a variance. */
    private static final double K_OF_A_VARIANCE = 0.5;

    /** Spacings of this many times a Cauchy's are gaps, and count for no more. */
    private static final double GAP = 4;

    /** So few spacings all but never average less than this share of their k. */
    private static final double BORNE_OUT = 0.3;

    private final double centre;
    private final double draws;
    private final int kept;
    private final double[] distances;
    private int count;
    private volatile double cutoff;

    /** For draws that are worth this many, about a centre such as their median. */
    public HeavyTail(double centre, double draws) {
        this.centre = centre;
        this.draws = draws;
        this.kept = PART * Math.min(LONGEST, Psis.tailLength(draws));
        this.distances = new double[2 * kept];
    }

    /** A test that costs nothing, and clears most draws: whether the farthest from the mean stands out at all. */
    static boolean isSuspect(double largestDeviation, double sd, double draws) {
        return largestDeviation > sd * Math.sqrt(SUSPECT_SHARE * draws);
    }

    /** Another: whether it lies beyond the 5% and 95% quantiles by more than a sound tail would carry it. */
    static boolean outruns(double largestDeviation, Diagnostics quantiles, double draws) {
        double reach = Math.max(quantiles.q95() - quantiles.median(), quantiles.median() - quantiles.q05());
        return largestDeviation > reach * Math.pow(0.05 * draws, SOUND_K);
    }

    /** The sentences that refuse such a mean. */
    public static String refusal(String quantity) {
        return "The mean of " + quantity + " rests on a few extreme draws: the tail is so heavy that the mean may not"
                + " exist, and another seed would give another figure.";
    }

    /** Takes the first {@code length} of these finite draws. */
    public void add(double[] values, int length) {
        double least = cutoff;
        for (int i = 0; i < length; i++) {
            double distance = Math.abs(values[i] - centre);
            if (distance > least) {
                least = keep(distance);
            }
        }
    }

    private synchronized double keep(double distance) {
        distances[count++] = distance;
        if (count == distances.length) {
            Arrays.sort(distances);
            System.arraycopy(distances, kept, distances, 0, kept);
            count = kept;
            cutoff = distances[0];
        }
        return cutoff;
    }

    /** Whether the tail is too heavy for a mean, once all the draws have been added. They have this sd. */
    public synchronized boolean dominatesTheMean(double sd) {
        Arrays.sort(distances, 0, count);
        if (count == 0 || !isSuspect(distances[count - 1], sd, draws)) {
            return false;
        }
        double[] logs = distinctLogs();
        int length = logs.length / PART;
        if (length < SHORTEST) {
            return false;
        }
        int start = logs.length - length;
        double[] excesses = new double[length];
        Arrays.setAll(excesses, i -> logs[start + i] - logs[start - 1]);
        ParetoTail ofLogs = ParetoTail.likeliest(excesses, new double[length]);
        double k = ofLogs.scale() * Math.pow(READ_AT, ofLogs.shape());
        boolean heavy = k > SOUND_K + ERRORS / Math.sqrt(length);
        boolean lasts =
                ofLogs.shape() > TAPERING && ofLogs.scale() * Math.pow(length, ofLogs.shape()) > K_OF_A_VARIANCE;
        // A gap between a spike and a slab misleads the fit, so the spacings must bear it out, all and the farthest.
        boolean borneOut = hill(logs, length) > Psis.LARGEST_K && hill(logs, SHORTEST) > BORNE_OUT * Math.min(k, GAP);
        return heavy && lasts && borneOut;
    }

    /** In ascending order. A value that a chain repeats says nothing new about the tail. */
    private double[] distinctLogs() {
        double[] logs = new double[kept];
        int found = 0;
        for (int i = Math.max(0, count - kept); i < count; i++) {
            if (found == 0 || distances[i] > distances[i - 1]) {
                logs[found++] = Math.log(distances[i]);
            }
        }
        return Arrays.copyOf(logs, found);
    }

    /** Hill's estimate of k from the spacings of this many of the largest logs, with gaps cut down. */
    private static double hill(double[] logs, int largest) {
        return IntStream.rangeClosed(1, largest)
                .mapToDouble(rank -> Math.min(GAP, rank * (logs[logs.length - rank] - logs[logs.length - rank - 1])))
                .average()
                .orElseThrow();
    }
}
