package io.credence.internal.numeric.kernel;

/**
 * The loops that C2 does not vectorise by itself: sums, and the stages that read a double's bits. Each gives the bits
 * of its plain form. Every {@code n} is a multiple of four.
 */
interface VectorLoops {
    /**
     * The last stage of {@link Exponentials#exp}, where each x has {@code sign} set among its bits. Negative if the
     * stages do not hold for some element.
     */
    long finishExp(double[] x, long sign, double[] out, int n);

    /** The first stage of {@link Logarithms#log} for a shift of 0, and of {@link Logarithms#log1p} for 1. */
    void startLog(double shift, double[] x, double[] out, int n);

    /** Their last stage. It gives the union of the biased exponents' bits. */
    long finishLog(double shift, double[] x, double[] out, int n);

    /** One block of {@link Logistics#sumOfSoftplus}. */
    double sumOfSoftplus(double[] x, double[] decay, int from, int to);

    double dot(double[] a, double[] b, int count);

    /** {@link Reductions#addDots}, for the first n elements of four columns. */
    void addFourDots(double[] a, double[][] columns, int first, int n, double[] out);
}
