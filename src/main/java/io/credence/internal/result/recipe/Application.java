package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.expectation.Expectation;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well512a;
import org.jspecify.annotations.Nullable;

/** A fit on some rows: their model, and its draws. */
public final class Application {
    private final FittedRecipe fit;
    private final Columns table;
    private final Model model;
    private final Positions positions;
    private final Streams streams;
    private final Draws draws;
    private final @Nullable IllegalArgumentException faultOfOutcomes;

    Application(FittedRecipe fit, Columns table, Model model, Positions positions, Streams streams) {
        this(fit, table, model, positions, streams, null);
    }

    /** @param faultOfOutcomes why the outcomes that came with these rows were left out, if they were */
    Application(
            FittedRecipe fit,
            Columns table,
            Model model,
            Positions positions,
            Streams streams,
            @Nullable IllegalArgumentException faultOfOutcomes) {
        for (Observation data : Declarations.of(model).ofKind(Observation.class)) {
            if (!(data instanceof Likelihood likelihood) || likelihood.logDensity() == null) {
                throw new IllegalArgumentException(data.name() + " has no log density, so nothing shows whether its"
                        + " rows stand alone. Give it a likelihood, or predict with extend.");
            }
        }
        this.fit = fit;
        this.table = table;
        this.model = model;
        this.positions = positions;
        this.streams = streams;
        this.faultOfOutcomes = faultOfOutcomes;
        this.draws = Carrier.carry(model, fit, positions, streams);
    }

    public FittedRecipe fit() {
        return fit;
    }

    public Model model() {
        return model;
    }

    public Draws draws() {
        return draws;
    }

    public Streams streams() {
        return streams;
    }

    public Columns table() {
        return table;
    }

    /** Refuses rows whose outcomes the model cannot have given, and so cannot score. */
    public void requirePossibleOutcomes() {
        if (faultOfOutcomes != null) {
            throw new IllegalArgumentException(faultOfOutcomes.getMessage(), faultOfOutcomes);
        }
    }

    /** The fitted rows with their own values, if this table starts with all of them. */
    Optional<Application> fittedPart() {
        return Optional.of(table)
                .filter(all -> fit.survey().isContinuedBy(all, fit.lessons()))
                .map(all -> all.rows(0, fit.survey().rows()))
                .map(rows -> new Application(fit, rows, fit.modelOf(rows), new Positions.Continued(), streams));
    }

    /** Some of these rows, picked at random and kept in order. Rows that read each other all stay. */
    public Application atMost(int rows) {
        if (table.size() <= rows || !fit.survey().tie().isEmpty()) {
            return this;
        }
        int[] picked = new RandomDataGenerator(new Well512a(1)).nextPermutation(table.size(), rows);
        Arrays.sort(picked);
        return fit.on(table.select(picked));
    }

    public List<String> predictors() {
        return fit.lessons().columns(Topic.PREDICTORS);
    }

    /** A predictor of some data. Among several data, another's column may be one, as when it is imputed. */
    public PredictorColumn predictor(String name, String data) {
        Optional<String> own = table.find(data).map(Column::name);
        Stream<String> others = fit.lessons().columns(Topic.OUTCOMES).stream()
                .filter(column -> model.dataNames().size() > 1 && !own.equals(Optional.of(column)));
        return PredictorColumn.of(
                fit,
                table,
                name,
                Stream.concat(predictors().stream(), others).distinct().toList());
    }

    /** Refuses data that do not have one value for each row. */
    public Expectation expectationOfEach(String data) {
        Expectation expected = Expectation.of(model, data, draws);
        if (expected.rows() != table.size() || table.size() == 0) {
            throw new IllegalArgumentException(data + " has " + expected.rows() + " values and the table "
                    + table.size() + " rows, but this takes some rows, and one value for each.");
        }
        return expected;
    }

    /** The draws, with whatever is new drawn once more. */
    Draws redrawn(int round) {
        return Carrier.carry(model, fit, positions, streams.inRound(round));
    }

    /** The same rows with another column, and the same draws of whatever is new. */
    Application with(Column column, String outcome) {
        return applied(fit, changed(column, outcome));
    }

    /** The same with each of two columns. Where they take a series beyond the fit, both follow one path of it. */
    List<Application> withEach(Column first, Column second, String outcome) {
        Columns one = changed(first, outcome);
        Columns other = changed(second, outcome);
        boolean hasSeries = Declarations.of(model).priors().stream()
                .anyMatch(prior -> prior.law().family() instanceof Extensible);
        FittedRecipe shared = hasSeries ? fit.extendedTo(one.followedBy(other), streams) : fit;
        return List.of(applied(shared, one), applied(shared, other));
    }

    private Application applied(FittedRecipe source, Columns rows) {
        return new Application(source, rows, source.modelOf(rows), positions, streams);
    }

    /** The rows lose an outcome, which might no longer be possible, as with fewer trials. */
    private Columns changed(Column column, String outcome) {
        if (!fit.survey().tie().isEmpty()) {
            throw fit.tied("");
        }
        return table.find(outcome)
                .map(Column::name)
                .filter(name -> !predictors().contains(name))
                .map(name -> table.with(table.gaps(name)))
                .orElse(table)
                .with(column);
    }
}
