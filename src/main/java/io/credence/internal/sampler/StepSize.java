package io.credence.internal.sampler;

import java.util.List;

/** A step size that seeks an acceptance rate by stochastic approximation (Robbins and Monro 1951). */
public final class StepSize {
    private static final double LOG_LIMIT = 230;

    private double logSize;
    private double logAverage;
    private double size = 1;
    private int updates;
    private int averaged;

    /** The size for the next move. */
    public double value() {
        return size;
    }

    /** Starts a new search from a guess. */
    public void reset(double guess) {
        updates = 0;
        moveTo(guess);
    }

    /** Goes on from another size, with the gain as it was. */
    public void moveTo(double newSize) {
        size = newSize;
        logSize = Math.log(newSize);
        logAverage = logSize;
        averaged = 0;
    }

    /** Grows if the last move's acceptance was above the rate sought, and shrinks if below. */
    public void update(double acceptance, double sought) {
        double gain = 2 / Math.pow(++updates + 1, 0.6);
        logSize = Math.max(-LOG_LIMIT, Math.min(LOG_LIMIT, logSize + gain * (acceptance - sought)));
        size = Math.exp(logSize);
        // Weights rise linearly, so the guess is soon forgotten.
        logAverage += 2 * (logSize - logAverage) / (++averaged + 1);
    }

    /** The average of the recent sizes, which is steadier than the last. */
    public double average() {
        return Math.exp(logAverage);
    }

    /** The geometric mean of several chains' averages. */
    public static double pooled(List<StepSize> sizes) {
        double sum = 0;
        for (StepSize size : sizes) {
            sum += size.logAverage;
        }
        return Math.exp(sum / sizes.size());
    }

    public void persist(StateCodec codec) {
        logSize = codec.persist(logSize);
        logAverage = codec.persist(logAverage);
        size = codec.persist(size);
        updates = codec.persist(updates);
        averaged = codec.persist(averaged);
    }
}
