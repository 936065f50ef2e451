package io.credence.generated.analysis;

import io.credence.generated.analysis.Term.Copies;
import io.credence.generated.soak.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/** Splines, Gaussian processes and areas. */
record SmoothTerms(Dice dice, Survey survey, double unit) {
    /** The share of a process's variance that each point has to itself. */
    private static final double NUGGET = 1e-6;

    /** The first element is the slope. */
    Term spline() {
        int knots = dice.pick(4, 8, 20);
        boolean byKind = knots < 20 && dice.chance(0.3);
        NaturalSpline spline = new NaturalSpline(survey.column(Row::z), knots);
        return new Term(
                "s(z" + (knots == 20 ? "" : ", k = " + knots) + (byKind ? ", by = kind)" : ")"),
                List.of(Scale.sd(byKind ? "sd_s(z):kind" : "sd_s(z)", Extent::reach, unit * dice.between(0.05, 1.5))),
                byKind ? Copies.by(survey, Row::kind) : Copies.ONE,
                row -> spline.at(row.z()),
                (sd, extent) -> Term.symmetric(
                        spline.size(), (i, j) -> i != j ? 0 : Math.pow(i == 0 ? extent.reach() : sd[0], 2)),
                byKind ? Map.of() : Map.of("slope_s(z)", 0));
    }

    Term process() {
        int axes = dice.pick(1, 1, 2);
        String kernel = dice.pick("se", "se", "matern12", "matern32", "matern52");
        DoubleUnaryOperator correlation = correlation(kernel);
        int[] sites = survey.all().mapToInt(Row::site).distinct().sorted().toArray();
        Function<Integer, double[]> point = i -> Arrays.copyOf(survey.sites[sites[i]], axes);
        var distances = Term.symmetric(sites.length, (i, j) -> MathArrays.distance(point.apply(i), point.apply(j)));
        double side = IntStream.range(0, axes)
                .mapToObj(axis -> survey.column(row -> survey.sites[row.site()][axis]))
                .mapToDouble(column -> StatUtils.max(column) - StatUtils.min(column))
                .max()
                .orElseThrow();
        String start = axes == 1 ? "gp(east, " : "gp(east, north, ";
        return new Term(
                start + "kernel = " + kernel + ")",
                List.of(
                        Scale.sd("sd_" + start + kernel + ")", Extent::spread, unit * dice.between(0.1, 1.5)),
                        Scale.logNormal("length_" + start + kernel + ")", side / 4, 1, side * dice.between(0.05, 1))),
                Copies.ONE,
                row -> Term.only(Arrays.binarySearch(sites, row.site()), sites.length),
                (scales, extent) -> Term.symmetric(
                        sites.length,
                        (i, j) -> scales[0]
                                * scales[0]
                                * (i == j ? 1 + NUGGET : correlation.applyAsDouble(distances.get(i, j) / scales[1]))),
                Map.of());
    }

    private static DoubleUnaryOperator correlation(String kernel) {
        return switch (kernel) {
            case "se" -> r -> Math.exp(-r * r / 2);
            case "matern12" -> r -> Math.exp(-r);
            case "matern32" -> r -> (1 + Math.sqrt(3) * r) * Math.exp(-Math.sqrt(3) * r);
            default -> r -> (1 + Math.sqrt(5) * r + 5 * r * r / 3) * Math.exp(-Math.sqrt(5) * r);
        };
    }

    Term areas(Borders borders) {
        var smooth = borders.intrinsicCovariance();
        return new Term(
                "spatial(area)",
                List.of(
                        Scale.sd("sd_spatial(area)", Extent::spread, unit * dice.between(0.1, 1.5)),
                        Scale.bounded("share_spatial(area)", 0, 1, dice.pick(0.05, 0.5, 0.95))),
                Copies.ONE,
                row -> Term.only(row.area(), survey.areas),
                (scales, extent) -> Term.symmetric(
                        survey.areas,
                        (i, j) ->
                                scales[0] * scales[0] * (scales[1] * smooth.get(i, j) + (i == j ? 1 - scales[1] : 0))),
                Map.of());
    }
}
