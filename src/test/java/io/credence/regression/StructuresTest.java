package io.credence.regression;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.testing.PosteriorAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.io.PosteriorFile;
import io.credence.mcmc.Mcmc;
import io.credence.plot.Report;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.stat.StatUtils;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With its scales pinned, each term is a Gaussian process, and the kriging equations give its predictions. */
class StructuresTest {
    private static final int[] TIMES = {7, 0, 1, 2, 2, 5, 6, 11, 9};
    private static final double[] Y = {2.1, 0.3, -0.2, 0.9, 1.3, 1.0, 2.4, 3.9, 2.2};
    private static final Table SERIES = Table.empty().with("t", TIMES).with("y", Y);

    /** In a gap, at a fitted time, and after and before them all. */
    private static final int[] WANTED = {4, 11, 15, 12, -3};

    private static final double NOISE = 0.5;

    private static Distribution pinned(double value) {
        return uniform(value, value + 1e-9);
    }

    private static Regression regression(String term) {
        return Regression.normal("y ~ " + term).prior("b", normal(0, 2)).prior("sigma", pinned(NOISE));
    }

    private static Posterior fit(Regression regression, Table data) {
        return Mcmc.auto().seed(1).effectiveDraws(4000).sample(regression.model(data));
    }

    /** The intercept adds 4 to every covariance. */
    private static void assertKriged(
            List<Marginal> found, int[] known, int[] wanted, ToDoubleBiFunction<Integer, Integer> kernel) {
        RealMatrix covariance =
                MatrixUtils.createRealIdentityMatrix(known.length).scalarMultiply(NOISE * NOISE);
        for (int i = 0; i < known.length; i++) {
            for (int j = 0; j < known.length; j++) {
                covariance.addToEntry(i, j, 4 + kernel.applyAsDouble(known[i], known[j]));
            }
        }
        for (int k = 0; k < wanted.length; k++) {
            int at = wanted[k];
            RealVector cross = new ArrayRealVector(Arrays.stream(known)
                    .mapToDouble(one -> 4 + kernel.applyAsDouble(one, at))
                    .toArray());
            RealVector weights = new LUDecomposition(covariance).getSolver().solve(cross);
            double variance = 4 + kernel.applyAsDouble(at, at) - weights.dotProduct(cross);
            assertThat(found.get(k)).follows(normal(weights.dotProduct(new ArrayRealVector(Y)), Math.sqrt(variance)));
        }
    }

    private static void assertKriged(Regression regression, ToDoubleBiFunction<Integer, Integer> kernel) {
        assertKriged(fit(regression, SERIES).on(Table.empty().with("t", WANTED)).expected("y"), TIMES, WANTED, kernel);
    }

    /** The steps that two walks from 0, forward or back, have in common. */
    private static int shared(int s, int t) {
        return s * t > 0 ? Math.min(Math.abs(s), Math.abs(t)) : 0;
    }

    @Test
    void aLevel() {
        assertKriged(regression("level(t)").prior("sd_level(t)", pinned(0.6)), (s, t) -> 0.36 * (1 + shared(s, t)));
    }

    @Test
    void aTrend() {
        double pace = 2.5 * Math.sqrt(StatUtils.variance(Y) / 12);
        IntFunction<IntStream> slopes = t -> t > 0 ? IntStream.rangeClosed(1, t) : IntStream.rangeClosed(t + 1, 0);
        assertKriged(
                regression("trend(t)").prior("sd_trend(t)", pinned(0.3)).prior("sd_slope_trend(t)", pinned(0.2)),
                (s, t) -> 0.09 * (1 + shared(s, t))
                        + Math.signum(s * t)
                                * slopes.apply(s)
                                        .mapToDouble(i -> slopes.apply(t)
                                                .mapToDouble(j -> pace * pace + 0.04 * shared(i, j))
                                                .sum())
                                        .sum());
    }

    @Test
    void anAutoregression() {
        assertKriged(
                regression("ar(t)").prior("sd_ar(t)", pinned(0.6)).prior("phi_ar(t)", pinned(0.8)),
                (s, t) -> Math.pow(0.8, Math.abs(s - t)));
    }

    @Test
    void aSeasonOfAnyPeriod() {
        assertKriged(
                regression("season(t, 5.5)").prior("sd_season(t, 5.5)", pinned(1)),
                (s, t) -> Math.cos(2 * Math.PI * (s - t) / 5.5) + Math.cos(4 * Math.PI * (s - t) / 5.5) / 4);
    }

    /** A time is 100 times its group, and its step. The third group is new. */
    @Test
    void anAutoregressionForEachGroup() {
        int[] groups = {0, 0, 1, 0, 1, 1, 0, 1, 0};
        int[] wantedGroups = {1, 0, 1, 2, 0};
        Posterior fit = fit(
                regression("ar(t, by = g)").prior("sd_ar(t):g", pinned(0.6)).prior("phi_ar(t):g", pinned(0.8)),
                SERIES.with("g", groups));
        assertKriged(
                fit.on(Table.empty().with("t", WANTED).with("g", wantedGroups)).expected("y"),
                IntStream.range(0, TIMES.length)
                        .map(i -> 100 * groups[i] + TIMES[i])
                        .toArray(),
                IntStream.range(0, WANTED.length)
                        .map(i -> 100 * wantedGroups[i] + WANTED[i])
                        .toArray(),
                (s, t) -> Math.abs(s - t) > 50 ? 0 : Math.pow(0.8, Math.abs(s - t)));
    }

    /** It has a start with the reach as its sd, and a step for each time from the first that was fitted. */
    @Test
    void aNewGroupsLevelStartsAtTheFirstFittedTime() {
        Posterior fit = fit(
                regression("level(t, by = g)").prior("b", pinned(0)).prior("sd_level(t):g", pinned(2)),
                SERIES.with("g", new int[9]));
        int[] times = {-30, 0, 5};
        List<Marginal> found = fit.on(Table.empty().with("t", times).with("g", new int[] {1, 1, 1}))
                .expected("y");
        double ofStart = 2.5 * 2.5 * StatUtils.variance(Y);
        for (int k = 0; k < times.length; k++) {
            assertThat(found.get(k)).follows(normal(0, Math.sqrt(ofStart + 4 * Math.abs(times[k]))));
        }
    }

    @Test
    void aTrendForEachGroupGoesOnFromItsOwnEnd() {
        Table two = SERIES.with("g", new int[9])
                .append(SERIES.with("y", Arrays.stream(Y).map(y -> -y).toArray())
                        .with("g", IntStream.generate(() -> 1).limit(9).toArray()));
        List<Marginal> next = Mcmc.auto()
                .seed(1)
                .sample(Regression.normal("y ~ trend(t, by = g)").model(two))
                .on(Table.empty().with("t", new int[] {13, 13}).with("g", new int[] {0, 1}))
                .expected("y");
        Assertions.assertThat(next.get(0).quantile(0.5)).isGreaterThan(3.5);
        Assertions.assertThat(next.get(1).quantile(0.5)).isLessThan(-3.5);
    }

    /** A ring with a tail, a pair, an island that has rows, and one that is new. Area 4 has no row. */
    @Test
    void areas() {
        int[] from = {0, 1, 2, 3, 3, 1, 5};
        int[] to = {1, 2, 3, 0, 4, 0, 6};
        int[] known = {0, 1, 2, 3, 3, 5, 6, 7, 7};
        int[] wanted = {0, 4, 6, 7, 8};
        RealMatrix laplacian = MatrixUtils.createRealMatrix(9, 9);
        for (int k : new int[] {0, 1, 2, 3, 4, 6}) {
            RealVector border = new ArrayRealVector(9);
            border.setEntry(from[k], 1);
            border.setEntry(to[k], -1);
            laplacian = laplacian.add(border.outerProduct(border));
        }
        RealMatrix smooth =
                new SingularValueDecomposition(laplacian).getSolver().getInverse();
        double ring = Math.exp(IntStream.range(0, 5)
                .mapToDouble(i -> Math.log(smooth.getEntry(i, i)))
                .average()
                .orElseThrow());
        Regression regression = regression("spatial(area)")
                .neighbours(from, to)
                .prior("sd_spatial(area)", pinned(1))
                .prior("share_spatial(area)", pinned(0.7));
        assertKriged(
                fit(regression, SERIES.with("area", known))
                        .on(Table.empty().with("area", wanted))
                        .expected("y"),
                known,
                wanted,
                (a, b) -> 0.7 * smooth.getEntry(a, b) / (a < 5 ? ring : 0.25) + (!a.equals(b) ? 0 : a < 7 ? 0.3 : 1));
    }

    @Test
    void theStepOfDatesIsLearntAndPrinted() {
        Map<String, IntFunction<LocalDate>> calendars = Map.of(
                "day", t -> LocalDate.of(2024, 2, 25).plusDays(t),
                "week", t -> LocalDate.of(2024, 2, 25).plusWeeks(t),
                "month", t -> LocalDate.of(2023, 12, 31).plusMonths(t),
                "year", t -> LocalDate.of(2000, 7, 1).plusYears(t));
        calendars.forEach((step, date) -> {
            Function<int[], Table> dated = times ->
                    Table.empty().with("t", Arrays.stream(times).mapToObj(date).toArray(LocalDate[]::new));
            Posterior fit = fit(
                    regression("level(t)").prior("sd_level(t)", pinned(0.6)),
                    dated.apply(TIMES).with("y", Y));
            Assertions.assertThat(fit.model().toString()).contains("each " + step);
            Assertions.assertThat(fit.get("level(t)[" + date.apply(3) + "]").sd())
                    .isPositive();
            assertKriged(fit.on(dated.apply(WANTED)).expected("y"), TIMES, WANTED, (s, t) -> 0.36 * (1 + shared(s, t)));
        });
    }

    @Test
    void aSavedFitForecastsAndReports(@TempDir Path folder) throws IOException {
        Regression level = regression("level(t) + season(t, 2)")
                .prior("sd_level(t)", pinned(0.6))
                .prior("sd_season(t, 2)", pinned(1));
        Posterior fit = fit(level, SERIES);
        PosteriorFile.save(fit, folder.resolve("fit"));
        assertKriged(
                PosteriorFile.load(folder.resolve("fit"), level)
                        .on(Table.empty().with("t", WANTED))
                        .expected("y"),
                TIMES,
                WANTED,
                (s, t) -> 0.36 * (1 + shared(s, t)) + Math.cos(Math.PI * (s - t)));
        Report.of(fit).save(folder.resolve("report.html"));
        Assertions.assertThat(folder.resolve("report.html")).isNotEmptyFile();
    }

    @Test
    void badTimesAndMapsAreRefused() {
        Regression level = Regression.normal("y ~ level(t)");
        Table two = SERIES.rows(0, 2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> level.model(two.with("t", new double[] {1, 2.5})))
                .withMessageContaining("2.5, but times are");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> level.model(two.with("t", new double[] {1, 1.7e9})))
                .withMessageContaining("longer steps");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> level.model(two.with("t", new int[] {3, 3})))
                .withMessageContaining("two different times");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal("y ~ season(t, 1)"))
                .withMessageContaining("at least 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal("y ~ s(t, by = z)").model(SERIES.with("z", Y)))
                .withMessageContaining("holds fractions");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Regression.normal("y ~ spatial(t)").model(two))
                .withMessageContaining("neighbours(from, to)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> level.neighbours(new int[] {1}, new int[] {1}))
                .withMessageContaining("its own neighbour");
        LocalDate monday = LocalDate.of(2024, 1, 1);
        Posterior weekly = fit(
                level,
                SERIES.with(
                        "t", Arrays.stream(TIMES).mapToObj(monday::plusWeeks).toArray(LocalDate[]::new)));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> weekly.on(Table.empty().with("t", new LocalDate[] {monday.plusDays(100)})))
                .withMessageContaining("whole number of weeks");
    }
}
