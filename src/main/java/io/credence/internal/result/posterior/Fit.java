package io.credence.internal.result.posterior;

import io.credence.internal.language.access.Facade;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.recipe.Application;
import io.credence.internal.result.recipe.FittedRecipe;
import io.credence.internal.result.recipe.Streams;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What a posterior is made of: a model, its stored draws, and how they were made. */
public final class Fit {
    public static final Facade<Posterior, Fit> FACADE = new Facade<>(Posterior.class);

    private final Model model;
    private final Draws draws;
    private final long seed;
    private final History history;
    private final Provenance provenance;
    private final Optional<FittedRecipe> recipe;
    private final Supplier<Map<String, Trace>> named = Lazy.of(this::tracesByName);
    private final Supplier<Map<Trace, String>> names = Lazy.of(this::firstNames);

    private Fit(Model model, Draws draws, long seed, History history, Provenance provenance) {
        this.model = model;
        this.draws = draws;
        this.seed = seed;
        this.history = history;
        this.provenance = provenance;
        this.recipe = provenance instanceof Provenance.Carried carried
                ? Optional.of(carried.rows().fit())
                : provenance instanceof Provenance.Served served
                        ? Optional.of(served.recipe())
                        : FittedRecipe.of(model, draws, seed);
    }

    public static Fit of(Posterior posterior) {
        return FACADE.unwrap(posterior);
    }

    public static Posterior posterior(Model model, Draws draws, long seed) {
        return posterior(model, draws, seed, History.UNKNOWN);
    }

    public static Posterior posterior(Model model, Draws draws, long seed, History history) {
        return posterior(model, draws, seed, history, Provenance.Sampled.POSTERIOR);
    }

    public static Posterior posterior(Model model, Draws draws, long seed, History history, Provenance provenance) {
        return FACADE.wrap(new Fit(model, draws, seed, history, provenance));
    }

    public Model model() {
        return model;
    }

    public Draws draws() {
        return draws;
    }

    public long seed() {
        return seed;
    }

    public History history() {
        return history;
    }

    public Provenance provenance() {
        return provenance;
    }

    /** What it takes to predict other rows. */
    public FittedRecipe recipe() {
        return recipe.orElseThrow(() -> new IllegalArgumentException(
                "This model was not made by a recipe, so it cannot be declared for other rows."
                        + " Write it as a Recipe, and fit recipe.model(table)."));
    }

    /** Refuses a fit that has no rows of its own to answer for. */
    public Fit withRows() {
        if (provenance instanceof Provenance.Served) {
            throw new IllegalArgumentException("This fit was loaded with its recipe alone, so it has no rows. Give it"
                    + " some first: fit.on(table).");
        }
        return this;
    }

    /** Refuses a fit whose rows have outcomes that cannot be scored or compared, or that has no rows. */
    public Fit withOutcomes() {
        if (provenance instanceof Provenance.Carried carried) {
            carried.rows().requirePossibleOutcomes();
        }
        return withRows();
    }

    /** The recipe on this fit's rows. */
    public Application rows() {
        return provenance instanceof Provenance.Carried carried
                ? carried.rows()
                : withRows().recipe().onFitted(model);
    }

    /** The random streams for predictions of this fit's rows. */
    public Streams streams() {
        return provenance instanceof Provenance.Carried carried ? carried.rows().streams() : Streams.of(seed);
    }

    /** Each element's trace by name, in the order declared. */
    public Map<String, Trace> named() {
        return named.get();
    }

    private Map<String, Trace> tracesByName() {
        Map<String, Trace> traces = new LinkedHashMap<>();
        for (Quantity quantity : draws.quantities()) {
            for (int i = 0; i < quantity.traces().size(); i++) {
                traces.put(quantity.elementName(i), quantity.traces().get(i));
            }
        }
        return traces;
    }

    /** The first name of a trace, if it is a stored one. */
    public Optional<String> nameOf(Trace trace) {
        return Optional.ofNullable(names.get().get(trace));
    }

    private Map<Trace, String> firstNames() {
        Map<Trace, String> first = new IdentityHashMap<>();
        named().forEach((name, trace) -> first.putIfAbsent(trace, name));
        return first;
    }

    /** The header and the first rows of the summary table, as text. */
    public List<List<String>> table(int mostRows) {
        return SummaryTable.cells(named().entrySet().stream().limit(mostRows).toList());
    }
}
