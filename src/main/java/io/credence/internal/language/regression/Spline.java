package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.rowSums;
import static io.credence.expr.Functions.vec;

import io.credence.distribution.Distribution;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.Arguments;
import io.credence.internal.language.formula.Covariate;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.model.Model;
import org.jspecify.annotations.Nullable;

/**
 * A penalised spline that sums to 0 over the fitted rows: a line, and curves whose weights share an unknown sd.
 *
 * @param by a category, each of whose labels has a curve of its own
 */
public record Spline(Syntax x, int knots, @Nullable Syntax by) implements PredictorTerm {
    /** The penalty sets the smoothness, so these need only be enough: they can follow about six waves. */
    private static final int KNOTS = 20;

    private static final int MOST_KNOTS = 200;

    static Spline of(Call call) {
        Arguments arguments =
                Arguments.of(call, "s(x), s(x, k = 30), s(x, by = category) or, for a surface, gp(x, y)", 1, "k", "by");
        int knots = arguments
                .option("k")
                .map(k -> Arguments.wholeNumber(k, SplineBasis.FEWEST_KNOTS, MOST_KNOTS))
                .orElse(KNOTS);
        return new Spline(
                arguments.positional().get(0), knots, arguments.option("by").orElse(null));
    }

    public static Spline of(String column) {
        return new Spline(Name.in("s", column), KNOTS, null);
    }

    @Override
    public Vec declare(Site site) {
        String name = "s(" + x.text() + ")" + (by == null ? "" : ":" + by.text());
        x.place().blame(() -> site.requireRoom(name, knots));
        double[] values = Covariate.numbers(x, site.data());
        SplineBasis basis = SplineBasis.unpacked(x.place()
                .blaming(() ->
                        site.learnt("the basis of " + knots + " knots", name, () -> SplineBasis.fittedTo(values, knots)
                                .packed())));
        int count = basis.curves().length;
        Vec line = vec(site.named("line(" + x.text() + ")", basis.line(values)));
        Mat curves = site.matrix(count, site.named("curves(" + x.text() + ")", basis.curvesAt(values)));

        Model.Builder m = site.m();
        Distribution slope = site.chosen("slope_" + name)
                .orElse(normal(0, Site.rounded(site.extent().reach())));
        Real sd = x.place()
                .blaming(() ->
                        site.prior("sd_" + name, Site.scalePrior(site.extent().reach())));
        if (by == null) {
            return line.times(m.prior(site.name("slope_" + name), slope))
                    .plus(curves.dot(m.prior(site.name(name), normal(0, sd), count)));
        }
        String column = by.column();
        Levels labels = by.place().blaming(() -> site.data().categories(column));
        if (labels.labels().stream().anyMatch(label -> label.matches("-?\\d*\\.\\d+"))) {
            throw by.refusal(column + " holds fractions, but by takes a category, and gives each label a curve."
                    + " For a coefficient that varies smoothly, multiply Terms.s by " + column + " in a recipe.");
        }
        Vec slopes = m.prior(site.name("slope_" + name), slope, labels);
        Mat weights = m.prior(site.name(name), normal(0, sd), labels, count);
        return line.times(slopes.at(labels)).plus(rowSums(curves.times(weights.selectRows(labels))));
    }
}
