package io.credence.internal.numeric.kernel;

import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CrossingTest {
    private static final int BINS = 64;

    /** The set bits are the bins, one unit wide, over which the function rises. Between them it is flat, or NaN. */
    @Property(tries = 2_000)
    void gapsOfEitherKindAreCrossed(
            @ForAll long bits,
            @ForAll @IntRange(max = BINS - 1) int bin,
            @ForAll @DoubleRange(min = 0.01, max = 0.99) double inBin,
            @ForAll @IntRange(min = -100, max = 40) int start,
            @ForAll boolean undefined,
            @ForAll boolean bounded) {
        long filled = bits | 1L << bin;
        DoubleUnaryOperator mass = x -> {
            int at = (int) Math.floor(Math.max(0, Math.min(x - start, BINS - 1)));
            double before = Long.bitCount(filled & ((1L << at) - 1));
            if ((filled >>> at & 1) == 1) {
                return before + Math.max(0, Math.min(x - start - at, 1));
            }
            return undefined && x >= start && x < start + BINS ? NaN : before;
        };
        double root = start + bin + inBin;
        DoubleUnaryOperator rising = x -> mass.applyAsDouble(x) - mass.applyAsDouble(root);
        double found = bounded
                ? Crossing.first(rising, start, start + BINS, false)
                : Crossing.first(rising, NEGATIVE_INFINITY, POSITIVE_INFINITY, false);
        assertThat(found).isCloseTo(root, within(1e-12));
    }

    @Property
    void wholeNumbersAreFoundAmongUndefinedOnes(@ForAll @IntRange(min = -500, max = 500) int multiple) {
        DoubleUnaryOperator rising = x -> x % 7 == 0 ? x / 7 - multiple + 0.5 : NaN;
        assertThat(Crossing.first(rising, -4_000, 4_000, true)).isCloseTo(7.0 * multiple, within(0.0));
    }

    @Test
    void theStartOfAFlatStretchIsTheFirstCrossing() {
        assertThat(Crossing.first(x -> Math.min(x - 2, 0) + Math.max(x - 9, 0), 0, 10, false))
                .isEqualTo(2);
    }

    @Test
    void overflowAndUnderflowHideNoCrossing() {
        DoubleUnaryOperator rising = x -> Math.abs(x) < 0.5 || Math.abs(x) > 4 ? NaN : x;
        for (double root : new double[] {-3.9, -0.6, 0.6, 3.9}) {
            assertThat(Crossing.first(x -> rising.applyAsDouble(x) - root, NEGATIVE_INFINITY, POSITIVE_INFINITY, false))
                    .isEqualTo(root);
        }
    }

    @Test
    void aFunctionThatNeverCrossesEndsWhereItsValuesDo() {
        assertThat(Crossing.first(x -> -1, 0, 5, false)).isEqualTo(5);
        assertThat(Crossing.first(x -> x < 1e9 ? -1 : NaN, 0, POSITIVE_INFINITY, false))
                .isEqualTo(1e9);
        assertThat(Crossing.first(x -> NaN, 0, 5, false)).isNaN();
    }
}
