package io.credence.plot;

import static io.credence.plot.Layer.BLACK;
import static io.credence.plot.Layer.BLUE;
import static io.credence.plot.Layer.GREY;
import static io.credence.plot.Layer.ORANGE;
import static io.credence.plot.Layer.RED;

import io.credence.abc.AbcPosterior;
import io.credence.distribution.Distribution;
import io.credence.internal.graph.Notation;
import io.credence.internal.result.posterior.Fit;
import io.credence.plot.Layer.Mark;
import io.credence.plot.Layer.Points;
import io.credence.plot.Panel.Placed;
import io.credence.posterior.Interval;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.PredictiveCheck;
import io.credence.posterior.Replicates;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pictures of draws. Densities leave out far tails, and long runs are thinned evenly. */
public final class Plots {
    private static final int MOST_IN_A_TRACE = 1000;
    private static final int MOST_SPECKS = 1500;
    private static final int MOST_REPLICATES = 30;
    private static final int MOST_IN_A_DENSITY = 20_000;
    private static final int MOST_PAIRED = 8;
    private static final int MOST_FOREST_ROWS = 400;

    private Plots() {}

    /** Each chain's draws in order. Chains that mix look like one band of noise. */
    public static Figure trace(Marginal marginal) {
        Curves.requireFinite(marginal);
        List<Points> chains = Arrays.stream(marginal.chains())
                .map(chain -> Curves.indexed(chain).thinned(MOST_IN_A_TRACE))
                .toList();
        return Figure.of(
                "Trace of " + marginal.name(), Panel.of("draw", marginal.name(), byChain(chains, Mark.HAIRLINE)));
    }

    /** Each chain's share of the ranks of all draws. Chains that agree are all level, at 1. */
    public static Figure rank(Marginal marginal) {
        return Figure.of(
                "Ranks of " + marginal.name(),
                Panel.of("rank among all draws", "density", byChain(Curves.ranks(marginal.chains(), 20), Mark.LINE)));
    }

    /** Each chain's autocorrelation, up to a lag of 40. */
    public static Figure autocorrelation(Marginal marginal) {
        List<Points> chains = Arrays.stream(marginal.chains())
                .map(chain -> Curves.autocorrelations(chain, 40))
                .toList();
        return Figure.of(
                "Autocorrelation of " + marginal.name(),
                Panel.of("lag", "autocorrelation", byChain(chains, Mark.LINE)));
    }

    private static List<Layer> byChain(List<Points> chains, Mark mark) {
        return IntStream.range(0, chains.size())
                .mapToObj(c -> chains.get(c).as(mark, c, chains.size() > 6 ? "" : "chain " + c))
                .toList();
    }

    /** A histogram with area 1. */
    public static Figure histogram(Marginal marginal) {
        return distribution(marginal, Curves.histogram(marginal, Curves.span(marginal)), null);
    }

    /** A histogram under the density that it should follow. */
    public static Figure histogram(Marginal marginal, Distribution exact) {
        return distribution(marginal, Curves.histogram(marginal, Curves.span(marginal)), exact);
    }

    /** A smoothed density; for whole numbers, a histogram. */
    public static Figure density(Marginal marginal) {
        return distribution(marginal, Curves.density(marginal), null);
    }

    /** A smoothed density under the one that it should follow. */
    public static Figure density(Marginal marginal, Distribution exact) {
        return distribution(marginal, Curves.density(marginal), exact);
    }

    private static Figure distribution(Marginal marginal, Points outline, @Nullable Distribution exact) {
        List<Layer> layers = new ArrayList<>(filled(outline, exact == null ? "" : "draws"));
        if (exact != null) {
            layers.add(Curves.exact(exact, Curves.span(marginal)).as(Mark.LINE, ORANGE, exact.toString()));
        }
        return Figure.of(marginal.name(), Panel.of(marginal.name(), "density", layers));
    }

    private static List<Layer> filled(Points outline, String label) {
        return List.of(outline.as(Mark.AREA, BLUE), outline.as(Mark.LINE, BLUE, label));
    }

    /** A distribution's density, shaded between two bounds that may be infinite, with that area in the title. */
    public static Figure area(Distribution distribution, double from, double to) {
        if (!(from <= to)) {
            throw new IllegalArgumentException(
                    "The area runs from " + from + " to " + to + ". Put the lower bound first.");
        }
        Interval shown = new Interval(distribution.quantile(0.001), distribution.quantile(0.999));
        Interval shaded = new Interval(Math.max(from, shown.lower()), Math.min(to, shown.upper()));
        List<Layer> layers =
                new ArrayList<>(List.of(Curves.exact(distribution, shown).as(Mark.LINE, BLUE)));
        if (shaded.width() >= 0) {
            layers.add(0, Curves.exact(distribution, shaded).as(Mark.AREA, BLUE));
        }
        double area = distribution.cdf(to) - distribution.cdf(Math.nextDown(from));
        String title = String.format(Locale.ROOT, "P(%s <= x <= %s) = %.5f", Notation.of(from), Notation.of(to), area);
        return Figure.of(title, Panel.of("x ~ " + distribution, "density", layers));
    }

    /** Two quantities of one run against each other, with the density of each at the side. */
    public static Figure joint(Marginal x, Marginal y) {
        Interval across = Curves.span(x);
        Interval up = Curves.span(y);
        Panel scatter = Panel.of(
                        x.name(),
                        y.name(),
                        List.of(paired(x, y).thinned(MOST_SPECKS).as(Mark.SPECKS, BLUE)))
                .spanning(across, up);
        Panel above = Panel.of("", "", filled(Curves.density(x), "")).spanning(across, null);
        Panel beside = Panel.of("", "", List.of(Curves.density(y).swapped().as(Mark.LINE, BLUE)))
                .spanning(null, up);
        return new Figure(
                y.name() + " against " + x.name(),
                640,
                620,
                List.of(
                        new Placed(above, 0, 0, 0.72, 0.26),
                        new Placed(scatter, 0, 0.26, 0.72, 0.74),
                        new Placed(beside, 0.72, 0.26, 0.28, 0.74)));
    }

    private static Points paired(Marginal x, Marginal y) {
        Points points = new Points(x.draws(), y.draws());
        if (points.x().length != points.y().length) {
            throw new IllegalArgumentException(x.name() + " has " + points.x().length + " draws and " + y.name()
                    + " has " + points.y().length + ". Take both from one posterior.");
        }
        return points;
    }

    /** The contours that hold 50%, 80% and 95% of a log density of (x, y), under the first chain's first moves. */
    public static Figure contours(DoubleBinaryOperator logDensity, Marginal x, Marginal y, int moves) {
        paired(x, y);
        double[] xs = x.chains()[0];
        double[] ys = y.chains()[0];
        return contours(
                logDensity,
                x,
                y,
                IntStream.rangeClosed(0, Math.min(moves, xs.length - 1))
                        .mapToObj(i -> new double[] {xs[i], ys[i]})
                        .toList());
    }

    /** The same contours under any path of points (x, y), such as a Gibbs sampler's corners. */
    public static Figure contours(DoubleBinaryOperator logDensity, Marginal x, Marginal y, List<double[]> path) {
        Points visited = new Points(
                path.stream().mapToDouble(point -> point[0]).toArray(),
                path.stream().mapToDouble(point -> point[1]).toArray());
        Interval across = Curves.span(x);
        Interval up = Curves.span(y);
        List<Layer> layers = List.of(
                Contours.of(logDensity, across, up, 0.5, 0.8, 0.95)
                        .as(Mark.LINE, GREY, "50%, 80% and 95% of the density"),
                visited.as(Mark.HAIRLINE, BLUE, "path"),
                visited.as(Mark.SPECKS, BLUE),
                visited.where(i -> i == 0).as(Mark.DOTS, ORANGE, "start"));
        return Figure.of(
                        "The chain's path", Panel.of(x.name(), y.name(), layers).spanning(across, up))
                .sized(520, 540);
    }

    /** Each of up to 8 quantities against each other, with the draws whose trajectories diverged in red. */
    public static Figure pairs(Posterior posterior, String... names) {
        int count = names.length;
        if (count < 2 || count > MOST_PAIRED) {
            throw new IllegalArgumentException(
                    "Pairs were asked of " + count + " quantities. Name from 2 to " + MOST_PAIRED + ".");
        }
        boolean[] divergent = posterior.divergent();
        List<Placed> panels = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            for (int column = 0; column <= row; column++) {
                Marginal x = posterior.get(names[column]);
                Points points = paired(x, posterior.get(names[row]));
                List<Layer> layers = row == column
                        ? filled(Curves.density(x), "")
                        : List.of(
                                points.thinned(2 * MOST_SPECKS / count).as(Mark.SPECKS, BLUE),
                                points.where(i -> divergent[i]).thinned(200).as(Mark.DOTS, RED));
                Panel panel = Panel.of(row == count - 1 ? names[column] : "", column == 0 ? names[row] : "", layers)
                        .spanning(Curves.span(x), row == column ? null : Curves.span(posterior.get(names[row])));
                panels.add(new Placed(panel, (double) column / count, (double) row / count, 1.0 / count, 1.0 / count));
            }
        }
        int diverged = Fit.of(posterior).history().divergent().cardinality();
        return new Figure(
                diverged == 0 ? "Pairs; no draw diverged" : "Pairs; " + diverged + " draws diverged (red)",
                240 * count,
                210 * count,
                panels);
    }

    /** A row for each of up to 400 quantities, with its median and its 50% and 90% intervals. */
    public static Figure forest(List<Marginal> marginals) {
        int rows = marginals.size();
        if (rows == 0 || rows > MOST_FOREST_ROWS) {
            throw new IllegalArgumentException(
                    "A forest was asked of " + rows + " quantities. Give it from 1 to " + MOST_FOREST_ROWS + ".");
        }
        Panel panel = Panel.of("", "", new Spreads(marginals.stream()).rows());
        return Figure.ofRows(
                "Intervals",
                panel.withRows(marginals.stream().map(Marginal::name).toList()));
    }

    /** The medians and the 50% and 90% intervals of some quantities against x. Those at the same x are pooled. */
    public static Figure ribbon(double[] x, List<Marginal> y) {
        return Figure.of("", Panel.of("", "", Ribbon.of(x, y, Ribbon.MOST_PLACES)));
    }

    /** The same against dates. */
    public static Figure ribbon(LocalDate[] dates, List<Marginal> y) {
        double[] days = Arrays.stream(dates).mapToDouble(LocalDate::toEpochDay).toArray();
        return Figure.of(
                "", Panel.of("", "", Ribbon.of(days, y, Ribbon.MOST_PLACES)).dated(true));
    }

    /**
     * What a recipe's fit predicts for its rows against a column of numbers or dates, with any outcomes that they have.
     */
    public static Figure ribbon(Posterior fit, String data, String column) {
        return new RowPictures(fit, data).ribbon(column);
    }

    /** What a recipe's fit expects, on average over its rows, as one predictor is set to each of its values. */
    public static Figure effect(Posterior fit, String data, String predictor) {
        return new RowPictures(fit, data).effect(predictor);
    }

    /** What a recipe's fit expects of each group's own rows, beside their observed mean. */
    public static Figure groups(Posterior fit, String data, String column) {
        return new RowPictures(fit, data).groups(column);
    }

    /** The density of the real data among those of some data sets that the model made. */
    public static Figure replicated(Replicates replicates) {
        double[] observed = replicates.observed();
        if (observed.length < 2) {
            throw new IllegalArgumentException(replicates.name() + " has " + observed.length
                    + " observed values, which have no density. Show their predictions instead.");
        }
        int count = Math.min(MOST_REPLICATES, replicates.size());
        List<double[]> sets = Stream.concat(
                        IntStream.range(0, count)
                                .mapToObj(k -> replicates.get((int) ((long) k * replicates.size() / count))),
                        Stream.of(observed))
                .map(values -> Curves.indexed(values).thinned(MOST_IN_A_DENSITY).y())
                .toList();
        List<Points> curves = Curves.densitiesLikeTheLast(sets);
        List<Layer> layers = IntStream.rangeClosed(0, count)
                .mapToObj(k -> k == count
                        ? curves.get(k).as(Mark.LINE, BLACK, "observed")
                        : curves.get(k).as(Mark.HAIRLINE, Layer.SKY, k == 0 ? "replicated" : ""))
                .toList();
        return Figure.of(
                "Replicated and observed " + replicates.name(), Panel.of(replicates.name(), "density", layers));
    }

    /** A statistic over replicated data sets, and its value in the real one. */
    public static Figure check(PredictiveCheck check) {
        Points replicated = Curves.histogram(check.replicated(), Curves.span(check.replicated()));
        double top = Arrays.stream(replicated.y()).max().orElseThrow();
        List<Layer> layers = new ArrayList<>(filled(replicated, "replicated"));
        layers.add(new Points(new double[] {check.observed(), check.observed()}, new double[] {0, top})
                .as(Mark.BAR, ORANGE, "observed"));
        return Figure.of(
                String.format(Locale.ROOT, "Predictive check; tail probability %.3f", check.tailProbability()),
                Panel.of(check.name(), "density", layers));
    }

    /** One quantity's density under each of several ABC runs, labelled by their thresholds. */
    public static Figure thresholds(String name, List<AbcPosterior> runs) {
        List<Layer> layers = IntStream.range(0, runs.size())
                .mapToObj(i -> Curves.density(runs.get(i).get(name))
                        .as(Mark.LINE, i, labelOf(runs.get(i).threshold())))
                .toList();
        return Figure.of(name + " as the threshold falls", Panel.of(name, "density", layers));
    }

    private static String labelOf(double threshold) {
        return Double.isFinite(threshold)
                ? "threshold " + Notation.of(new BigDecimal(threshold, new MathContext(3)).doubleValue())
                : "no threshold";
    }
}
