package io.credence.internal.abc.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.numeric.kernel.Normals;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WideningTest {
    private static final int TRIALS = 2_000;

    /** Of a standard normal posterior, whose true errors are evenly spaced quantiles of this width. */
    private static Widening ofErrors(double width) {
        return Widening.from(1, power -> IntStream.range(0, TRIALS)
                .mapToDouble(i -> width * Normals.quantile((i + 0.5) / TRIALS))
                .mapToObj(error -> new double[] {Widening.miss(Normals.cdf(error * Math.sqrt(power)), 0)})
                .toArray(double[][]::new));
    }

    @Test
    void anHonestOrWidePosteriorIsLeftAlone() {
        assertThat(ofErrors(1).power()).isEqualTo(1);
        assertThat(ofErrors(0.5).power()).isEqualTo(1);
    }

    @Test
    void anOverconfidentOneIsWidenedToItsErrors() {
        Widening widening = ofErrors(2);
        assertThat(1 / Math.sqrt(widening.power())).isCloseTo(2, within(0.08));
        assertThat(widening.held()).isGreaterThan(0.885);
        assertThat(widening.fault()).isNull();
    }

    @Test
    void oneThatNoWideningSavesIsAFault() {
        assertThat(ofErrors(50).fault()).contains("cannot be trusted");
    }

    @Test
    void aChanceShortfallThatNoPowerChangesIsNone() {
        Widening widening = Widening.from(1, power -> IntStream.range(0, 200)
                .mapToObj(i -> new double[] {i < 28 ? 1 : 0})
                .toArray(double[][]::new));
        assertThat(widening.fault()).isNull();
        assertThat(widening.power()).isEqualTo(1);
    }

    @Test
    void aRankThatIsSpreadOverEverythingMissesOneTimeInTen() {
        assertThat(Widening.miss(0, 1)).isCloseTo(0.1, within(1e-12));
    }
}
