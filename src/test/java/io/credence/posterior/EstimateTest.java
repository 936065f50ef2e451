package io.credence.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void anIntervalSpansTheNormalQuantiles() {
        Interval interval = new Estimate(10, 2).interval(0.95);
        assertThat(interval.lower()).isCloseTo(10 - 2 * 1.959964, within(1e-6));
        assertThat(interval).hasToString("[6.08, 13.92]");
        assertThat(interval.contains(13.9)).isTrue();
        assertThat(interval.contains(14)).isFalse();
    }

    @Test
    void anUnseenEventIsBoundedWhereMissingItBecomesUnlikely() {
        Estimate unseen = Estimate.ofUnseenEvent(1_000);
        assertThat(unseen.value()).isZero();
        assertThat(Math.pow(1 - unseen.interval(0.95).upper(), 1_000)).isCloseTo(0.025, within(1e-9));
        assertThat(Estimate.ofEvent(1, 1_000).standardError()).isEqualTo(unseen.standardError());
    }

    @Test
    void aCommonEventHasTheBinomialError() {
        assertThat(Estimate.ofEvent(0.5, 100)).isEqualTo(new Estimate(0.5, 0.05));
    }

    @Test
    void printsTheDigitsThatItsErrorAllows() {
        assertThat(new Estimate(0.477253, 0.00049)).hasToString("0.47725 ± 0.00049");
        assertThat(new Estimate(3, 0)).hasToString("3 ± 0");
    }

    @Test
    void badInputIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> new Estimate(0, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.ofUnseenEvent(0));
        assertThatIllegalArgumentException().isThrownBy(() -> Estimate.ofEvent(2, 10));
    }
}
