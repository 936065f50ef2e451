package io.credence.posterior;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.data.Table;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.data.column.Columns;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One row of what {@link GroupFits} gives: a summary, or the reason that there is none. */
record GroupAnswer(
        @Nullable MarginalSummary summary, @Nullable String failure) {
    private static final List<Map.Entry<String, ToDoubleFunction<MarginalSummary>>> FIGURES = List.of(
            Map.entry("mean", MarginalSummary::mean),
            Map.entry("sd", MarginalSummary::sd),
            Map.entry("q05", MarginalSummary::q05),
            Map.entry("median", MarginalSummary::median),
            Map.entry("q95", MarginalSummary::q95),
            Map.entry("mcse", MarginalSummary::mcse),
            Map.entry("ess", MarginalSummary::ess),
            Map.entry("essTail", MarginalSummary::essTail),
            Map.entry("rHat", MarginalSummary::rHat));

    static GroupAnswer of(MarginalSummary summary) {
        return new GroupAnswer(summary, null);
    }

    /** The library's own refusals explain themselves. Anything else is known by its class too. */
    static GroupAnswer of(RuntimeException thrown) {
        boolean explained = thrown instanceof IllegalArgumentException || thrown instanceof ConvergenceException;
        String message = Objects.requireNonNullElse(thrown.getMessage(), "");
        return new GroupAnswer(null, explained && !message.isBlank() ? message : thrown.toString());
    }

    /** The columns that say what each row is about, and then those of the answers. */
    static Table table(Columns subjects, List<GroupAnswer> answers, boolean named) {
        Table own = Table.empty();
        if (named) {
            own = own.with("name", answers.stream().map(GroupAnswer::name).toArray(String[]::new));
        }
        for (var figure : FIGURES) {
            own = own.with(
                    figure.getKey(),
                    answers.stream()
                            .mapToDouble(answer -> answer.get(figure.getValue()))
                            .toArray());
        }
        own = own.with("failure", answers.stream().map(GroupAnswer::failure).toArray(String[]::new));
        Columns all = subjects;
        for (Column column : View.columnsOf(own).all()) {
            if (subjects.names().stream().anyMatch(column.name()::equalsIgnoreCase)) {
                throw new IllegalArgumentException("The answers have a column " + quoted(column.name())
                        + " of their own, and so have the rows. Rename that of the rows.");
            }
            all = all.with(column);
        }
        return View.plain(all);
    }

    private @Nullable String name() {
        return summary == null ? null : summary.name();
    }

    private double get(ToDoubleFunction<MarginalSummary> figure) {
        return summary == null ? Double.NaN : figure.applyAsDouble(summary);
    }
}
