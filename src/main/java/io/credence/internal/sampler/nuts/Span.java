package io.credence.internal.sampler.nuts;

/** What the U-turn test needs of consecutive leapfrog steps: their first and last momenta, and the sum of all. */
final class Span {
    private final double[] sum;
    private double[] first;
    private double[] last;

    Span(int dimension) {
        sum = new double[dimension];
        first = new double[dimension];
        last = new double[dimension];
    }

    void startAt(double[] momentum) {
        System.arraycopy(momentum, 0, sum, 0, sum.length);
        System.arraycopy(momentum, 0, first, 0, sum.length);
        System.arraycopy(momentum, 0, last, 0, sum.length);
    }

    void reverse() {
        double[] previous = first;
        first = last;
        last = previous;
    }

    /**
     * Appends the span that follows, which is spent afterwards, and says whether there is still no U-turn. Each half is
     * also tested with the nearest step of the other, since a whole orbit can hide between the two.
     */
    boolean absorb(Span next) {
        double wholeStart = 0;
        double wholeEnd = 0;
        double earlyStart = 0;
        double earlyEnd = 0;
        double lateStart = 0;
        double lateEnd = 0;
        for (int i = 0; i < sum.length; i++) {
            double early = sum[i] + next.first[i];
            double late = last[i] + next.sum[i];
            double whole = sum[i] + next.sum[i];
            wholeStart += whole * first[i];
            wholeEnd += whole * next.last[i];
            earlyStart += early * first[i];
            earlyEnd += early * next.first[i];
            lateStart += late * last[i];
            lateEnd += late * next.last[i];
            sum[i] = whole;
        }
        double[] spare = last;
        last = next.last;
        next.last = spare;
        return wholeStart > 0 && wholeEnd > 0 && earlyStart > 0 && earlyEnd > 0 && lateStart > 0 && lateEnd > 0;
    }
}
