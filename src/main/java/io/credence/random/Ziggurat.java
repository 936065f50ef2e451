package io.credence.random;

/**
 * Marsaglia and Tsang's (2000) ziggurats for the normal and the exponential. With 1,024 layers, over 99% of draws cost
 * one random word: its low bits pick a layer and its high bits a point in it, which stands if the next layer covers it.
 */
final class Ziggurat {
    private static final int LAYERS = 1024;

    // Where the tail starts and the area of each layer: the solution for which the top layer ends at the mode.
    private static final double GAUSSIAN_TAIL = 4.038849846109505;
    private static final double GAUSSIAN_AREA = 0.0012263246463530852;
    private static final double EXPONENTIAL_TAIL = 9.256164544265545;
    private static final double EXPONENTIAL_AREA = 0.00097967899066202;

    private static final double[] GAUSSIAN_WIDTH = new double[LAYERS + 1];
    private static final double[] GAUSSIAN_HEIGHT = new double[LAYERS + 1];
    private static final double[] EXPONENTIAL_WIDTH = new double[LAYERS + 1];
    private static final double[] EXPONENTIAL_HEIGHT = new double[LAYERS + 1];

    static {
        stack(GAUSSIAN_WIDTH, GAUSSIAN_HEIGHT, GAUSSIAN_TAIL, GAUSSIAN_AREA, 2);
        stack(EXPONENTIAL_WIDTH, EXPONENTIAL_HEIGHT, EXPONENTIAL_TAIL, EXPONENTIAL_AREA, 1);
    }

    private Ziggurat() {}

    /** Stacks layers of equal area under exp(−x^power / power). Layer 0 is widened to hold the tail's area. */
    private static void stack(double[] width, double[] height, double tail, double area, int power) {
        width[1] = tail;
        height[1] = Math.exp(-Math.pow(tail, power) / power);
        width[0] = area / height[1];
        for (int i = 2; i < LAYERS; i++) {
            height[i] = height[i - 1] + area / width[i - 1];
            width[i] = Math.pow(-power * Math.log(height[i]), 1.0 / power);
        }
        height[LAYERS] = 1;
    }

    static int layer(long bits) {
        return (int) bits & (LAYERS - 1);
    }

    static double gaussianPoint(long bits) {
        double signedUnit = Double.longBitsToDouble(bits >>> 12 | 0x4000000000000001L) - 3; // symmetric, never 0
        return signedUnit * GAUSSIAN_WIDTH[layer(bits)];
    }

    static boolean isInsideGaussian(long bits, double x) {
        return Math.abs(x) < GAUSSIAN_WIDTH[layer(bits) + 1];
    }

    /** Finishes a draw whose point fell in a layer's overhang. */
    static double gaussianOverhang(Rng rng, int layer, double x) {
        if (layer == 0) {
            return Math.copySign(gaussianTail(rng), x);
        }
        return heightIn(GAUSSIAN_HEIGHT, layer, rng) < Math.exp(-0.5 * x * x) ? x : rng.nextGaussian();
    }

    private static double gaussianTail(Rng rng) {
        while (true) {
            double excess = rng.nextExponential() / GAUSSIAN_TAIL;
            if (2 * rng.nextExponential() > excess * excess) {
                return GAUSSIAN_TAIL + excess;
            }
        }
    }

    static double exponentialPoint(long bits) {
        return Rng.openUnit(bits) * EXPONENTIAL_WIDTH[layer(bits)];
    }

    static boolean isInsideExponential(long bits, double x) {
        return x < EXPONENTIAL_WIDTH[layer(bits) + 1];
    }

    /** Finishes a draw whose point fell in a layer's overhang. */
    static double exponentialOverhang(Rng rng, int layer, double x) {
        if (layer == 0) {
            return EXPONENTIAL_TAIL + rng.nextExponential();
        }
        return heightIn(EXPONENTIAL_HEIGHT, layer, rng) < Math.exp(-x) ? x : rng.nextExponential();
    }

    private static double heightIn(double[] height, int layer, Rng rng) {
        return height[layer] + rng.nextDouble() * (height[layer + 1] - height[layer]);
    }
}
