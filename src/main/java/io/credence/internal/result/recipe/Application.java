package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.expectation.Expectation;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well512a;

/** A fit on some rows: their model, and its draws. */
public final class Application {
    private final FittedRecipe fit;
    private final Columns table;
    private final Model model;
    private final Positions positions;
    private final Streams streams;
    private final Draws draws;

    Application(FittedRecipe fit, Columns table, Model model, Positions positions, Streams streams) {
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

    public PredictorColumn predictor(String name) {
        return PredictorColumn.of(fit, table, name);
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

    /**
     * The same rows with another column, and the same draws of whatever is new. They lose an outcome, which might no
     * longer be possible, as with fewer trials.
     */
    Application with(Column column, String outcome) {
        if (!fit.survey().tie().isEmpty()) {
            throw fit.tied("");
        }
        Columns changed = table.find(outcome)
                .map(Column::name)
                .filter(name -> !predictors().contains(name))
                .map(name -> table.with(table.gaps(name)))
                .orElse(table)
                .with(column);
        return new Application(fit, changed, fit.modelOf(changed), positions, streams);
    }
}
