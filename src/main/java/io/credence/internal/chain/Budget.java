package io.credence.internal.chain;

import io.credence.internal.gibbs.Move;
import io.credence.internal.memory.Heap;
import java.util.List;

/** The bounds on a run's work and memory. Neither depends on a clock. */
final class Budget {
    static final int LONGEST_FIRST_ROUND = 500;

    /** The arithmetic that a chain may spend on each 1,000 effective draws: some seconds' worth. */
    private static final double WORK = 2e10;

    private static final double FEWEST_SWEEPS = 1e4;
    private static final double MOST_SWEEPS = 2e6;

    private final Settings settings;
    private final int elements;
    private final List<Move> moves;

    Budget(Settings settings, List<Move> moves, int elements) {
        this.settings = settings;
        this.elements = elements;
        this.moves = moves;
    }

    double sweepCost() {
        return moves.stream().mapToDouble(Move::cost).sum();
    }

    /** The most sweeps of each chain after warm-up, at what a sweep has cost so far. */
    long mostSweeps() {

        double sweeps = Math.max(FEWEST_SWEEPS, Math.min(MOST_SWEEPS, WORK / sweepCost()));
        double demand = Math.max(1, settings.effectiveDraws() / 1000.0) * Math.max(1, 4.0 / settings.chains());
        Integer maxDraws = settings.maxDraws();
        return maxDraws != null
                ? maxDraws
                : (long) (sweeps * demand * (settings.precisions().isEmpty() ? 1 : 16));
    }

    /** The draws of each chain before the first check: enough if they are independent, and else enough to tell. */
    int firstLength() {
        Integer draws = settings.draws();
        double ifIndependent = Math.max(50, 1.4 * settings.effectiveDraws() / settings.chains());
        return draws != null
                ? draws
                : (int) Math.min((double) mostSweeps(), Math.min(LONGEST_FIRST_ROUND, ifIndependent));
    }

    /**
     * A run that could not finish even at twice its present pace is given up. Early on, one excursion can make the pace
     * look far worse than it is, so more is allowed.
     */
    boolean allowsMore(long spent, double shortfall, boolean obstructed) {
        long mostSweeps = mostSweeps();
        return spent < mostSweeps
                && (settings.maxDraws() != null
                        || spent < mostSweeps / (obstructed ? 1024 : 16)
                        || spent * shortfall
                                < (obstructed ? 0.25 : Math.max(2, 0.5 * mostSweeps / spent)) * mostSweeps);
    }

    /** Refuses at once draws that cannot fit in the heap. */
    void requireMemory(int length) {
        Heap.requireDraws(
                elements, settings.chains(), length, "Store fewer quantities with keep(...), ask for fewer draws");
    }
}
