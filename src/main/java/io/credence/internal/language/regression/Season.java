package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Notation;
import io.credence.internal.language.formula.Arguments;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Literal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A pattern that repeats after so many steps: a sum of harmonics, whose weights share an unknown sd. Harmonic j is
 * divided by j, which favours smooth patterns.
 *
 * @param by groups, each with a pattern of its own
 */
public record Season(
        Syntax time, double period, int harmonics, @Nullable Syntax by) implements PredictorTerm {
    /** These give any pattern over a week or twelve months, and follow a yearly one to within some weeks. */
    public static final int HARMONICS = 10;

    private static final int MOST_HARMONICS = 200;

    public Season {
        if (!(period >= 2 && Double.isFinite(period))) {
            throw time.refusal("The period is " + period + ", but it counts steps, and must be at least 2.");
        }
    }

    static Season of(Call call) {
        Arguments arguments =
                Arguments.of(call, "season(t, 7), season(t, 365.25, k = 20) or season(t, 7, by = group)", 2, "k", "by");
        Syntax period = arguments.positional().get(1);
        if (!(period instanceof Literal number)) {
            throw period.refusal("Expected the period as a number, but found " + period.text() + ".");
        }
        int harmonics = arguments
                .option("k")
                .map(k -> Arguments.wholeNumber(k, 1, MOST_HARMONICS))
                .orElse(HARMONICS);
        return new Season(
                arguments.positional().get(0),
                number.value(),
                harmonics,
                arguments.option("by").orElse(null));
    }

    @Override
    public Vec declare(Site site) {
        String column = time.column();
        Timeline timeline = time.place().blaming(() -> Timeline.of(site.data(), column));
        long[] steps = time.place().blaming(() -> timeline.steps(site.data(), column));
        // At whole steps, faster waves repeat slower ones, and the sine of the fastest may be 0 throughout.
        int count = (int) Math.min(2.0 * harmonics, period % 2 == 0 ? period - 1 : 2 * Math.floor(period / 2));
        String name = "season(" + time.text() + ", " + Notation.of(period) + ")" + (by == null ? "" : ":" + by.text());
        time.place().blame(() -> site.requireRoom(name, count));
        double[] waves = new double[Math.multiplyExact(steps.length, count)];
        Arrays.setAll(waves, i -> wave(steps[i / count], i % count));
        Mat basis = site.matrix(
                count, site.named("waves(" + time.text() + ", " + Notation.of(period) + " " + timeline + "s)", waves));
        Real sd = time.place()
                .blaming(() ->
                        site.prior("sd_" + name, Site.scalePrior(site.extent().spread())));
        if (by == null) {
            return basis.dot(site.m().prior(site.name(name), normal(0, sd), count));
        }
        Levels groups = by.place().blaming(() -> site.data().levels(by.column()));
        return rowSums(basis.times(
                site.m().prior(site.name(name), normal(0, sd), groups, count).selectRows(groups)));
    }

    private double wave(long step, int index) {
        int harmonic = index / 2 + 1;
        double angle = 2 * Math.PI * harmonic * ((double) step % period) / period;
        return (index % 2 == 0 ? StrictMath.cos(angle) : StrictMath.sin(angle)) / harmonic;
    }
}
