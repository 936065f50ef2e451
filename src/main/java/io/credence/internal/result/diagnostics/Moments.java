package io.credence.internal.result.diagnostics;

/**
 * The mean and standard deviation of draws, right at any location and magnitude.
 *
 * @param scale a power of two that brings the largest draw near 1, where squares neither overflow nor underflow
 * @param largestDeviation the distance of the farthest draw from the mean
 */
record Moments(double mean, double sd, double scale, double largestDeviation) {
    static Moments of(double[][] chains) {
        double lowest = chains[0][0];
        double highest = lowest;
        for (double[] chain : chains) {
            for (double draw : chain) {
                if (!(draw >= lowest && draw <= highest)) {
                    lowest = Math.min(lowest, draw);
                    highest = Math.max(highest, draw);
                }
            }
        }
        double largest = Math.max(-lowest, highest);
        double scale = Math.scalb(1.0, -Math.getExponent(largest));
        double origin = Double.isFinite(largest) ? chains[0][0] * scale : 0;
        double size = (double) chains.length * chains[0].length;
        double sum = 0;
        for (double[] chain : chains) {
            sum += Sums.ofDeviations(chain, 0, chain.length, scale, origin);
        }
        double mean = origin + sum / size;
        double squares = 0;
        for (double[] chain : chains) {
            squares += Sums.ofSquaredDeviations(chain, 0, chain.length, scale, mean);
        }
        return new Moments(
                mean / scale,
                Math.sqrt(squares / (size - 1)) / scale,
                scale,
                Math.max(highest - mean / scale, mean / scale - lowest));
    }
}
