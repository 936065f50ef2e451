package io.credence.internal.graph.sequence;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;

/**
 * A step for stiff systems: the L-stable, singly diagonally implicit 4(3) pair of Kennedy and Carpenter's
 * ARK4(3)6L[2]SA. Sensitivities share the state's Jacobian, so one small factorisation serves every stage of every
 * block.
 */
final class KennedyCarpenter {
    private static final double DIAGONAL = 0.25;

    /** The share of the step at which each implicit stage lies. The last is the result. */
    private static final double[] TIMES = {0.5, 83.0 / 250, 31.0 / 50, 17.0 / 20, 1};

    /** Each implicit stage's weights on the slopes before it. */
    private static final double[][] WEIGHTS = {
        {0.25},
        {8611.0 / 62500, -1743.0 / 31250},
        {5012029.0 / 34652500, -654441.0 / 2922500, 174375.0 / 388108},
        {15267082809.0 / 155376265600.0, -71443401.0 / 120774400, 730878875.0 / 902184768, 2285395.0 / 8070912},
        {82889.0 / 524892, 0, 15625.0 / 83664, 69875.0 / 102672, -2260.0 / 8211}
    };

    /** The weights of the result of order 3. */
    private static final double[] EMBEDDED = {
        4586570599.0 / 29645900160.0,
        0,
        178811875.0 / 945068544,
        814220225.0 / 1159782912,
        -3700637.0 / 11593932,
        61727.0 / 225920
    };

    private static final int MOST_ITERATIONS = 8;

    /** Newton's method stops at a correction that is this share of the tolerance. */
    private static final double SETTLED = 0.03;

    private static final double NUDGE = Math.sqrt(Math.ulp(1.0));

    private final Rate rate;
    private final Stride stride;
    private final double[][] slopes;
    private final double[] known;
    private final double[] change;
    private final double[] block;
    private final DMatrixRMaj newton;
    private final LUDecompositionAlt_DDRM factors = new LUDecompositionAlt_DDRM();

    KennedyCarpenter(Rate rate, Stride stride) {
        this.rate = rate;
        this.stride = stride;
        this.slopes = new double[EMBEDDED.length][stride.y.length];
        this.known = new double[stride.y.length];
        this.change = new double[stride.y.length];
        this.block = new double[stride.stateSize];
        this.newton = new DMatrixRMaj(block.length, block.length);
    }

    /** Takes a step to the stride's far end, and returns its error as a share of what is allowed; NaN if it failed. */
    double attempt(double h) {
        factorise(h * DIAGONAL);
        System.arraycopy(stride.slope, 0, slopes[0], 0, known.length);
        for (int stage = 0; stage < TIMES.length; stage++) {
            combine(h, WEIGHTS[stage]);
            if (!settle(stride.time + TIMES[stage] * h, h * DIAGONAL, slopes[stage], slopes[stage + 1])) {
                return Double.NaN;
            }
        }
        System.arraycopy(slopes[TIMES.length], 0, stride.nextSlope, 0, known.length);
        combine(h, EMBEDDED);
        for (int i = 0; i < change.length; i++) {
            change[i] = stride.next[i] - known[i];
        }
        // An error in a fast part dies away within the step, so it is damped before it is judged.
        solveForChange();
        return stride.shareOfTolerance(change);
    }

    private void combine(double h, double[] weights) {
        for (int i = 0; i < known.length; i++) {
            double slope = 0;
            for (int k = 0; k < weights.length; k++) {
                slope += weights[k] * slopes[k][i];
            }
            known[i] = stride.y[i] + h * slope;
        }
    }

    /** Factorises I − gain·∂f/∂y. Differences are good enough: the matrix only steers the iteration. */
    private void factorise(double gain) {
        double[] y = stride.y;
        double overall = Double.MIN_NORMAL / NUDGE;
        for (int i = 0; i < block.length; i++) {
            overall += Math.abs(y[i]);
        }
        rate.at(stride.time, y, known);
        for (int j = 0; j < block.length; j++) {
            double held = y[j];
            double nudge = NUDGE * (Math.abs(held) + Stride.NEGLIGIBLE * overall);
            y[j] = held + nudge;
            rate.at(stride.time, y, change);
            y[j] = held;
            for (int i = 0; i < block.length; i++) {
                newton.set(i, j, (i == j ? 1 : 0) - gain * ((change[i] - known[i]) / nudge));
            }
        }
        // A singular matrix is not reported here. It gives corrections that are not finite, which fail the step.
        factors.decompose(newton);
    }

    /** Solves next = known + gain·f(time, next), and gives the slope there. False if the iteration does not settle. */
    private boolean settle(double time, double gain, double[] guess, double[] slope) {
        double[] next = stride.next;
        for (int i = 0; i < next.length; i++) {
            next[i] = known[i] + gain * guess[i];
        }
        for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
            rate.at(time, next, slope);
            for (int i = 0; i < next.length; i++) {
                change[i] = known[i] + gain * slope[i] - next[i];
            }
            solveForChange();
            for (int i = 0; i < next.length; i++) {
                next[i] += change[i];
                // The rate itself would multiply what error is left by the stiffness.
                slope[i] = (next[i] - known[i]) / gain;
            }
            double size = stride.shareOfTolerance(change);
            if (!(size > SETTLED)) {
                return size <= SETTLED;
            }
        }
        return false;
    }

    private void solveForChange() {
        for (int start = 0; start < change.length; start += block.length) {
            System.arraycopy(change, start, block, 0, block.length);
            factors._solveVectorInternal(block);
            System.arraycopy(block, 0, change, start, block.length);
        }
    }
}
