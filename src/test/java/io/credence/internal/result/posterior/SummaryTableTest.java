package io.credence.internal.result.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.credence.internal.result.diagnostics.Chains;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.posterior.Marginal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTableTest {
    private static final Marginal NORMAL = Marginal.of(Chains.ofNormal(x -> x));

    @ParameterizedTest
    @CsvSource({"0, 1", "1e9, 1", "1e-9, 1e-10", "1, 1e-9", "-1e20, 1e12", "0, 1e-200", "5000, 1000"})
    void quantilesAreShownToAHundredthOfTheSd(double mean, double sd) {
        Marginal marginal = Marginal.of(Chains.ofNormal(x -> mean + sd * x));
        String[] cells = cells(marginal);
        assertThat(Stream.of(cells).limit(5).mapToDouble(Double::parseDouble).toArray())
                .containsExactly(
                        new double[] {
                            marginal.mean(),
                            marginal.sd(),
                            marginal.quantile(0.05),
                            marginal.quantile(0.5),
                            marginal.quantile(0.95)
                        },
                        within(sd / 100));
    }

    @Test
    void aHeavyTailDoesNotBlurTheQuantiles() {
        Marginal marginal = Marginal.of(Chains.ofNormal(x -> Math.exp(8 * x)));
        String[] cells = cells(marginal);
        assertThat(Double.parseDouble(cells[2])).isCloseTo(marginal.quantile(0.05), withinPercentage(1));
        assertThat(Double.parseDouble(cells[3])).isCloseTo(marginal.quantile(0.5), withinPercentage(1));
    }

    @Test
    void constantsCountsAndUndefinedDrawsPrintPlainly() {
        assertThat(cells(Marginal.of(Chains.ofNormal(x -> 3))))
                .containsExactly("3", "0", "3", "3", "3", "0", "4000", "4000", "1.000");
        assertThat(cells(Marginal.of(Chains.ofNormal(x -> Math.rint(x))))).containsSequence("-2", "0", "2");
        assertThat(cells(Marginals.of("", Trace.of(Chains.ofNormal(Math::log)))))
                .containsOnly("NaN");
    }

    @Test
    void columnsLineUpWhateverTheNames() {
        List<String> lines = format(List.of("mu", "two\nlines"));
        assertThat(lines)
                .hasSize(3)
                .allMatch(line -> line.length() == lines.get(0).length());
        assertThat(lines.get(0).trim().split(" {2,}"))
                .containsExactly("mean", "sd", "5%", "50%", "95%", "mcse", "ess", "tail ess", "R-hat");
    }

    @Test
    void aLongVectorDoesNotHideWhatFollowsIt() {
        Stream<String> vector = IntStream.range(0, 10_000).mapToObj(i -> "theta[" + i + "]");
        List<String> lines = format(Stream.concat(vector, Stream.of("sigma")).toList());
        assertThat(lines).hasSize(8).element(6).isEqualTo("... 9995 more of theta");
        assertThat(lines.get(7)).startsWith("sigma");
    }

    @Test
    void manyScalarsAreCounted() {
        List<String> lines =
                format(IntStream.range(0, 80).mapToObj(i -> "x" + i).toList());
        assertThat(lines).hasSize(52).last().isEqualTo("... 30 more");
    }

    @ParameterizedTest
    @ValueSource(strings = {"de-DE", "ar-EG", "tr-TR"})
    void theDefaultLocaleChangesNothing(String tag) {
        String expected = NORMAL.toString();
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            assertThat(NORMAL).hasToString(expected);
        } finally {
            Locale.setDefault(original);
        }
    }

    private static List<String> format(List<String> names) {
        return SummaryTable.format(names, Collections.nCopies(names.size(), Trace.of(NORMAL.chains())))
                .lines()
                .toList();
    }

    private static String[] cells(Marginal marginal) {
        return marginal.toString().lines().toList().get(1).trim().split(" +");
    }
}
