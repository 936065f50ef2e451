package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Lesson;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Digests;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.Origin;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import io.credence.model.Recipe;
import java.util.Optional;
import java.util.function.Supplier;

/** All that it takes to predict other rows: a recipe, what it learnt, and the draws of its fit. */
public final class FittedRecipe {
    private static final String LEARNT_REMEDY = "Compute any statistic of the table, such as a mean to centre by, in"
            + " data.learnt, or use data.standardised.";

    private final Recipe recipe;
    private final Lessons lessons;
    private final Columns examples;
    private final Draws draws;
    private final long seed;
    private final Supplier<Survey> survey;

    FittedRecipe(Recipe recipe, Lessons lessons, Columns examples, Draws draws, long seed, Supplier<Survey> survey) {
        this.recipe = recipe;
        this.lessons = lessons;
        this.examples = examples;
        this.draws = draws;
        this.seed = seed;
        this.survey = survey;
    }

    /** Empty unless a recipe made the model. The recipe is surveyed when that is first needed. */
    public static Optional<FittedRecipe> of(Model model, Draws draws, long seed) {
        return Declarations.of(model)
                .origin()
                .map(origin -> new FittedRecipe(
                        origin.recipe(),
                        origin.lessons(),
                        origin.table(),
                        draws,
                        seed,
                        Lazy.of(() -> Surveyor.survey(model, origin, draws))));
    }

    Lessons lessons() {
        return lessons;
    }

    /** A column of the fitted table or, once the fit has been saved, its extremes and quartiles. */
    Column examples(String name) {
        Column column = examples.get(name);
        Lesson labels = lessons.byKey().get(Topic.LABELS.of(column.name()));
        return labels == null ? column : column.takingAsLabels(labels.texts());
    }

    Draws draws() {
        return draws;
    }

    Survey survey() {
        return survey.get();
    }

    /** The fit on other rows. Throws where the recipe would get them wrong. */
    public Application on(Columns given) {
        Columns table = lessons.conform(given);
        // Outcomes play no part, so a prediction is the same with them and without.
        Streams streams = new Streams(seed, Digests.of(table, lessons.columns(Topic.PREDICTORS), table.size()), 0);
        if (survey().tie().isEmpty()) {
            return new Application(this, table, modelOf(table), new Positions.Fresh(survey()), streams);
        }
        if (!survey().isContinuedBy(table, lessons)) {
            throw tied(" If rows read earlier ones, through a lag or a scan, give the fitted rows first, outcomes and"
                    + " all: fit.on(fitted.append(later)).");
        }
        Model model = modelOf(table);
        Continuation.firstChanged(modelOf(table.rows(0, survey().rows())), model, draws)
                .ifPresent(name -> {
                    throw new IllegalArgumentException("The further rows change the distribution of " + name + " in the"
                            + " fitted rows, so the fit does not hold for this table. " + LEARNT_REMEDY);
                });
        return new Application(this, table, model, new Positions.Continued(), streams);
    }

    /** The fit on its own rows, which keep any values of their own. */
    public Application onFitted(Model model) {
        Columns table = Declarations.of(model).origin().orElseThrow().table();
        return new Application(this, lessons.conform(table), model, new Positions.Continued(), Streams.of(seed));
    }

    IllegalArgumentException tied(String furtherRemedy) {
        return new IllegalArgumentException("The recipe would get other rows wrong, because what it makes of a row"
                + " depends on the rest of its table: " + survey().tie() + ". " + LEARNT_REMEDY + furtherRemedy);
    }

    Model modelOf(Columns table) {
        return modelOf(table, lessons.closing(survey().closed()));
    }

    Model modelOf(Columns table, Lessons recalled) {
        return Origin.recall(recipe, table, recalled);
    }
}
