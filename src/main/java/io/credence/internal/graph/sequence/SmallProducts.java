package io.credence.internal.graph.sequence;

/**
 * y = A·x and C = A·B, for n × n matrices at offsets of one array. A loop of two turns costs more to enter than to
 * run, so that size is written out.
 */
final class SmallProducts {
    private SmallProducts() {}

    static void multiply(int n, double[] values, int a, int b, int c) {
        for (int column = 0; column < n; column++) {
            apply(n, n, values, a, b + column, c + column);
        }
    }

    /** Moves the adjoint of C into those of A and B, and leaves it at 0. */
    static void pullBackProduct(int n, double[] values, double[] adjoints, int a, int b, int c) {
        for (int column = 0; column < n; column++) {
            pullBack(n, n, values, adjoints, a, b + column, c + column);
        }
    }

    /** The elements of x, and those of y, are {@code stride} apart. */
    static void apply(int n, int stride, double[] values, int a, int x, int y) {
        if (n == 2) {
            double first = values[x];
            double second = values[x + stride];
            values[y] = values[a] * first + values[a + 1] * second;
            values[y + stride] = values[a + 2] * first + values[a + 3] * second;
            return;
        }
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += values[a + i * n + k] * values[x + k * stride];
            }
            values[y + i * stride] = sum;
        }
    }

    /** Moves the adjoint of y into those of A and x, and leaves it at 0. */
    static void pullBack(int n, int stride, double[] values, double[] adjoints, int a, int x, int y) {
        if (n == 2) {
            pullBackPair(stride, values, adjoints, a, x, y);
            return;
        }
        for (int i = 0; i < n; i++) {
            double adjoint = adjoints[y + i * stride];
            adjoints[y + i * stride] = 0;
            for (int k = 0; k < n; k++) {
                adjoints[a + i * n + k] += adjoint * values[x + k * stride];
                adjoints[x + k * stride] += adjoint * values[a + i * n + k];
            }
        }
    }

    private static void pullBackPair(int stride, double[] values, double[] adjoints, int a, int x, int y) {
        double ofFirst = adjoints[y];
        double ofSecond = adjoints[y + stride];
        double first = values[x];
        double second = values[x + stride];
        adjoints[y] = 0;
        adjoints[y + stride] = 0;
        adjoints[x] += ofFirst * values[a] + ofSecond * values[a + 2];
        adjoints[x + stride] += ofFirst * values[a + 1] + ofSecond * values[a + 3];
        adjoints[a] += ofFirst * first;
        adjoints[a + 1] += ofFirst * second;
        adjoints[a + 2] += ofSecond * first;
        adjoints[a + 3] += ofSecond * second;
    }
}
