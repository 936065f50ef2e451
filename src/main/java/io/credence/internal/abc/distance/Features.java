package io.credence.internal.abc.distance;

/** The scaled differences from the observed summaries, then their squares or, if there are few, all their products. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Features(double[] scales) {
    private static final int MOST_WITH_PRODUCTS = 16;
    /** A few wild simulations would otherwise decide a regression. */
    static final double FARTHEST = 6;

    static int size(int summaries) {
        return size(summaries, summaries <= MOST_WITH_PRODUCTS);
    }

    static int size(int summaries, boolean withProducts) {
        return summaries + (withProducts ? summaries * (summaries + 1) / 2 : summaries);
    }

    int size() {
        return size(scales.length);
    }

    double[] write(double[] summaries, double[] observed, double[] out) {
        for (int i = 0; i < scales.length; i++) {
            out[i] = (summaries[i] - observed[i]) / scales[i];
        }
        return complete(out, scales.length);
    }

    /** Fills in the features, given the n scaled differences that they start with. Their length tells which. */
    static double[] complete(double[] out, int n) {
        int filled = n;
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(-FARTHEST, Math.min(FARTHEST, out[i]));
            for (int j = out.length > 2 * n ? 0 : i; j <= i; j++) {
                out[filled++] = out[i] * out[j];
            }
        }
        return out;
    }
}
