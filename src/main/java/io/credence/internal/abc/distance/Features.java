package io.credence.internal.abc.distance;

/** The scaled differences from the observed summaries, then their squares or, if there are few, all their products. */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
public record Features(double[] scales) {
    private static final int MOST_WITH_PRODUCTS = 16;
    /** A few wild simulations would otherwise decide a regression. */
    private static final double FARTHEST = 6;

    static int size(int summaries) {
        return summaries + (summaries <= MOST_WITH_PRODUCTS ? summaries * (summaries + 1) / 2 : summaries);
    }

    int size() {
        return size(scales.length);
    }

    double[] write(double[] summaries, double[] observed, double[] out) {
        int n = scales.length;
        int filled = n;
        for (int i = 0; i < n; i++) {
            out[i] = Math.max(-FARTHEST, Math.min(FARTHEST, (summaries[i] - observed[i]) / scales[i]));
            for (int j = n <= MOST_WITH_PRODUCTS ? 0 : i; j <= i; j++) {
                out[filled++] = out[i] * out[j];
            }
        }
        return out;
    }
}
