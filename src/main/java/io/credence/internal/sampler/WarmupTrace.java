package io.credence.internal.sampler;

import java.util.ArrayList;
import java.util.List;

/** One chain's recent warm-up draws. It thins itself evenly to stay within a bounded memory. */
public final class WarmupTrace {
    private static final int MAX_NUMBERS = 1 << 19;
    private static final int MIN_CAPACITY = 16;
    private static final int MAX_CAPACITY = 2048;
    private static final int FEWEST_KEPT = 4;
    private static final double[] NO_GRADIENT = {};

    /** A position with its log density, and its gradient if the kernel has one (else an empty array). */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Visit(double[] position, double[] gradient, double logDensity) {}

    private final List<Visit> draws = new ArrayList<>();
    private final int capacity;
    private final double normalGap;
    private int stride = 1;
    private int skipped;

    /** An empty trace for positions of this length. */
    public WarmupTrace(int dimension) {
        capacity = Math.max(MIN_CAPACITY, Math.min(MAX_CAPACITY, MAX_NUMBERS / Math.max(1, dimension)));
        normalGap = normalGap(dimension);
    }

    /** How far below its mean a normal's log density may be: it has sd √(d/2), and a long tail when d is small. */
    public static double normalGap(int dimension) {
        return 6 + 3 * Math.sqrt(dimension);
    }

    /** Records a copy of a draw that has no gradient. */
    public void add(double[] position, double logDensity) {
        add(position, NO_GRADIENT, logDensity);
    }

    /** Records a copy of a draw. */
    public void add(double[] position, double[] gradient, double logDensity) {
        if (++skipped < stride || !Double.isFinite(logDensity)) {
            return;
        }
        skipped = 0;
        draws.add(new Visit(position.clone(), gradient.clone(), logDensity));
        if (draws.size() == capacity) {
            for (int i = 0; i < capacity / 2; i++) {
                draws.set(i, draws.get(2 * i + 1));
            }
            draws.subList(capacity / 2, capacity).clear();
            stride *= 2;
        }
    }

    /** The draws, oldest first. */
    public List<Visit> draws() {
        return draws;
    }

    /** Drops the oldest share of the draws. */
    public void forget(double share) {
        draws.subList(0, (int) (share * draws.size())).clear();
        if (draws.size() <= capacity / 4) {
            stride = Math.max(1, stride / 2);
        }
    }

    /** Whether most of the draws were made on the way up to the chain's present level. */
    public boolean isClimbing() {
        return 2 * climb() >= draws.size();
    }

    /** Drops the draws made on the way up, but keeps the last few. */
    private void forgetClimb() {
        draws.subList(0, Math.min(climb(), Math.max(0, draws.size() - FEWEST_KEPT)))
                .clear();
    }

    private int climb() {
        double floor = level() - plausibleGap();
        int climb = 0;
        while (climb < draws.size() && draws.get(climb).logDensity() < floor) {
            climb++;
        }
        return climb;
    }

    /** The traces that can be pooled: level, and not far below the highest. They forget their way up. */
    public static List<WarmupTrace> leaders(List<WarmupTrace> traces) {
        double best = Double.NEGATIVE_INFINITY;
        for (WarmupTrace trace : traces) {
            best = Math.max(best, trace.level());
        }
        List<WarmupTrace> leaders = new ArrayList<>();
        for (WarmupTrace trace : traces) {
            if (trace.level() >= best - 2 * trace.plausibleGap()) {
                leaders.add(trace);
            }
        }
        leaders.removeIf(WarmupTrace::isClimbing);
        leaders.forEach(WarmupTrace::forgetClimb);
        return leaders;
    }

    /**
     * How far below its level a settled chain may be. In a funnel, or where other steps change the target, that is much
     * further than for a normal. Recent falls show it, since a climbing chain makes none.
     */
    private double plausibleGap() {
        double peak = Double.NEGATIVE_INFINITY;
        double deepestFall = 0;
        for (Visit draw : draws.subList(draws.size() / 2, draws.size())) {
            peak = Math.max(peak, draw.logDensity());
            deepestFall = Math.max(deepestFall, peak - draw.logDensity());
        }
        return Math.max(normalGap, deepestFall);
    }

    /** The mean log density of the latest quarter. */
    private double level() {
        if (draws.isEmpty()) {
            return Double.NEGATIVE_INFINITY;
        }
        int count = (draws.size() + 3) / 4;
        double level = 0;
        for (Visit draw : draws.subList(draws.size() - count, draws.size())) {
            level += draw.logDensity() / count;
        }
        return level;
    }
}
