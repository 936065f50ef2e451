package io.credence.internal.language.expr;

import io.credence.expr.Expr;
import io.credence.expr.Handle;
import io.credence.expr.Levels;
import io.credence.internal.graph.Node;
import io.credence.internal.language.access.Grant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way between handles and graph nodes. */
public final class Nodes {
    /** What only {@code expr} can do. */
    public interface Access {
        Expr handle(Node node, @Nullable Levels rows, @Nullable Levels columns);

        String subscript(Expr handle, int offset);

        List<String> labels(Expr handle, int offset);

        @Nullable
        Levels groups(Expr handle, int axis);

        void requireSameGroups(Expr one, Expr other);
    }

    public static final Grant<Access> ACCESS = new Grant<>(Handle.class);

    private Nodes() {}

    public static Node nodeOf(Expr handle) {
        return ((NodeHolder) handle).node;
    }

    public static Expr exprOf(Node node) {
        return exprOf(node, null, null);
    }

    /** A handle whose rows and columns have names. */
    public static Expr exprOf(Node node, @Nullable Levels rows, @Nullable Levels columns) {
        return ACCESS.get().handle(node, rows, columns);
    }

    /** How the element at this offset, counted row by row, is written after a name: {@code [3]}, {@code [DE,0]}. */
    public static String subscriptOf(Expr handle, int offset) {
        return ACCESS.get().subscript(handle, offset);
    }

    /** The name or number of that element's row and, in a matrix, of its column. */
    public static List<String> labelsOf(Expr handle, int offset) {
        return ACCESS.get().labels(handle, offset);
    }

    /** Whether its rows or its columns have names. */
    public static boolean hasGroups(Expr handle) {
        return groupsOf(handle, 0) != null || groupsOf(handle, 1) != null;
    }

    /** The names of its rows, for axis 0, or of its columns, for axis 1. */
    public static @Nullable Levels groupsOf(Expr handle, int axis) {
        return ACCESS.get().groups(handle, axis);
    }

    /** Refuses handles whose rows, or whose columns, both have names, and other ones. */
    public static void requireSameGroups(Expr one, Expr other) {
        ACCESS.get().requireSameGroups(one, other);
    }
}
