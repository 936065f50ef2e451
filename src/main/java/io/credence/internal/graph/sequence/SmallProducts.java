package io.credence.internal.graph.sequence;

/**
 * C = A·B, for an n × n A and an n × width B at offsets of one array. Loops of two or three turns cost more to enter
 * than to run, so those sizes are passed on as literals, which the JIT unrolls.
 */
final class SmallProducts {
    private SmallProducts() {}

    static void multiply(int n, int width, double[] values, int a, int b, int c) {
        for (int column = 0; column < width; column++) {
            switch (n) {
                case 2 -> multiplyColumn(2, width, values, a, b + column, c + column);
                case 3 -> multiplyColumn(3, width, values, a, b + column, c + column);
                default -> multiplyColumn(n, width, values, a, b + column, c + column);
            }
        }
    }

    /** Moves the adjoint of C into those of A and B, and leaves it at 0. */
    static void pullBack(int n, int width, double[] values, double[] adjoints, int a, int b, int c) {
        for (int column = 0; column < width; column++) {
            switch (n) {
                case 2 -> pullBackColumn(2, width, values, adjoints, a, b + column, c + column);
                case 3 -> pullBackColumn(3, width, values, adjoints, a, b + column, c + column);
                default -> pullBackColumn(n, width, values, adjoints, a, b + column, c + column);
            }
        }
    }

    private static void multiplyColumn(int n, int stride, double[] values, int a, int b, int c) {
        for (int i = 0; i < n; i++) {
            double sum = 0;
            for (int k = 0; k < n; k++) {
                sum += values[a + i * n + k] * values[b + k * stride];
            }
            values[c + i * stride] = sum;
        }
    }

    private static void pullBackColumn(int n, int stride, double[] values, double[] adjoints, int a, int b, int c) {
        for (int i = 0; i < n; i++) {
            double adjoint = adjoints[c + i * stride];
            adjoints[c + i * stride] = 0;
            for (int k = 0; k < n; k++) {
                adjoints[a + i * n + k] += adjoint * values[b + k * stride];
                adjoints[b + k * stride] += adjoint * values[a + i * n + k];
            }
        }
    }
}
