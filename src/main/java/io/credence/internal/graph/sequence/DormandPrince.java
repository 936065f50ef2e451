package io.credence.internal.graph.sequence;

/**
 * A step of the explicit Runge–Kutta 5(4) pair with dense output (Hairer, Nørsett and Wanner, "Solving Ordinary
 * Differential Equations I", II.5 and II.6).
 */
final class DormandPrince {
    private final Rate rate;
    private final Stride stride;
    private final double[] errors;
    private final double[] k2;
    private final double[] k3;
    private final double[] k4;
    private final double[] k5;
    private final double[] k6;

    DormandPrince(Rate rate, Stride stride) {
        this.rate = rate;
        this.stride = stride;
        int size = stride.y.length;
        this.errors = new double[size];
        this.k2 = new double[size];
        this.k3 = new double[size];
        this.k4 = new double[size];
        this.k5 = new double[size];
        this.k6 = new double[size];
    }

    /** Takes a step to the stride's far end, and returns its error as a share of what is allowed; NaN on overflow. */
    double attempt(double h) {
        double time = stride.time;
        double[] y = stride.y;
        double[] next = stride.next;
        double[] k1 = stride.slope;
        double[] k7 = stride.nextSlope;
        int size = y.length;
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (1.0 / 5 * k1[i]);
        }
        rate.at(time + h / 5, next, k2);
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (3.0 / 40 * k1[i] + 9.0 / 40 * k2[i]);
        }
        rate.at(time + 0.3 * h, next, k3);
        for (int i = 0; i < size; i++) {
            next[i] = y[i] + h * (44.0 / 45 * k1[i] - 56.0 / 15 * k2[i] + 32.0 / 9 * k3[i]);
        }
        rate.at(time + 0.8 * h, next, k4);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (19372.0 / 6561 * k1[i]
                                    - 25360.0 / 2187 * k2[i]
                                    + 64448.0 / 6561 * k3[i]
                                    - 212.0 / 729 * k4[i]);
        }
        rate.at(time + 8.0 / 9 * h, next, k5);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (9017.0 / 3168 * k1[i]
                                    - 355.0 / 33 * k2[i]
                                    + 46732.0 / 5247 * k3[i]
                                    + 49.0 / 176 * k4[i]
                                    - 5103.0 / 18656 * k5[i]);
        }
        rate.at(time + h, next, k6);
        for (int i = 0; i < size; i++) {
            next[i] = y[i]
                    + h
                            * (35.0 / 384 * k1[i]
                                    + 500.0 / 1113 * k3[i]
                                    + 125.0 / 192 * k4[i]
                                    - 2187.0 / 6784 * k5[i]
                                    + 11.0 / 84 * k6[i]);
        }
        rate.at(time + h, next, k7);
        for (int i = 0; i < size; i++) {
            errors[i] = 71.0 / 57600 * k1[i]
                    - 71.0 / 16695 * k3[i]
                    + 71.0 / 1920 * k4[i]
                    - 17253.0 / 339200 * k5[i]
                    + 22.0 / 525 * k6[i]
                    - 1.0 / 40 * k7[i];
        }
        return h * stride.shareOfTolerance(errors);
    }

    /** Writes the state at a share of the step just attempted. */
    void interpolate(double share, double h, double[] out, int start) {
        double[] y = stride.y;
        double[] next = stride.next;
        double[] k1 = stride.slope;
        double[] k7 = stride.nextSlope;
        for (int i = 0; i < y.length; i++) {
            double change = next[i] - y[i];
            double bend = h * k1[i] - change;
            double twist = change - h * k7[i] - bend;
            double fourth = -12715105075.0 / 11282082432.0 * k1[i]
                    + 87487479700.0 / 32700410799.0 * k3[i]
                    - 10690763975.0 / 1880347072 * k4[i]
                    + 701980252875.0 / 199316789632.0 * k5[i]
                    - 1453857185.0 / 822651844 * k6[i]
                    + 69997945.0 / 29380423 * k7[i];
            out[start + i] =
                    y[i] + share * (change + (1 - share) * (bend + share * (twist + (1 - share) * h * fourth)));
        }
    }
}
