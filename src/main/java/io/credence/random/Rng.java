package io.credence.random;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * A seeded stream of random numbers (Blackman and Vigna's xoshiro256++), with the variates that samplers need.
 * Parameters may change on every call at no cost, and no draw allocates. Not thread-safe: give each task its own
 * stream with {@link #of(long, long)}.
 */
public final class Rng implements RandomGenerator {
    // Not Commons RNG: its samplers are built for fixed parameters, and its generators cannot be re-keyed in place.
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private long s0;
    private long s1;
    private long s2;
    private long s3;

    private Rng() {}

    /** Stream 0 of a seed. */
    public static Rng of(long seed) {
        return of(seed, 0);
    }

    /** The stream keyed by a seed and an index. Streams with different keys are independent, however alike the keys. */
    public static Rng of(long seed, long stream) {
        Rng rng = new Rng();
        rng.reset(seed, stream);
        return rng;
    }

    /** Moves to the start of the stream that {@link #of(long, long)} gives, without allocating. */
    public void reset(long seed, long stream) {
        // One-to-one in the key, every word depends on both of its halves, and s0 and s2 are never both zero.
        long key = mix(seed + GOLDEN_RATIO);
        s0 = mix(key + (stream + 1) * GOLDEN_RATIO);
        s1 = mix(s0 ^ key);
        s2 = mix(s0 + GOLDEN_RATIO);
        s3 = mix(s0 - key + GOLDEN_RATIO);
    }

    /** Stafford's variant 13 of the MurmurHash3 finaliser, a bijection. */
    private static long mix(long word) {
        long z = (word ^ word >>> 30) * 0xbf58476d1ce4e5b9L;
        z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
        return z ^ z >>> 31;
    }

    /** The position in the stream, for {@link #restore(long[])}. */
    public long[] state() {
        return new long[] {s0, s1, s2, s3};
    }

    /** Returns to a position saved by {@link #state()}. */
    public void restore(long[] state) {
        if (state.length != 4 || (state[0] | state[1] | state[2] | state[3]) == 0) {
            throw new IllegalArgumentException("state is " + Arrays.toString(state)
                    + ", but must be four words, not all zero. Pass an array from state().");
        }
        s0 = state[0];
        s1 = state[1];
        s2 = state[2];
        s3 = state[3];
    }

    @Override
    public long nextLong() {
        long a = s0;
        long b = s1;
        long c = s2 ^ a;
        long d = s3;
        long e = d ^ b;
        s0 = a ^ e;
        s1 = b ^ c;
        s2 = c ^ b << 17;
        s3 = Long.rotateLeft(e, 45);
        return scramble(a, d);
    }

    private static long scramble(long first, long last) {
        return Long.rotateLeft(first + last, 23) + first;
    }

    /** Uniform on [0, 1). */
    @Override
    public double nextDouble() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    /** Uniform on (0, 1): never 0 or 1, so its logarithm and its logit are finite. */
    public double nextOpenDouble() {
        return openUnit(nextLong());
    }

    static double openUnit(long bits) {
        // A double in [1, 2) built from its bits: on JDK 17 converting a long chains each draw to the one before.
        return Double.longBitsToDouble(bits >>> 12 | 0x3ff0000000000000L) - (1 - 0x1p-53);
    }

    /** Standard normal. */
    @Override
    public double nextGaussian() {
        long bits = nextLong();
        double x = Ziggurat.gaussianPoint(bits);
        return Ziggurat.isInsideGaussian(bits, x) ? x : Ziggurat.gaussianOverhang(this, Ziggurat.layer(bits), x);
    }

    /** Normal with a mean and a standard deviation. */
    @Override
    public double nextGaussian(double mean, double sd) {
        require(sd >= 0, "sd", sd, "at least 0");
        return mean + sd * nextGaussian();
    }

    /** Exponential with rate 1; never 0. */
    @Override
    public double nextExponential() {
        long bits = nextLong();
        double x = Ziggurat.exponentialPoint(bits);
        return Ziggurat.isInsideExponential(bits, x) ? x : Ziggurat.exponentialOverhang(this, Ziggurat.layer(bits), x);
    }

    /** Gamma with rate 1. Below a shape of about 0.01 draws can underflow to 0; {@link #nextLogGamma} does not. */
    public double nextGamma(double shape) {
        require(shape >= 0, "shape", shape, "at least 0");
        return GammaVariates.gamma(this, shape);
    }

    /** The logarithm of a gamma variate with rate 1, accurate for tiny shapes. */
    public double nextLogGamma(double shape) {
        require(shape >= 0, "shape", shape, "at least 0");
        return GammaVariates.logGamma(this, shape);
    }

    /** Beta with mean a / (a + b). With tiny shapes a draw can round to 0 or 1. */
    public double nextBeta(double a, double b) {
        require(a > 0 && a < Double.POSITIVE_INFINITY, "a", a, "positive and finite");
        require(b > 0 && b < Double.POSITIVE_INFINITY, "b", b, "positive and finite");
        return GammaVariates.beta(this, a, b);
    }

    /** Poisson, in constant time. Counts too large for a long come back as {@link Long#MAX_VALUE}. */
    public long nextPoisson(double rate) {
        require(rate >= 0, "rate", rate, "at least 0");
        return CountVariates.poisson(this, rate);
    }

    /** The successes in {@code n} trials of probability {@code p}, in constant time. */
    public long nextBinomial(long n, double p) {
        require(n >= 0, "n", (double) n, "at least 0");
        require(p >= 0 && p <= 1, "p", p, "between 0 and 1");
        return p > 0.5 ? n - CountVariates.binomial(this, n, 1 - p) : CountVariates.binomial(this, n, p);
    }

    /** An index from 0, with probability proportional to its weight. The weights need not sum to 1. */
    public int nextCategorical(double[] weights) {
        double total = 0;
        for (int i = 0; i < weights.length; i++) {
            if (!(weights[i] >= 0)) {
                throw invalid("weights[" + i + "]", weights[i], "at least 0");
            }
            total += weights[i];
        }
        require(total > 0 && total < Double.POSITIVE_INFINITY, "The sum of weights", total, "positive and finite");
        double target = Math.min(nextDouble() * total, Math.nextDown(total));
        int index = 0;
        for (double sum = weights[0]; sum <= target; sum += weights[index]) {
            index++;
        }
        return index;
    }

    /** Fills {@code out} as {@link #nextOpenDouble()} would, draw for draw. */
    public void fillUniform(double[] out) {
        fillUniform(out, out.length);
    }

    /** Fills the first {@code count} elements of {@code out} as {@link #nextOpenDouble()} would, draw for draw. */
    public void fillUniform(double[] out, int count) {
        for (int i = 0; i < count; i++) {
            out[i] = nextOpenDouble();
        }
    }

    /** Fills {@code out} as {@link #nextGaussian()} would, draw for draw. */
    public void fillGaussian(double[] out) {
        fillGaussian(out, out.length);
    }

    /** Fills the first {@code count} elements of {@code out} as {@link #nextGaussian()} would, draw for draw. */
    public void fillGaussian(double[] out, int count) {
        fillFromZiggurat(out, count, true);
    }

    /** Fills {@code out} as {@link #nextExponential()} would, draw for draw. */
    public void fillExponential(double[] out) {
        fillExponential(out, out.length);
    }

    /** Fills the first {@code count} elements of {@code out} as {@link #nextExponential()} would, draw for draw. */
    public void fillExponential(double[] out, int count) {
        fillFromZiggurat(out, count, false);
    }

    /** Fills {@code out} with gamma variates of rate 1, faster than {@link #nextGamma} but with other draws. */
    public void fillGamma(double[] out, double shape) {
        require(shape >= 0, "shape", shape, "at least 0");
        GammaVariates.fill(this, out, shape);
    }

    /** Repeats {@link #nextLong()} on locals, which stay in registers until a draw falls in an overhang. */
    private void fillFromZiggurat(double[] out, int count, boolean gaussian) {
        for (int i = 0; i < count; i++) {
            long a = s0;
            long b = s1;
            long c = s2;
            long d = s3;
            for (; i < count; i++) {
                long bits = scramble(a, d);
                double x = gaussian ? Ziggurat.gaussianPoint(bits) : Ziggurat.exponentialPoint(bits);
                if (gaussian ? !Ziggurat.isInsideGaussian(bits, x) : !Ziggurat.isInsideExponential(bits, x)) {
                    break;
                }
                out[i] = x;
                long shifted = b << 17;
                c ^= a;
                d ^= b;
                b ^= c;
                a ^= d;
                c ^= shifted;
                d = Long.rotateLeft(d, 45);
            }
            s0 = a;
            s1 = b;
            s2 = c;
            s3 = d;
            if (i < count) {
                out[i] = gaussian ? nextGaussian() : nextExponential();
            }
        }
    }

    private static void require(boolean valid, String name, double value, String rule) {
        if (!valid) {
            throw invalid(name, value, rule);
        }
    }

    private static IllegalArgumentException invalid(String name, double value, String rule) {
        return new IllegalArgumentException(name + " is " + value + ", but must be " + rule + ".");
    }
}
