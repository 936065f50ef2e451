package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Likelihood;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The data sets whose rows are left out in turn. Rows are counted through all of them. */
public final class HeldOut {
    private final List<Likelihood> data;
    private final Map<Declaration, Integer> firstRows = new IdentityHashMap<>();
    private final NavigableMap<Integer, Likelihood> byFirstRow = new TreeMap<>();
    private final int rows;

    public HeldOut(List<Likelihood> data) {
        this.data = data;
        int count = 0;
        for (Likelihood one : data) {
            firstRows.put(one, count);
            byFirstRow.put(count, one);
            count += logDensityOf(one).size();
        }
        this.rows = count;
    }

    public static Node logDensityOf(Likelihood data) {
        Node logDensity = data.logDensity();
        if (logDensity == null) {
            throw new IllegalArgumentException(
                    data + " has no log likelihood, since its family defines no logDensity.");
        }
        return logDensity;
    }

    /** The name of one independent part of the data, numbered as in the user's own array. */
    public static String nameOf(Likelihood data, int part) {
        Shape shape = logDensityOf(data).shape();
        return data.name() + shape.subscript(data.sourceRow().applyAsInt(part));
    }

    public String nameOf(int row) {
        Likelihood owner = dataOf(row);
        return nameOf(owner, row - firstRowOf(owner));
    }

    public int rows() {
        return rows;
    }

    List<Likelihood> data() {
        return data;
    }

    boolean contains(Declaration statement) {
        return firstRows.containsKey(statement);
    }

    int firstRowOf(Declaration statement) {
        return Objects.requireNonNull(firstRows.get(statement));
    }

    Likelihood dataOf(int row) {
        return Objects.requireNonNull(byFirstRow.floorEntry(row)).getValue();
    }
}
