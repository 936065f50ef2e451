package io.credence.internal.result.posterior;

import io.credence.internal.result.diagnostics.Analyser;
import io.credence.internal.result.diagnostics.Diagnostics;
import io.credence.internal.result.diagnostics.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lays traces out as text. A long table shows the start of each variable, and counts what it leaves out. */
public final class SummaryTable {
    private static final List<String> HEADER =
            List.of("", "mean", "sd", "5%", "50%", "95%", "mcse", "ess", "tail ess", "R-hat");
    private static final int MAX_ROWS = 50;
    private static final int ROWS_OF_A_LONG_VARIABLE = 5;

    private final List<List<String>> rows = new ArrayList<>(List.of(HEADER));
    private final Analyser analyser = new Analyser();

    private SummaryTable() {}

    /** The table, with no line break at its end. Only the rows shown are diagnosed. */
    public static String format(List<String> names, List<Trace> traces) {
        SummaryTable table = new SummaryTable();
        boolean isLong = names.size() > MAX_ROWS;
        int start = 0;
        while (start < names.size() && table.rows.size() <= MAX_ROWS) {
            int end = endOfVariable(names, start);
            boolean elide = isLong && end - start > 2 * ROWS_OF_A_LONG_VARIABLE;
            int shownEnd = elide ? start + ROWS_OF_A_LONG_VARIABLE : end;
            for (int i = start; i < shownEnd; i++) {
                table.addRow(names.get(i), traces.get(i));
            }
            table.addOmission(end - shownEnd, " of " + variable(names.get(start)));
            start = end;
        }
        table.addOmission(names.size() - start, "");
        return table.layOut();
    }

    /** The header, and a row for every trace. */
    static List<List<String>> cells(List<Map.Entry<String, Trace>> traces) {
        SummaryTable table = new SummaryTable();
        traces.forEach(named -> table.addRow(named.getKey(), named.getValue()));
        return table.rows;
    }

    private static int endOfVariable(List<String> names, int start) {
        String prefix = variable(names.get(start)) + "[";
        int end = start + 1;
        while (end < names.size() && names.get(end).startsWith(prefix)) {
            end++;
        }
        return end;
    }

    private static String variable(String name) {
        int bracket = name.indexOf('[');
        return bracket < 0 ? name : name.substring(0, bracket);
    }

    private void addRow(String name, Trace trace) {
        Diagnostics diagnostics = trace.diagnostics(analyser);
        double lowerGap = diagnostics.median() - diagnostics.q05();
        double upperGap = diagnostics.q95() - diagnostics.median();
        boolean refused = trace.isDominatedByFew();
        rows.add(List.of(
                onOneLine(name),
                refused ? "heavy-tailed" : Digits.resolving(trace.mean(), trace.sd()),
                refused ? "-" : Digits.significant(trace.sd(), 3),
                quantile(trace, diagnostics.q05(), lowerGap),
                quantile(trace, diagnostics.median(), Math.min(lowerGap, upperGap)),
                quantile(trace, diagnostics.q95(), upperGap),
                refused ? "-" : Digits.significant(trace.mcse(analyser), 2),
                Digits.whole(diagnostics.ess()),
                Digits.whole(diagnostics.essTail()),
                Digits.downTo(diagnostics.rHat(), -3)));
    }

    /** As many decimals as the mean has, unless a heavy tail makes the sd dwarf the gap to the next quantile. */
    private static String quantile(Trace trace, double value, double gap) {
        if (trace.wholeNumbers()) {
            return Digits.whole(value);
        }
        boolean heavyTail = gap > 0 && !(trace.sd() < 10 * gap);
        return Digits.resolving(value, heavyTail ? Math.min(gap, Math.abs(value)) : trace.sd());
    }

    private void addOmission(int count, String ofWhat) {
        if (count > 0) {
            rows.add(List.of("... " + count + " more" + onOneLine(ofWhat)));
        }
    }

    private static String onOneLine(String text) {
        return text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t");
    }

    private String layOut() {
        int[] widths = new int[HEADER.size()];
        for (List<String> row : rows) {
            for (int column = 0; row.size() > 1 && column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(row.get(0));
            int end = widths[0];
            for (int column = 1; column < row.size(); column++) {
                end += 2 + widths[column];
                line.append(" ".repeat(end - line.length() - row.get(column).length()));
                line.append(row.get(column));
            }
            lines.add(line.toString());
        }
        return String.join("\n", lines);
    }
}
