package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Lesson;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.Topic;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Digests;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.Origin;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.model.Model;
import io.credence.model.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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
            return onRowsThatStandAlone(table, streams);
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

    /** Outcomes that do not go with their rows, as after a change of the trials, bar only what reads them. */
    private Application onRowsThatStandAlone(Columns table, Streams streams) {
        Positions positions = new Positions.Fresh(survey());
        Model model;
        try {
            model = modelOf(table);
        } catch (IllegalArgumentException fault) {
            Columns bare = withoutOutcomes(table);
            Model unobserved = modelOf(bare);
            // Among several data, one may be imputed, and then its values do bear on the others.
            if (unobserved.dataNames().size() > 1) {
                throw fault;
            }
            return new Application(this, bare, unobserved, positions, streams, fault);
        }
        return new Application(this, table, model, positions, streams);
    }

    private Columns withoutOutcomes(Columns table) {
        List<String> outcomes = new ArrayList<>(lessons.columns(Topic.OUTCOMES));
        outcomes.removeAll(lessons.columns(Topic.PREDICTORS));
        return new Columns(
                table.size(),
                table.all().stream()
                        .map(column -> outcomes.contains(column.name()) ? table.gaps(column.name()) : column)
                        .toList());
    }

    /** This fit, in which the labels and times that are new in a table have been drawn, once and for all. */
    FittedRecipe extendedTo(Columns table, Streams streams) {
        Model model = modelOf(table);
        Declarations declared = Declarations.of(model);
        Draws further = Carrier.carry(model, this, new Positions.Fresh(survey()), streams);
        Set<String> labelled = declared.priors().stream()
                .filter(prior -> !declared.fillsGaps(prior) && !survey().isPerRow(prior.name()))
                .map(Prior::name)
                .collect(Collectors.toSet());
        List<Quantity> quantities = draws.quantities().stream()
                .map(own ->
                        labelled.contains(own.name()) ? further.find(own.name()).orElseThrow() : own)
                .toList();
        return new FittedRecipe(recipe, lessons, examples, draws.alongside(quantities), seed, survey);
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
