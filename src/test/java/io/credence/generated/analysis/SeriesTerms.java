package io.credence.generated.analysis;

import io.credence.generated.analysis.Term.Copies;
import io.credence.generated.soak.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Terms in time, each by its covariance between the times that some row has. Short ones may be by kind or by shop. */
final class SeriesTerms {
    private static final int MOST_ELEMENTS = 70;

    private final Dice dice;
    private final double unit;
    private final int[] times;
    private final int length;
    private final String by;
    private final Copies copies;

    SeriesTerms(Dice dice, Survey survey, double unit) {
        this.dice = dice;
        this.unit = unit;
        this.times = survey.all().mapToInt(Row::step).distinct().sorted().toArray();
        this.length = survey.lastStep() + 1;
        boolean byShop = (survey.shops + 1) * times.length <= MOST_ELEMENTS;
        boolean grouped = Survey.KINDS * times.length <= MOST_ELEMENTS && dice.chance(0.4);
        this.by = !grouped ? "" : byShop ? "shop" : "kind";
        this.copies = !grouped ? Copies.ONE : Copies.by(survey, byShop ? Row::shop : Row::kind);
    }

    private String text(String start) {
        return start + (by.isEmpty() ? ")" : ", by = " + by + ")");
    }

    private String name(String start) {
        return start + (by.isEmpty() ? ")" : "):" + by);
    }

    private Scale sd(String start, double most) {
        return Scale.sd(name("sd_" + start), Extent::spread, unit * dice.between(0.03, most));
    }

    private Term overTimes(String start, List<Scale> scales, Term.Covariance covariance) {
        return new Term(
                text(start),
                scales,
                copies,
                row -> Term.only(Arrays.binarySearch(times, row.step()), times.length),
                covariance,
                Map.of());
    }

    /** The steps that two walks from 0, forward or back, have in common. */
    private static int shared(int s, int t) {
        return s * t > 0 ? Math.min(Math.abs(s), Math.abs(t)) : 0;
    }

    private double walk(int i, int j, double sd, Extent extent) {
        double start = by.isEmpty() ? sd : extent.reach();
        return start * start + sd * sd * shared(times[i], times[j]);
    }

    Term level() {
        return overTimes(
                "level(t",
                List.of(sd("level(t", 0.5)),
                (sd, extent) -> Term.symmetric(times.length, (i, j) -> walk(i, j, sd[0], extent)));
    }

    Term trend() {
        ToDoubleFunction<Extent> pace = extent -> extent.reach() / Math.sqrt(length);
        var ofSlopes = Term.symmetric(times.length, (i, j) -> slopesTo(times[i])
                .flatMap(s -> slopesTo(times[j]).map(t -> shared(s, t)))
                .sum());
        return overTimes(
                "trend(t",
                List.of(sd("trend(t", 0.3), Scale.sd(name("sd_slope_trend(t"), pace, unit * dice.between(0.002, 0.05))),
                (sd, extent) -> {
                    double first = Math.pow(pace.applyAsDouble(extent), 2);
                    return Term.symmetric(
                            times.length,
                            (i, j) -> walk(i, j, sd[0], extent)
                                    + first * times[i] * times[j]
                                    + sd[1] * sd[1] * ofSlopes.get(i, j));
                });
    }

    /** The steps whose slopes lie between 0 and this one. */
    private static IntStream slopesTo(int t) {
        return t > 0 ? IntStream.rangeClosed(1, t) : IntStream.rangeClosed(t + 1, 0);
    }

    Term autoregression() {
        return overTimes(
                "ar(t",
                List.of(sd("ar(t", 1), Scale.bounded(name("phi_ar(t"), -1, 1, dice.pick(-0.6, 0.1, 0.6, 0.95))),
                (scales, extent) -> {
                    double[] byLag = Dice.rows(
                            times[times.length - 1] - times[0] + 1,
                            lag -> scales[0] * scales[0] * Math.pow(scales[1], lag) / (1 - scales[1] * scales[1]));
                    return Term.symmetric(times.length, (i, j) -> byLag[times[i] - times[j]]);
                });
    }

    /** Its elements weigh the cosine and sine of each harmonic. */
    Term season() {
        String period = dice.pick("2", "4", "5.5", "7", "12");
        double steps = Double.parseDouble(period);
        int waves = 2 * (int) (steps / 2);
        return new Term(
                text("season(t, " + period),
                List.of(sd("season(t, " + period, 1)),
                copies,
                row -> Dice.rows(waves, k -> {
                    int harmonic = k / 2 + 1;
                    return Math.cos(2 * Math.PI * harmonic * row.step() / steps - k % 2 * Math.PI / 2) / harmonic;
                }),
                (sd, extent) -> Term.symmetric(waves, (i, j) -> i == j ? sd[0] * sd[0] : 0),
                Map.of());
    }
}
