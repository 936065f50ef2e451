package io.credence.internal.problem.discrete;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.ExactDraw;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Neighbours;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The joint conditional of discrete parameters whose elements are tied to each other only loosely, as in a chain of
 * states or a small network. They are then drawn all at once, or summed out.
 */
public final class Elimination implements ExactDraw {
    /** A term is written out for at most this many combinations of values. */
    private static final int MOST_COMBINATIONS = 256;

    private final Block block;
    private final Buckets buckets;
    private final Node logWeights;
    private final Node eliminated;
    private final Lazy<Program> program;
    private final double cost;

    private Elimination(Block block, Buckets buckets, Node logWeights) {
        this.block = block;
        this.buckets = buckets;
        this.logWeights = logWeights;
        this.eliminated = new BucketOp(buckets, BucketOp.Step.ELIMINATE).apply(List.of(logWeights));
        this.program = Lazy.of(() -> Program.of(List.of(eliminated)));
        this.cost = Program.cost(List.of(eliminated)) + 10.0 * block.size();
    }

    /** True for a discrete parameter with few enough values. */
    public static boolean suits(Parameter parameter) {
        return parameter.isDiscrete() && parameter.node().range().count() <= MOST_COMBINATIONS;
    }

    /** For parameters that it suits; empty if their ties are too close, or a draw would be more work than this. */
    public static Optional<Elimination> of(Block block, Joint joint, double mostWork) {
        List<Term> terms = new ArrayList<>(joint.touching(block));
        if (block.isEmpty() || Alternatives.mayIndexOutOfRange(terms)) {
            return Optional.empty();
        }
        block.parameters().forEach(one -> terms.addAll(one.supportGuards()));
        int[] counts = block.parameters().stream()
                .flatMapToInt(one -> IntStream.range(0, one.node().size())
                        .map(i -> (int) one.node().range().count()))
                .toArray();
        List<Reads> reads =
                terms.stream().map(new Dependence(block.variables())::of).toList();
        List<Table> tables = new ArrayList<>();
        double work = 0;
        for (int k = 0; k < terms.size(); k++) {
            Table table = Table.of(terms.get(k), reads.get(k), counts);
            work += table == null ? Double.POSITIVE_INFINITY : table.work();
            if (table == null || work > mostWork) {
                return Optional.empty();
            }
            tables.add(table);
        }
        Map<Node, Integer> offsets = new IdentityHashMap<>();
        int offset = 0;
        for (Node variable : block.variables()) {
            offsets.put(variable, offset);
            offset += variable.size();
        }
        return Optional.ofNullable(Neighbours.of(counts.length, reads))
                .map(neighbours -> Buckets.of(counts, neighbours))
                .map(buckets -> new Elimination(
                        block,
                        buckets,
                        Scatter.total(tables.stream()
                                .map(table -> table.cells(offsets, buckets))
                                .toList())));
    }

    /**
     * One term at every value of the elements that each row reads. Elements of one colour never share a row, so they
     * take their values in step, and a few evaluations of the whole term serve all its rows.
     *
     * @param scopes the elements that each row reads
     * @param colours of the elements that some row reads
     * @param strides of each colour among the combinations, and last the number of those
     */
    private record Table(Term term, int[][] scopes, Map<Integer, Integer> colours, int[] strides) {
        static @Nullable Table of(Term term, Reads reads, int[] counts) {
            int most = Integer.numberOfTrailingZeros(MOST_COMBINATIONS);
            if (reads.everywhere().length > most) {
                return null;
            }
            int[][] scopes = IntStream.range(0, term.rows().size())
                    .mapToObj(reads::ofRow)
                    .toArray(int[][]::new);
            Map<Integer, Set<Integer>> mates = new TreeMap<>();
            for (int[] scope : scopes) {
                for (int element : scope) {
                    Arrays.stream(scope).forEach(mates.computeIfAbsent(element, key -> new HashSet<>())::add);
                }
            }
            Map<Integer, Integer> colours = new HashMap<>();
            List<Integer> values = new ArrayList<>();
            mates.forEach((element, near) -> {
                BitSet taken = new BitSet();
                near.stream().map(colours::get).filter(Objects::nonNull).forEach(taken::set);
                int colour = taken.nextClearBit(0);
                colours.put(element, colour);
                if (colour == values.size()) {
                    values.add(0);
                }
                values.set(colour, Math.max(values.get(colour), counts[element]));
            });
            if (values.stream().mapToDouble(count -> count).reduce(1, (a, b) -> a * b) > MOST_COMBINATIONS) {
                return null;
            }
            int[] strides = new int[values.size() + 1];
            Arrays.setAll(strides, c -> c == 0 ? 1 : strides[c - 1] * values.get(c - 1));
            return new Table(term, scopes, colours, strides);
        }

        int combinations() {
            return strides[strides.length - 1];
        }

        double work() {
            return combinations() * Program.cost(Term.nodes(List.of(term)));
        }

        /** What the term adds to each cell. A row that reads no element goes with the first. */
        Node cells(Map<Node, Integer> offsets, Buckets buckets) {

            Node all = Concat.of(IntStream.range(0, combinations())
                    .mapToObj(k -> rowsAt(offsets, k))
                    .toList());
            IntStream.Builder from = IntStream.builder();
            IntStream.Builder to = IntStream.builder();
            for (int row = 0; row < scopes.length; row++) {
                int[] scope = scopes[row];
                int bucket = scope.length == 0 ? 0 : buckets.firstOf(scope);
                int[] combinations = buckets.offsets(
                        bucket,
                        scope,
                        Arrays.stream(scope)
                                .map(e -> strides[colours.getOrDefault(e, 0)])
                                .toArray());
                for (int cell = 0; cell < combinations.length; cell++) {
                    from.add(combinations[cell] * scopes.length + row);
                    to.add(buckets.start(bucket) + cell);
                }
            }
            Node picked = Gather.of(all, new Indices(from.build().toArray()));
            return Scatter.of(picked, new Indices(to.build().toArray()), Shape.vector(buckets.cells()));
        }

        /** Elements that are picked get their values directly, since one step of a long chain reads only two. */
        private Node rowsAt(Map<Node, Integer> offsets, int combination) {
            Predicate<Node> isRead = node -> offsets.containsKey(sourceOf(node));
            List<Node> parts = Graphs.rewrite(List.of(term.scale(), term.rows()), isRead, (old, node) -> {
                Integer first = offsets.get(sourceOf(old));
                if (first == null) {
                    return node;
                }
                Range range = sourceOf(old).range();
                double[] values = new double[old.size()];
                Arrays.setAll(values, i -> {
                    int element = first
                            + (old.op() instanceof Gather gather
                                    ? gather.indices().get(i)
                                    : i);
                    int colour = colours.getOrDefault(element, -1);
                    int value = colour < 0 ? 0 : combination % strides[colour + 1] / strides[colour];
                    return Math.min(range.lower() + value, range.upper());
                });
                return Constant.of(old.shape(), values);
            });
            return Product.times(parts.get(0), parts.get(1), term.masked());
        }

        private static Node sourceOf(Node node) {
            return node.op() instanceof Gather ? node.input(0) : node;
        }
    }

    @Override
    public Source at(Point point) {
        Routine routine = program.get().bind(point);
        double[] chances = routine.output(0);
        JoinedArrays values = block.at(point);
        double[] lowest = block.variables().stream()
                .flatMapToDouble(
                        one -> DoubleStream.generate(one.range()::lower).limit(one.size()))
                .toArray();
        double[] drawn = new double[lowest.length];
        int[] cells = new int[lowest.length];
        return () -> {
            routine.run();
            if (!Double.isFinite(chances[buckets.cells()])) {
                return false;
            }
            buckets.draw(chances, point.rng(), cells, drawn);
            Blocks.add(drawn, lowest, drawn);
            values.writeFrom(drawn);
            return true;
        };
    }

    @Override
    public List<Term> marginal() {
        return List.of(new Term(
                Node.ONE, new BucketOp(buckets, BucketOp.Step.TOTAL).apply(List.of(logWeights, eliminated)), false));
    }

    /** Its guards are among its tables. */
    @Override
    public boolean isWhole(Joint joint) {
        return true;
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "variable elimination";
    }

    @Override
    public String reason() {
        return "the values are discrete, and few depend on each other at once";
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Range range() {
        return Range.ANY;
    }
}
