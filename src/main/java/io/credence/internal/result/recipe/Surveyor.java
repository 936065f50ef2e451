package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.groupsOf;

import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.language.data.column.Digests;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Origin;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.random.Well512a;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds out how a recipe treats its table, by running it on parts of the fitted one. A lambda cannot be read, but rows
 * stand alone just if the log densities of the parts add up to that of the whole. No statistic computed by hand, no lag
 * and no scan passes that test.
 */
final class Surveyor {
    /** So many rows show whether a further label changes the others. */
    private static final int ROWS_WITH_OTHER_LABELS = 64;

    private static final String NEW_LABEL = "(a new label)";

    private final Model model;
    private final Origin origin;
    private final Draws draws;
    private final Map<String, Expr> handles;
    private final int[] shuffled;
    private final Set<Survey.Axis> perRow = new LinkedHashSet<>();
    private final Set<String> unsettled = new LinkedHashSet<>();

    private Surveyor(Model model, Origin origin, Draws draws) {
        this.model = model;
        this.origin = origin;
        this.draws = draws;
        this.handles = model.quantities();
        this.shuffled = IntStream.range(0, origin.table().size()).toArray();
        MathArrays.shuffle(shuffled, new Well512a(1));
    }

    static Survey survey(Model model, Origin origin, Draws draws) {
        Surveyor surveyor = new Surveyor(model, origin, draws);
        String tie = surveyor.tie();
        Map<String, String> closed = new LinkedHashMap<>();
        if (tie.isEmpty()) {
            origin.lessons().groupings().forEach((grouping, labels) -> surveyor.whyClosed(grouping, labels)
                    .ifPresent(why -> closed.put(grouping, why)));
        }
        int rows = origin.table().size();
        long digest = Digests.of(origin.table(), origin.lessons().read(), rows);
        return new Survey(rows, digest, tie, surveyor.perRow, closed, surveyor.unsettled);
    }

    private String tie() {
        if (shuffled.length == 0 || origin.lessons().read().isEmpty()) {
            return "it read no cell of the fitted table";
        }
        Trial whole = Trial.ofFitted(model, draws);
        Map<String, List<Total>> totals = new LinkedHashMap<>();
        List<int[]> parts = Partition.of(origin.table(), origin.lessons().read(), shuffled);
        for (int[] rows : parts) {
            Trial part;
            try {
                part = trial(run(rows, origin.lessons()), rows);
            } catch (RuntimeException e) {
                return "on " + rows.length + " of the fitted rows it failed with " + said(e);
            }
            part.statements().forEach((name, statement) -> {
                if (!(statement instanceof Prior prior) || noteAxes(prior, part)) {
                    totals.computeIfAbsent(name, key -> new ArrayList<>()).add(part.total(name));
                } else if (!whole.statements().containsKey(name)) {
                    unsettled.add(name);
                } else if (Nodes.hasGroups(prior.value()) && !part.hasSamePrior(name, inRows(prior), whole)) {
                    unsettled.add(name);
                }
            });
        }
        return Stream.concat(whole.statements().keySet().stream(), totals.keySet().stream())
                .distinct()
                .filter(name -> totals.containsKey(name) || whole.statements().get(name) instanceof Likelihood)
                .filter(name -> !addsUp(totals.getOrDefault(name, List.of()), parts.size(), whole.total(name)))
                .map(name -> "the same rows give " + name + " another density in a part of the table than in the whole")
                .findFirst()
                .orElse("");
    }

    /** Or else is the same in every part, as a statement that reads nothing of the table is. */
    private boolean addsUp(List<Total> parts, int partsOfTable, Total whole) {
        return parts.stream()
                        .reduce(Total.ZERO, Total::plus)
                        .agreesWith(shuffled.length == 1 ? whole.plus(whole) : whole)
                || (parts.size() == partsOfTable && parts.stream().allMatch(whole::agreesWith));
    }

    /** Whether a parameter has values for each row. */
    private boolean noteAxes(Prior prior, Trial part) {
        Alignment alignment = part.alignmentOf(prior);
        if (handles.containsKey(prior.name()) && alignment.rows().alongRows()) {
            perRow.add(new Survey.Axis(prior.name(), 0));
        }
        if (alignment.columns().alongRows()) {
            perRow.add(new Survey.Axis(prior.name(), 1));
        }
        return alignment.alongRows();
    }

    /** The elements whose groups have rows here. What is known of the others may well be missing. */
    private static IntPredicate inRows(Prior prior) {
        IntPredicate rows = inRows(groupsOf(prior.value(), 0));
        IntPredicate columns = inRows(groupsOf(prior.value(), 1));
        int width = prior.node().shape().columns();
        return offset -> rows.test(offset / width) && columns.test(offset % width);
    }

    private static IntPredicate inRows(@Nullable Levels groups) {
        if (groups == null) {
            return index -> true;
        }
        BitSet used = new BitSet();
        Arrays.stream(groups.codes()).forEach(used::set);
        return used.isEmpty() ? index -> true : used::get;
    }

    /**
     * A grouping can take a new label if a further one changes nothing for the others. A recipe that looks its labels
     * up would fail on a made-up one, so it is given one fewer instead.
     */
    private Optional<String> whyClosed(String grouping, List<String> labels) {
        int second = Math.min(1, labels.size());
        List<String> more = new ArrayList<>(labels);
        more.add(second, NEW_LABEL);
        int[] some = Arrays.copyOf(shuffled, Math.min(ROWS_WITH_OTHER_LABELS, Math.max(1, shuffled.length - 1)));
        int[] rows = shuffled.length == 1 ? new int[2] : some;
        try {
            return changeWith(grouping, more, rows);
        } catch (RuntimeException e) {
            try {
                return IntStream.of(labels.size() - 1, labels.size() - 2)
                        .mapToObj(dropped -> labels.stream()
                                .filter(label -> !label.equals(labels.get(dropped)))
                                .toList())
                        .flatMap(fewer -> changeWith(grouping, fewer, Arrays.copyOf(rows, 1)).stream())
                        .findFirst();
            } catch (RuntimeException again) {
                return Optional.of("With other labels the recipe failed with " + said(e));
            }
        }
    }

    private Optional<String> changeWith(String grouping, List<String> labels, int[] rows) {
        Trial plain = trial(run(rows, origin.lessons()), rows);
        Model relabelled = run(rows, origin.lessons().withLabels(grouping, labels));
        Trial changed;
        try {
            changed = trial(relabelled, rows);
        } catch (IllegalArgumentException misfit) {
            return Optional.of("With other labels the recipe fails with " + said(misfit));
        }
        return plain.statements().entrySet().stream()
                .filter(one -> one.getValue() instanceof Likelihood
                        || (one.getValue() instanceof Prior prior && !Nodes.hasGroups(prior.value())))
                .map(Map.Entry::getKey)
                .filter(name -> !plain.total(name).agreesWith(changed.total(name)))
                .findFirst()
                .map(name -> "One more would change " + name + " for the others, since the recipe reads the groups"
                        + " together or in order, as a mean or a running sum of them does. Let each row read only its"
                        + " own group");
    }

    private Model run(int[] rows, Lessons lessons) {
        Columns read = new Columns(
                shuffled.length,
                lessons.read().stream()
                        .flatMap(name -> origin.table().find(name).stream())
                        .toList());
        return Origin.recall(origin.recipe(), read.select(rows), lessons);
    }

    private Trial trial(Model ofPart, int[] rows) {
        return new Trial(ofPart, handles, draws, new Positions.Picked(rows, shuffled.length));
    }

    static String said(RuntimeException e) {
        return "\"" + (e instanceof IllegalArgumentException ? e.getMessage() : e.toString()) + "\"";
    }
}
