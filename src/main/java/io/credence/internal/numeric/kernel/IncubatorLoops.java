package io.credence.internal.numeric.kernel;

import static io.credence.internal.numeric.kernel.Exponentials.HIGHEST;
import static io.credence.internal.numeric.kernel.Exponentials.INVERSE_LOG_TWO;
import static io.credence.internal.numeric.kernel.Exponentials.LOG_TWO_HIGH;
import static io.credence.internal.numeric.kernel.Exponentials.LOG_TWO_LOW;
import static io.credence.internal.numeric.kernel.Exponentials.LOWEST;
import static io.credence.internal.numeric.kernel.Exponentials.ROUNDER;
import static io.credence.internal.numeric.kernel.Logarithms.BIAS;
import static io.credence.internal.numeric.kernel.Logarithms.ONE_BITS;
import static io.credence.internal.numeric.kernel.Logarithms.SQRT_HALF_BITS;
import static io.credence.internal.numeric.kernel.Logarithms.WHOLE;
import static io.credence.internal.numeric.kernel.Logarithms.WHOLE_BITS;
import static io.credence.internal.numeric.kernel.Logistics.compound;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.OR;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The only class that names the Vector API, and is loaded only where that is present. No method passes a vector to
 * another of ours: one that the JIT failed to inline would allocate it.
 */
final class IncubatorLoops implements VectorLoops {
    /** Four lanes match the plain sums' order. One width serves all: JDK 17 compiles a mix of two badly. */
    private static final VectorSpecies<Double> FOUR = DoubleVector.SPECIES_256;

    private static final VectorSpecies<Long> BITS = LongVector.SPECIES_256;

    @Override
    public long finishExp(double[] x, long sign, double[] out, int n) {
        LongVector outside = LongVector.zero(BITS);
        for (int i = 0; i < n; i += 4) {
            DoubleVector v = DoubleVector.fromArray(FOUR, x, i)
                    .reinterpretAsLongs()
                    .or(sign)
                    .reinterpretAsDoubles();
            LongVector rounded = v.mul(INVERSE_LOG_TWO).add(ROUNDER).reinterpretAsLongs();
            outside = outside.or(
                    rounded.sub(LOWEST).or(LongVector.broadcast(BITS, HIGHEST).sub(rounded)));
            DoubleVector power = rounded.lanewise(LSHL, 52).reinterpretAsDoubles();
            DoubleVector.fromArray(FOUR, out, i).add(1).mul(power).intoArray(out, i);
        }
        return outside.reduceLanes(OR);
    }

    @Override
    public void startLog(double shift, double[] x, double[] out, int n) {
        for (int i = 0; i < n; i += 4) {
            DoubleVector v = DoubleVector.fromArray(FOUR, x, i);
            LongVector exponent =
                    v.add(shift).reinterpretAsLongs().sub(SQRT_HALF_BITS).and(-(1L << 52));
            DoubleVector inversePower =
                    LongVector.broadcast(BITS, ONE_BITS).sub(exponent).reinterpretAsDoubles();
            v.mul(inversePower)
                    .sub(DoubleVector.broadcast(FOUR, 1).sub(inversePower.mul(shift)))
                    .intoArray(out, i);
        }
    }

    @Override
    public long finishLog(double shift, double[] x, double[] out, int n) {
        LongVector outside = LongVector.zero(BITS);
        for (int i = 0; i < n; i += 4) {
            LongVector bits = DoubleVector.fromArray(FOUR, x, i).add(shift).reinterpretAsLongs();
            LongVector exponent = bits.add((BIAS << 52) - SQRT_HALF_BITS).lanewise(LSHR, 52);
            outside = outside.or(exponent);
            DoubleVector minusK = DoubleVector.broadcast(FOUR, WHOLE + BIAS)
                    .sub(exponent.add(WHOLE_BITS).reinterpretAsDoubles());
            DoubleVector.fromArray(FOUR, out, i)
                    .sub(minusK.mul(LOG_TWO_HIGH + LOG_TWO_LOW))
                    .intoArray(out, i);
        }
        return outside.reduceLanes(OR);
    }

    @Override
    public double sumOfSoftplus(double[] x, double[] decay, int from, int to) {
        int grouped = to - (to - from) % 16;
        DoubleVector positives = DoubleVector.zero(FOUR);
        DoubleVector growth = DoubleVector.zero(FOUR);
        for (int i = from; i < grouped; i += 16) {
            DoubleVector first = DoubleVector.fromArray(FOUR, x, i)
                    .max(0)
                    .add(DoubleVector.fromArray(FOUR, x, i + 4).max(0));
            DoubleVector second = DoubleVector.fromArray(FOUR, x, i + 8)
                    .max(0)
                    .add(DoubleVector.fromArray(FOUR, x, i + 12).max(0));
            positives = positives.add(first.add(second));
            DoubleVector b = DoubleVector.fromArray(FOUR, decay, i + 4);
            DoubleVector d = DoubleVector.fromArray(FOUR, decay, i + 12);
            DoubleVector ab =
                    DoubleVector.fromArray(FOUR, decay, i).mul(b.add(1)).add(b);
            DoubleVector cd =
                    DoubleVector.fromArray(FOUR, decay, i + 8).mul(d.add(1)).add(d);
            DoubleVector all = ab.mul(cd.add(1)).add(cd);
            growth = growth.mul(all.add(1)).add(all);
        }
        return Logistics.withRest(
                positives.lane(0) + positives.lane(1) + positives.lane(2) + positives.lane(3),
                compound(compound(compound(growth.lane(0), growth.lane(1)), growth.lane(2)), growth.lane(3)),
                x,
                decay,
                grouped,
                to);
    }

    @Override
    public double dot(double[] a, double[] b, int count) {
        int grouped = FOUR.loopBound(count);
        DoubleVector s = DoubleVector.zero(FOUR);
        for (int i = 0; i < grouped; i += 4) {
            s = s.add(DoubleVector.fromArray(FOUR, a, i).mul(DoubleVector.fromArray(FOUR, b, i)));
        }
        double first = s.lane(0);
        double second = s.lane(1);
        double others = s.lane(2) + s.lane(3);
        for (int i = grouped; i < count; i++) {
            first += a[i] * b[i];
        }
        return (first + second) + others;
    }

    @Override
    public void addFourDots(double[] a, double[][] columns, int first, int n, double[] out) {
        double[] c0 = columns[first];
        double[] c1 = columns[first + 1];
        double[] c2 = columns[first + 2];
        double[] c3 = columns[first + 3];
        DoubleVector s0 = DoubleVector.zero(FOUR);
        DoubleVector s1 = s0;
        DoubleVector s2 = s0;
        DoubleVector s3 = s0;
        for (int i = 0; i < n; i += 4) {
            DoubleVector v = DoubleVector.fromArray(FOUR, a, i);
            s0 = s0.add(v.mul(DoubleVector.fromArray(FOUR, c0, i)));
            s1 = s1.add(v.mul(DoubleVector.fromArray(FOUR, c1, i)));
            s2 = s2.add(v.mul(DoubleVector.fromArray(FOUR, c2, i)));
            s3 = s3.add(v.mul(DoubleVector.fromArray(FOUR, c3, i)));
        }
        out[first] = out[first] + s0.lane(0) + s0.lane(1) + s0.lane(2) + s0.lane(3);
        out[first + 1] = out[first + 1] + s1.lane(0) + s1.lane(1) + s1.lane(2) + s1.lane(3);
        out[first + 2] = out[first + 2] + s2.lane(0) + s2.lane(1) + s2.lane(2) + s2.lane(3);
        out[first + 3] = out[first + 3] + s3.lane(0) + s3.lane(1) + s3.lane(2) + s3.lane(3);
    }
}
