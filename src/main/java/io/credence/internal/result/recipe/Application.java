package io.credence.internal.result.recipe;

import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;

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

    Columns table() {
        return table;
    }

    /** The number of rows at the start that are the fitted ones: all of those, or none. */
    public int fittedRows() {
        return fit.survey().isContinuedBy(table, fit.lessons()) ? fit.survey().rows() : 0;
    }

    /** Whether these are just the rows that were fitted. */
    public boolean isOfFittedRows() {
        return table.size() == fittedRows();
    }

    /** The same, but the fitted rows keep any values of their own, so that their draws are of the posterior. */
    public Draws posteriorDraws() {
        return Carrier.carry(model, fit, new Positions.Continued(), streams);
    }

    /** The draws, with whatever is new drawn once more. */
    Draws redrawn(int round) {
        return Carrier.carry(model, fit, positions, streams.inRound(round));
    }

    /** The same rows with another column, and the same draws of whatever is new. */
    Application with(Column column) {
        if (!fit.survey().tie().isEmpty()) {
            throw fit.tied("");
        }
        Columns changed = table.with(column);
        return new Application(fit, changed, fit.modelOf(changed), positions, streams);
    }
}
