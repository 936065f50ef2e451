package io.credence.internal.language.data;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.expr.Levels;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Labels;
import io.credence.internal.language.data.column.Spelling;
import io.credence.internal.language.data.column.Texts;
import io.credence.internal.language.data.column.YesNo;
import io.credence.internal.language.expr.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads columns as groups. The fitted labels keep their places, whichever rows come, and new ones follow them. */
public final class Grouping {
    private static final String CATEGORY = "A category has no population to draw a new one from";

    private final View view;

    public Grouping(View view) {
        this.view = view;
    }

    /** The groups in one column, or the combinations of several. */
    public Levels levels(List<String> names) {
        List<Column> columns = names.stream().map(view::predictor).toList();
        Column first = columns.get(0);
        Levels groups = withoutGaps(first, !order(first).isEmpty());
        if (columns.size() == 1) {
            return groups;
        }
        Labels joined = labelsOf(groups);
        for (int k = 1; k < columns.size(); k++) {
            Column next = columns.get(k);
            joined = joined.joinedWith(labelsOf(withoutGaps(next, !order(next).isEmpty())), k > 1);
        }
        Labels all = joined;
        String name = columns.stream().map(Column::name).collect(Collectors.joining(":"));
        Lesson fitted = view.memory().lesson(Topic.LABELS.of(name), columns, () -> Lesson.of(all.labels()));
        Column shown = new Column(
                name,
                Texts.of(all.codes().length, row -> all.labels().get(all.codes()[row]), Spelling.IN_MEMORY),
                first.places(),
                all.labels());
        return matched(shown, all, fitted, false);
    }

    /** The groups in a column that takes no new label. */
    public Levels categories(String name) {
        return withoutGaps(view.predictor(name), true);
    }

    /** The fitted labels of a column, which may have gaps or be absent. */
    public List<String> labels(String name) {
        return fitted(view.orGaps(name)).texts();
    }

    /** Each row's index among the fitted labels, or {@link Labels#GAP}. */
    int[] codesWithGaps(Column column) {
        return withGaps(column, true).codes();
    }

    private static Labels labelsOf(Levels groups) {
        return new Labels(groups.labels(), groups.codes());
    }

    private List<String> order(Column column) {
        return view.memory()
                .lesson(Topic.ORDER.of(column.name()), column, () -> Lesson.of(column.order()))
                .texts();
    }

    private Lesson fitted(Column column) {
        return view.memory()
                .lesson(
                        Topic.LABELS.of(column.name()),
                        column,
                        () -> Lesson.of(Labels.of(column).labels()));
    }

    private Levels withoutGaps(Column column, boolean closed) {
        Levels groups = withGaps(column, closed);
        int gap = labelsOf(groups).firstRowOf(Labels.GAP);
        if (gap >= 0) {
            throw column.gap(gap, "a label");
        }
        return groups;
    }

    private Levels withGaps(Column given, boolean closed) {
        Lesson fitted = fitted(given);
        Column column = view.memory().recalled().isPresent() ? given.takingAsLabels(fitted.texts()) : given;
        return matched(column, Labels.of(column, label -> Groups.indexOf(fitted.levels(), label) >= 0), fitted, closed);
    }

    private Levels matched(Column column, Labels own, Lesson fitted, boolean closed) {
        BitSet used = new BitSet();
        Arrays.stream(own.codes()).filter(code -> code != Labels.GAP).forEach(used::set);
        List<String> added = new ArrayList<>();
        int[] places = new int[own.labels().size()];
        used.stream().forEach(code -> {
            String label = own.labels().get(code);
            places[code] = placeOf(label, fitted);
            if (places[code] < 0) {
                objectionTo(column, label, fitted, closed).ifPresent(why -> {
                    throw column.refusal(own.firstRowOf(code), why);
                });
                places[code] = fitted.texts().size() + added.size();
                added.add(label);
            }
        });
        int[] codes = new int[own.codes().length];
        Arrays.setAll(codes, row -> own.codes()[row] == Labels.GAP ? Labels.GAP : places[own.codes()[row]]);
        return Groups.extended(fitted.levels(), added, view.memory().named(column.name(), codes));
    }

    private int placeOf(String label, Lesson fitted) {
        int place = Groups.indexOf(fitted.levels(), label);
        List<String> known = fitted.texts();
        if (place < 0 && known.size() == 2 && YesNo.areAll(known) && YesNo.valueOf(label) >= 0) {
            // Another source has other words for yes and no.
            place = known.stream().map(YesNo::valueOf).toList().indexOf(YesNo.valueOf(label));
        }
        return place < 0 && view.memory().recalled().filter(Lessons::madeUp).isPresent() ? 0 : place;
    }

    /** Why a label that the fit has not seen cannot be a new group, if it cannot. */
    private Optional<String> objectionTo(Column column, String label, Lesson fitted, boolean closed) {
        Optional<String> like =
                fitted.like(label).filter(known -> !column.order().contains(known));
        if (like.isPresent()) {
            return Optional.of("but the fitted table had " + quoted(like.get()) + ". Spell them alike or, if"
                    + " they do differ, list both in ordered(name, labels...)");
        }
        Optional<String> why = closed
                ? Optional.of(CATEGORY)
                : view.memory().recalled().map(lessons -> lessons.closed().get(column.name()));
        return why.map(cause -> "which the fit has not seen. It knows " + listed(fitted.texts()) + ". " + cause);
    }
}
