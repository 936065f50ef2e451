package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.numeric.sparse.SparseRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Σ w·(l·rᵀ + r·lᵀ) over the rows l and r of two sparse matrices, as the entries of a symmetric one. */
record Gram(SparsePattern pattern, SparseRows left, SparseRows right, Lazy<int[]> places) implements Op {
    /** This many rows with the same columns, and this many columns, are worked on as a dense block. */
    private static final int DENSE = 8;

    private static final int ROWS_AT_ONCE = 32;

    /** With so few products in a row, loops over each row's would spend longer starting than running. */
    private static final double FEW = 5;

    /** The place of each product is remembered if there are no more than this. */
    private static final int MOST_REMEMBERED = 1 << 24;

    /** Its inputs are the two matrices' values and the weights. */
    static Node of(SparsePattern pattern, LinearForm left, LinearForm right, Node weights) {
        Gram unlisted = new Gram(pattern, left.pattern(), right.pattern(), Lazy.of(() -> new int[0]));
        boolean once = left.values().isConstant() && right.values().isConstant() && weights.isConstant();
        if (!once
                && products(left.pattern(), right.pattern())
                        <= FEW * left.pattern().count()) {
            return unlisted.pairByPair(left.values(), right.values(), weights);
        }
        Gram gram = once ? unlisted : new Gram(pattern, left.pattern(), right.pattern(), Lazy.of(unlisted::listPlaces));
        return gram.apply(List.of(
                left.values(),
                right.values(),
                weights.broadcast(Shape.vector(left.pattern().count()))));
    }

    /** The same sum as plain operations on long arrays, with an element for each product. */
    private Node pairByPair(Node leftValues, Node rightValues, Node weights) {
        IntStream.Builder lefts = IntStream.builder();
        IntStream.Builder rights = IntStream.builder();
        for (int row = 0; row < left.count(); row++) {
            for (int i = left.starts()[row]; i < left.starts()[row + 1]; i++) {
                for (int j = left == right ? i : right.starts()[row]; j < right.starts()[row + 1]; j++) {
                    lefts.add(i);
                    rights.add(j);
                }
            }
        }
        int[] i = lefts.build().toArray();
        int[] j = rights.build().toArray();
        int[] rows = left.rows();
        Node counts = Constant.of(
                IntStream.range(0, i.length).mapToDouble(k -> times(i[k], j[k])).toArray());
        Node products =
                Gather.of(leftValues, new Indices(i)).times(counts).times(Gather.of(rightValues, new Indices(j)));
        Indices entries = Indices.of(
                i.length,
                k -> pattern.entry(pattern.position(left.columns()[i[k]]), pattern.position(right.columns()[j[k]])));
        return Scatter.of(
                Gather.of(weights, Indices.of(i.length, k -> rows[i[k]])).weigh(products),
                entries,
                Shape.vector(pattern.entries()));
    }

    /** The multiplications in one run. */
    static double products(SparseRows left, SparseRows right) {
        return IntStream.range(0, left.count())
                        .mapToDouble(row -> (double) left.length(row) * right.length(row))
                        .sum()
                / (left == right ? 2 : 1);
    }

    /** The first row of each run of rows with the same columns, and last the count. */
    private int[] runs() {
        return IntStream.concat(
                        IntStream.iterate(
                                0, row -> row < left.count(), row -> left == right ? left.endOfRun(row) : row + 1),
                        IntStream.of(left.count()))
                .toArray();
    }

    private int[] listPlaces() {
        int[] runs = runs();
        long count =
                Arrays.stream(runs, 0, runs.length - 1).mapToLong(this::pairs).sum();
        int[] places = new int[count > MOST_REMEMBERED ? 0 : (int) count];
        for (int run = 0, next = 0; next < places.length; next += pairs(runs[run++])) {
            find(runs[run], places, next);
        }
        return places;
    }

    /** Of a square, only the pairs in one triangle count. */
    private int pairs(int row) {
        int length = left.length(row);
        return left == right ? length * (length + 1) / 2 : length * right.length(row);
    }

    private void find(int row, int[] into, int from) {
        int next = from;
        for (int i = left.starts()[row]; i < left.starts()[row + 1]; i++) {
            int position = pattern.position(left.columns()[i]);
            for (int j = left == right ? i : right.starts()[row]; j < right.starts()[row + 1]; j++) {
                into[next++] = pattern.entry(position, pattern.position(right.columns()[j]));
            }
        }
    }

    /** What is done with each run of rows, given where its pairs' places begin in an array. */
    private interface RunAction {
        void accept(int first, int end, int[] places, int from);
    }

    private Runnable forEachRun(RunAction action) {
        int[] runs = runs();
        int[] listed = places.get();
        int[] found = new int
                [listed.length > 0
                        ? 0
                        : Arrays.stream(runs, 0, runs.length - 1)
                                .map(this::pairs)
                                .max()
                                .orElse(0)];
        return () -> {
            for (int run = 0, next = 0; run < runs.length - 1; next += pairs(runs[run++])) {
                if (listed.length == 0) {
                    find(runs[run], found, 0);
                }
                action.accept(
                        runs[run], runs[run + 1], listed.length == 0 ? found : listed, listed.length == 0 ? 0 : next);
            }
        };
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, Shape.vector(pattern.entries()), inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        double[] l = binding.input(0);
        double[] r = binding.input(1);
        double[] weights = binding.input(2);
        double[] out = binding.out();
        Map<Integer, DenseRun> blocks = new HashMap<>();
        Runnable adding = forEachRun((first, end, places, from) -> {
            if (end - first >= DENSE && left.length(first) >= DENSE) {
                blocks.computeIfAbsent(left.length(first), DenseRun::new)
                        .add(first, end, l, weights, places, from, out);
                return;
            }
            for (int row = first; row < end; row++) {
                int next = from;
                for (int i = left.starts()[row]; weights[row] != 0 && i < left.starts()[row + 1]; i++) {
                    double scaled = weights[row] * l[i];
                    for (int j = left == right ? i : right.starts()[row]; j < right.starts()[row + 1]; j++) {
                        out[places[next++]] += times(i, j) * scaled * r[j];
                    }
                }
            }
        });
        return () -> {
            Arrays.fill(out, 0);
            adding.run();
        };
    }

    /** How often the product of two entries is added: each of a square's pairs stands for both of its orders. */
    private int times(int i, int j) {
        return left == right || left.columns()[i] == right.columns()[j] ? 2 : 1;
    }

    /** The products of a square's rows that have the same columns, in loops that vectorise. */
    private final class DenseRun {
        private final double[][] lines;
        private final double[][] sums;
        private final double[] factors = new double[ROWS_AT_ONCE];

        DenseRun(int width) {
            lines = new double[ROWS_AT_ONCE][width];
            sums = new double[width][width];
        }

        void add(int first, int end, double[] values, double[] weights, int[] places, int from, double[] out) {
            for (int row = first; row < end; row += ROWS_AT_ONCE) {
                int count = Math.min(ROWS_AT_ONCE, end - row);
                for (int k = 0; k < count; k++) {
                    System.arraycopy(values, left.starts()[row + k], lines[k], 0, sums.length);
                }
                for (int i = 0; i < sums.length; i++) {
                    for (int k = 0; k < count; k++) {
                        factors[k] = -2 * weights[row + k] * lines[k][i];
                    }
                    Blocks.subtractRows(lines, factors, 0, count, sums[i], i);
                }
            }
            for (int i = 0, next = from; i < sums.length; i++) {
                for (int j = i; j < sums.length; j++) {
                    out[places[next++]] += sums[i][j];
                    sums[i][j] = 0;
                }
            }
        }
    }

    @Override
    public Node pullBack(Node node, int input, Node adjoint) {
        int side = input == 1 && left != right ? 1 : 0;
        Node slopes = new Slopes(this, side).apply(List.of(adjoint, node.input(1 - side)));
        Indices rows = new Indices((side == 0 ? left : right).rows());
        return input == 2
                ? Scatter.of(slopes.times(node.input(0)), rows, node.input(2).shape())
                : slopes.times(Gather.of(node.input(2), rows));
    }

    /** The slope in each value of one side under a weight of 1, given those in the entries and the other side. */
    private record Slopes(Gram gram, int side) implements Op {
        @Override
        public Node apply(List<Node> inputs) {
            return Node.of(this, Shape.vector((side == 0 ? gram.left : gram.right).columns().length), inputs);
        }

        @Override
        public Runnable bind(Binding binding) {
            double[] adjoint = binding.input(0);
            double[] other = binding.input(1);
            double[] out = binding.out();
            SparseRows left = gram.left;
            SparseRows right = gram.right;
            Runnable adding = gram.forEachRun((first, end, places, from) -> {
                for (int row = first; row < end; row++) {
                    int next = from;
                    for (int i = left.starts()[row]; i < left.starts()[row + 1]; i++) {
                        for (int j = left == right ? i : right.starts()[row]; j < right.starts()[row + 1]; j++) {
                            double slope = adjoint[places[next++]] * (left.columns()[i] == right.columns()[j] ? 2 : 1);
                            out[side == 0 ? i : j] += slope * other[side == 0 ? j : i];
                            if (left == right && i != j) {
                                out[j] += slope * other[i];
                            }
                        }
                    }
                }
            });
            return () -> {
                Arrays.fill(out, 0);
                adding.run();
            };
        }

        @Override
        public String symbol() {
            return "gramSlopes";
        }
    }

    @Override
    public double work(Node node) {
        return products(left, right);
    }

    @Override
    public String symbol() {
        return "gram";
    }
}
