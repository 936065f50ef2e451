package io.credence.internal.graph;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;

/** Writes nodes and numbers as a statistician would, cut short where they are long. */
public final class Notation {
    /** Names for data that would otherwise be cut short. */
    public interface Names {
        default Optional<String> ofConstant(Node constant) {
            return Optional.empty();
        }

        /** The subscript, with its brackets. */
        default Optional<String> ofIndices(Node gather) {
            return Optional.empty();
        }
    }

    private static final Notation NAMELESS = new Notation(new Names() {});

    private static final int MOST_LEVELS = 7;
    /** With names, the terms of a long predictor are worth reading. */
    private static final int MOST_NAMED_LEVELS = 12;

    private static final int MOST_ITEMS = 4;

    private final Names names;

    private Notation(Names names) {
        this.names = names;
    }

    public static String of(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value);
    }

    static String of(Shape shape, double[] values) {
        if (shape.rank() == 2) {
            return "[" + shape.rows() + " x " + shape.columns() + " values]";
        }
        if (values.length > MOST_ITEMS) {
            return "[" + values.length + " values]";
        }
        String items = Arrays.stream(values).mapToObj(Notation::of).collect(Collectors.joining(", "));
        return shape.isScalar() ? items : "[" + items + "]";
    }

    static String of(Node node) {
        return NAMELESS.write(node, MOST_LEVELS, 0);
    }

    public static String of(Node node, Names names) {
        return new Notation(names).write(node, MOST_NAMED_LEVELS, 0);
    }

    private String write(Node node, int levels, int surrounding) {
        Op op = node.op();
        if (node.inputs().isEmpty()) {
            return op instanceof Constant && node.size() > MOST_ITEMS
                    ? names.ofConstant(node).orElseGet(op::symbol)
                    : op.symbol();
        }
        if (levels == 0) {
            return "...";
        }
        if (op instanceof Broadcast || op instanceof Reshape) {
            return write(node.input(0), levels, surrounding);
        }
        if (op instanceof Gather gather) {
            Node source = node.input(0);
            return write(source, levels - 1, 5)
                    + (node.isScalar()
                            ? source.shape().subscript(gather.indices().get(0))
                            : names.ofIndices(node).orElseGet(op::symbol));
        }
        if (op == Lookup.LOOKUP) {
            return write(node.input(0), levels - 1, 5) + "[" + write(node.input(1), levels - 1, 0) + "]";
        }
        int own = precedence(op);
        if (own == 0) {
            String inputs = node.inputs().stream()
                    .limit(MOST_ITEMS)
                    .map(input -> write(input, levels - 1, 0))
                    .collect(Collectors.joining(", "));
            return op.symbol() + "(" + inputs + (node.inputs().size() > MOST_ITEMS ? ", ...)" : ")");
        }
        String text = op instanceof Unary
                ? op.symbol() + write(node.input(0), levels - 1, own + 1)
                : write(node.input(0), levels - 1, own) + " " + op.symbol() + " "
                        + write(node.input(1), levels - 1, own + 1);
        return own < surrounding ? "(" + text + ")" : text;
    }

    /** How tightly an operator binds; 0 for what is written as a function. */
    private static int precedence(Op op) {
        return switch (op.symbol()) {
            case ">", ">=", "==" -> 1;
            case "+", "-" -> 2;
            case "*", "/", "1/" -> 3;
            default -> 0;
        };
    }
}
