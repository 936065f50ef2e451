package io.credence.generated.analysis;

import static io.credence.distribution.Distributions.exponential;
import static io.credence.distribution.Distributions.halfStudentT;
import static io.credence.distribution.Distributions.normal;

import io.credence.data.Table;
import io.credence.generated.soak.Dice;
import io.credence.model.Recipe;
import io.credence.random.Rng;
import io.credence.regression.Predictor;
import io.credence.regression.Regression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One seed's table and recipe, both as the library takes them and as plain Java defines them. */
final class Analysis {
    /** On a log or logit scale, simulated predictors stay this close to their centre. */
    private static final double WIDEST = 4;

    private static final int FEWEST_LARGE = 400;

    final Survey survey;
    final Family family;
    final LatentField field;

    /** Those of each term, and then the family's. */
    final List<Scale> scales = new ArrayList<>();

    /** The predictor that the outcomes were drawn from. */
    final double[] trueEta;

    final double[] y;
    final double[] sizes;
    final Extent extent;
    final Recipe recipe;

    private final Dice dice;
    private final List<Term> terms = new ArrayList<>();
    private final Borders borders;
    private final int termScales;
    private final List<String> remarks = new ArrayList<>();

    Analysis(long seed) {
        dice = new Dice(seed);

        survey = new Survey(dice, (int) (dice.chance(0.25) ? dice.between(FEWEST_LARGE, 2000) : dice.between(14, 150)));
        family = dice.chance(0.25) ? Family.NORMAL : dice.pick(Family.values());
        borders = new Borders(dice, survey.areas);
        double unit = family.isInUnitsOfY() ? dice.between(1e-4, 1e5) : dice.between(0.3, 1);
        chooseTerms(unit);
        field = new LatentField(terms, survey.fitted.get(0));
        terms.forEach(term -> scales.addAll(term.scales()));
        termScales = scales.size();
        scales.addAll(family.scales(dice, unit));

        Rng rng = Rng.of(seed);
        double[] truth = values(Dice.rows(scales.size(), k -> scales.get(k).truth()));
        trueEta = predictor(field.prior(truth, new Extent(0, unit / 8, false)).draw(rng), family.centre(dice, unit));
        sizes = survey.column(family::size);
        y = Dice.rows(sizes.length, i -> family.draw(trueEta[i], sizes[i], ofFamily(truth), rng));
        extent = family.extent(y, sizes);
        recipe =
                family == Family.NORMAL && !formula().contains("spatial") && dice.chance(0.3) ? byHand() : regression();
    }

    private void chooseTerms(double unit) {
        LinearTerms linear = new LinearTerms(dice, survey, unit);
        SeriesTerms series = new SeriesTerms(dice, survey, unit);
        SmoothTerms smooth = new SmoothTerms(dice, survey, unit);
        terms.add(linear.shared());
        boolean grouped = dice.chance(0.55);
        if (grouped) {
            terms.addAll(linear.groups());
        }
        List<Term> structures = new ArrayList<>(List.of(
                series.level(),
                series.trend(),
                series.autoregression(),
                series.season(),
                smooth.spline(),
                smooth.process(),
                smooth.areas(borders)));
        for (int left = dice.below(2) + (grouped ? 0 : 1); left > 0; left--) {
            terms.add(structures.remove(dice.below(structures.size())));
        }
    }

    private double[] predictor(double[] latent, double centre) {
        double[] moves = survey.column(row -> field.reading(row).of(latent));
        double widest = Arrays.stream(moves).map(Math::abs).max().orElseThrow();
        double shrink = family.isInUnitsOfY() ? 1 : Math.min(1, WIDEST / widest);
        return Dice.rows(moves.length, i -> centre + shrink * moves[i]);
    }

    private String formula() {
        return terms.stream().map(Term::text).filter(text -> !text.isEmpty()).collect(Collectors.joining(" + "));
    }

    /** Some sds get an exponential prior in place of their default. */
    private Regression regression() {
        Regression regression = family.regression(formula()).neighbours(borders.side(0), borders.side(1));
        for (int k = 0; k < scales.size(); k++) {
            Scale scale = scales.get(k);
            if (scale.name().startsWith("sd_") && dice.chance(0.15)) {
                double rate = Dice.brief(dice.between(0.1, 3) / Math.exp(scale.truth()));
                scales.set(k, Scale.gamma(scale.name(), 1, rate, Math.exp(scale.truth())));
                regression = regression.prior(scale.name(), exponential(rate));
                remarks.add(scale.name() + " ~ exponential(" + rate + ")");
            }
        }
        return regression;
    }

    private Recipe byHand() {
        remarks.add("as a Predictor in a recipe");
        Predictor mean = Predictor.of("~ " + formula()).around(extent.centre(), extent.spread());
        return (m, data) -> m.likelihood(
                "y",
                normal(mean.declare(m, data), m.prior("sigma", halfStudentT(3, extent.spread()))),
                data.outcome("y"));
    }

    /** Of the scales, at these coordinates. */
    double[] values(double[] coordinates) {
        return Dice.rows(coordinates.length, k -> scales.get(k).value().applyAsDouble(coordinates[k]));
    }

    double[] ofFamily(double[] values) {
        return Arrays.copyOfRange(values, termScales, values.length);
    }

    /** Only such tables can be dear enough for {@code Approximate} to approximate. */
    boolean isLarge() {
        return y.length >= FEWEST_LARGE;
    }

    Table table() {
        return rows(i -> true);
    }

    /** The table before its last times came in, and with them perhaps some groups. */
    Table earlierTable() {
        int last = survey.lastStep();
        return rows(i -> survey.fitted.get(i).step() < Math.max(2, 0.8 * last));
    }

    private Table rows(IntPredicate kept) {
        int[] rows = IntStream.range(0, y.length).filter(kept).toArray();
        return survey.table(Arrays.stream(rows).mapToObj(survey.fitted::get).toList())
                .with("y", Dice.rows(rows.length, k -> y[rows[k]]));
    }

    @Override
    public String toString() {
        return family + " y ~ " + formula() + ", on " + y.length + " rows " + remarks;
    }
}
