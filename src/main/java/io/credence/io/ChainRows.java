package io.credence.io;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.csv.CSVRecord;

/** Sorts a file's rows into chains, and each chain into its order, by the columns that a data frame has for that. */
final class ChainRows {
    // As R's posterior and cmdstanpy name them. A number among all draws also orders those of one chain.
    private static final List<String> CHAIN = List.of(".chain", "chain__");
    private static final List<String> ORDER = List.of(".iteration", "iter__", ".draw", "draw__");

    /** ArviZ's, which count only together and only in a data frame, since parameters could be named so. */
    private static final List<String> PLAIN = List.of("chain", "draw");

    private final List<String> header;
    private final Set<String> labels = new HashSet<>(Set.of(""));
    private final int chainColumn;
    private final int orderColumn;
    private final Map<String, Map<Double, double[]>> chains = new LinkedHashMap<>();

    ChainRows(List<String> columns, boolean isDataFrame) {
        this.header = columns.stream().map(ChainRows::inAnyCase).toList();
        boolean plain = isDataFrame && header.containsAll(PLAIN) && firstOf(CHAIN) < 0;
        this.chainColumn = plain ? header.indexOf(PLAIN.get(0)) : firstOf(CHAIN);
        this.orderColumn = plain ? header.indexOf(PLAIN.get(1)) : firstOf(ORDER);
        labels.addAll(CHAIN);
        labels.addAll(ORDER);
        labels.addAll(plain ? PLAIN : List.of());
    }

    private int firstOf(List<String> names) {
        return names.stream()
                .mapToInt(header::indexOf)
                .filter(j -> j >= 0)
                .findFirst()
                .orElse(-1);
    }

    /** Whether a column only labels the rows. One with no name holds R's row names, or the index of pandas. */
    boolean isLabel(String column) {
        return labels.contains(inAnyCase(column));
    }

    private static String inAnyCase(String column) {
        return column.toLowerCase(Locale.ROOT);
    }

    void add(CSVRecord row, long line, double[] numbers) {
        String chain = chainColumn < 0 ? "" : row.get(chainColumn);
        if (chainColumn >= 0 && (chain.isEmpty() || chain.equals("NA"))) {
            throw unsaid(line, chainColumn);
        }
        double place = orderColumn < 0 ? (double) line : StanNumbers.orNaN(row.get(orderColumn));
        if (Double.isNaN(place)) {
            throw unsaid(line, orderColumn);
        }
        if (chains.computeIfAbsent(chain, first -> new TreeMap<>()).put(place, numbers) != null) {
            throw new IllegalArgumentException("line " + line + " has the same " + header.get(orderColumn)
                    + " as an earlier row of its chain. Each draw must be one row, with a column for each quantity");
        }
    }

    private IllegalArgumentException unsaid(long line, int column) {
        return new IllegalArgumentException(
                "line " + line + " does not say which " + header.get(column) + " it is from");
    }

    /** By number; chains with other names stay in the order in which they first appear. */
    List<List<double[]>> chains() {
        return chains.entrySet().stream()
                .sorted(Comparator.comparingDouble(chain -> StanNumbers.orNaN(chain.getKey())))
                .<List<double[]>>map(chain -> new ArrayList<>(chain.getValue().values()))
                .toList();
    }
}
