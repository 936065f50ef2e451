package io.credence.posterior;

import io.credence.data.Table;
import io.credence.internal.language.data.RowGroup;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Analyser;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One recipe, fitted separately to each group of a table's rows. A group that fails gives its reason, and stops no
 * other. A group's draws depend on the seed, its key and its own rows, in whatever order they come. Immutable: each
 * setting returns a new one.
 */
public final class GroupFits {
    private final Recipe recipe;
    private final Sampler engine;
    private final List<String> keys;
    private List<String> order = List.of();
    private Function<Posterior, List<Marginal>> quantities =
            fit -> fit.names().stream().map(fit::get).toList();
    private long seed;
    private int threads = Runtime.getRuntime().availableProcessors();

    private GroupFits(Recipe recipe, Sampler engine, List<String> keys) {
        this.recipe = recipe;
        this.engine = engine;
        this.keys = keys;
    }

    /** A fit for each value of a column, or each combination of several. The engine's seed and threads are not used. */
    public static GroupFits of(Recipe recipe, Sampler engine, String key, String... furtherKeys) {
        return new GroupFits(
                recipe,
                engine.threads(1),
                Stream.concat(Stream.of(key), Stream.of(furtherKeys)).toList());
    }

    private GroupFits with(Consumer<GroupFits> change) {
        GroupFits changed = new GroupFits(recipe, engine, keys);
        changed.order = order;
        changed.quantities = quantities;
        changed.seed = seed;
        changed.threads = threads;
        change.accept(changed);
        return changed;
    }

    /** The columns that make the key. */
    public List<String> keys() {
        return keys;
    }

    /**
     * Hands each group's rows to the recipe sorted by these columns, as a series needs. Otherwise, and in ties, they
     * are sorted by all columns from left to right. A group fails if its model depends on an order that was not given.
     */
    public GroupFits orderedBy(String... columns) {
        return with(changed -> changed.order = List.of(columns));
    }

    /** Makes {@link #summaries} report these of each fit, in place of every parameter and tracked quantity. */
    public GroupFits reporting(Function<Posterior, List<Marginal>> chosen) {
        return with(changed -> changed.quantities = chosen);
    }

    /** The seed from which, with its key, each group's own is made. By default it is 0. */
    public GroupFits seed(long shared) {
        return with(changed -> changed.seed = shared);
    }

    /** Fits at most this many groups at once; by default, one on every core. */
    public GroupFits threads(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("threads is " + count + ", but must be at least 1.");
        }
        return with(changed -> changed.threads = count);
    }

    /**
     * A row for each quantity of each group, sorted by key: the key's columns, those of {@link MarginalSummary}, and
     * {@code failure}. A group that fails has one row, with its reason there and gaps for the rest.
     */
    public Table summaries(Table rows) {
        Columns table = checked(rows);
        Columns labels = new Columns(table.size(), keys.stream().map(table::get).toList());
        requireRoom(labels, true);
        List<RowGroup> groups = RowGroup.split(table, keys);
        List<List<GroupAnswer>> answers = answer(groups, group -> quantities.apply(fit(group)), group -> 1);
        int[] subjects = IntStream.range(0, groups.size())
                .flatMap(g ->
                        answers.get(g).stream().mapToInt(answer -> groups.get(g).rows()[0]))
                .toArray();
        return GroupAnswer.table(
                labels.select(subjects), answers.stream().flatMap(List::stream).toList(), true);
    }

    /**
     * The new rows as they are, each with the summary of its {@linkplain Posterior#predict(String) predicted} outcome
     * or, in {@code failure}, the reason that its group has none. Only the groups that have new rows are fitted.
     *
     * @param outcome the name of the recipe's data
     */
    public Table predictions(Table rows, Table newRows, String outcome) {
        Columns table = checked(newRows);
        requireRoom(table, false);
        Map<List<String>, RowGroup> known =
                RowGroup.split(checked(rows), keys).stream().collect(Collectors.toMap(RowGroup::key, group -> group));
        List<RowGroup> groups = RowGroup.split(table, keys).stream()
                .map(group -> group.sorted(order))
                .toList();
        List<List<GroupAnswer>> answers =
                answer(groups, group -> predict(known.get(group.key()), group, outcome), group -> group.rows().length);
        GroupAnswer[] byRow = new GroupAnswer[table.size()];
        for (int g = 0; g < groups.size(); g++) {
            int[] own = groups.get(g).rows();
            for (int i = 0; i < own.length; i++) {
                byRow[own[i]] = answers.get(g).get(i);
            }
        }
        return GroupAnswer.table(table, List.of(byRow), false);
    }

    private Columns checked(Table rows) {
        Columns table = View.columnsOf(rows);
        order.forEach(table::get);
        return table;
    }

    /** A clash of names is found before any work is done. */
    private static void requireRoom(Columns subjects, boolean named) {
        GroupAnswer.table(subjects.rows(0, 0), List.of(), named);
    }

    private Posterior fit(RowGroup group) {
        if (group.key().contains("")) {
            throw new IllegalArgumentException("The key " + keys + " has a gap. Fill it in, or remove these rows.");
        }
        Model model = recipe.model(group.sorted(order).asTable());
        Posterior fit =
                engine.seed(Rng.of(seed, group.digest()).nextLong() >>> 1).sample(model);
        if (order.isEmpty() && Exchangeability.isBroken(fit)) {
            throw new IllegalArgumentException("The model depends on the order of the rows, which groups do not keep."
                    + " Name the columns that give it, as in orderedBy(\"date\").");
        }
        return fit;
    }

    private List<Marginal> predict(@Nullable RowGroup known, RowGroup wanted, String outcome) {
        if (known == null) {
            throw new IllegalArgumentException("The group " + wanted.key() + " has no rows to be fitted to. To predict"
                    + " a new group, fit one model to all, with an effect for each.");
        }
        List<Marginal> predicted = fit(known).on(wanted.asTable()).predict(outcome);
        if (predicted.size() != wanted.rows().length) {
            throw new IllegalArgumentException(outcome + " has " + predicted.size() + " elements for "
                    + wanted.rows().length + " rows. Name data with one for each row.");
        }
        return predicted;
    }

    /** Each fit is dropped as soon as it is summarised, so memory does not grow with the draws of all groups. */
    private List<List<GroupAnswer>> answer(
            List<RowGroup> groups, Function<RowGroup, List<Marginal>> question, ToIntFunction<RowGroup> rowsIfFailed) {
        List<List<GroupAnswer>> answers = new ArrayList<>(Collections.nCopies(groups.size(), List.of()));
        try (Workers workers = new Workers(threads)) {
            workers.forEach(groups.size(), Analyser::new, (analyser, g) -> {
                try {
                    answers.set(
                            g,
                            question.apply(groups.get(g)).stream()
                                    .map(marginal -> GroupAnswer.of(marginal.summary(analyser)))
                                    .toList());
                } catch (CancellationException cancelled) {
                    throw cancelled;
                } catch (RuntimeException thrown) {
                    answers.set(g, Collections.nCopies(rowsIfFailed.applyAsInt(groups.get(g)), GroupAnswer.of(thrown)));
                }
            });
        }
        return answers;
    }
}
