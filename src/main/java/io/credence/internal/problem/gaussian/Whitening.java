package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Gaussian block that stands in for a nearly Gaussian one (after Kleppe 2019). Terms that are quadratic enter it
 * exactly. Each other row is replaced by a parabola in its predictor, which warm-up fits; a poor one slows a chain but
 * leaves it exact, since the departure from it is weighed in full.
 */
public final class Whitening {
    /**
     * The parabolas of one predictor.
     *
     * @param centre where they touch their rows
     * @param bias by how much the rows' mean slope exceeds that at the centre
     * @param reference the rows' total curvature at the centre, when they were fitted
     */
    private record Parabolas(Node centre, Node curvature, Node bias, Node reference) {
        Parabolas(Shape shape) {
            this(
                    Variable.placeholder("centre", shape),
                    Variable.placeholder("curvature", shape, Range.NON_NEGATIVE),
                    Variable.placeholder("bias", shape),
                    Variable.placeholder("reference", Shape.SCALAR, Range.NON_NEGATIVE));
        }

        Stream<Node> learnt() {
            return Stream.of(centre, curvature, bias, reference);
        }
    }

    private final GaussianBlock gaussian;
    private final List<Term> departure;
    private final List<Parabolas> parabolas;

    /**
     * For each predictor: its value, the slope and curvature there, and the slope and total curvature at the centre.
     */
    private final Lazy<Program> lessons;

    private final Block readByRows;

    private Whitening(
            GaussianBlock gaussian,
            List<Term> departure,
            List<Parabolas> parabolas,
            List<Node> lessons,
            Block readByRows) {
        this.readByRows = readByRows;
        this.gaussian = gaussian;
        this.departure = departure;
        this.parabolas = parabolas;
        this.lessons = Lazy.of(() -> Program.of(lessons));
    }

    /** Null if the block is wholly Gaussian, too large and dense, or without second derivatives row by row. */
    public static @Nullable Whitening of(Block block, Block others, List<Term> terms, double mostWork) {

        List<Term> curved = Degree.aboveTwo(terms, block);
        List<Node> read = Graphs.variables(rowsOf(curved, new Predictors(block, Whitening::mayBeInfinite)));
        Block readByRows = others.where(one -> read.contains(one.node()));
        Predictors predictors = new Predictors(block, node -> mayBeInfinite(node) || belongsToRows(node, readByRows));
        List<Node> rows = rowsOf(curved, predictors);
        List<Node> placeholders = List.copyOf(predictors.byPlaceholder().keySet());
        List<Node> slopes =
                rows.isEmpty() || rows.size() < curved.size() ? List.of() : Gradient.of(Sum.all(rows), placeholders);
        if (slopes.isEmpty() || !Collections.disjoint(Gradient.blockedVariables(slopes), placeholders)) {
            return null;
        }
        List<Parabolas> parabolas =
                placeholders.stream().map(one -> new Parabolas(one.shape())).toList();
        Map<Node, Node> centres = new IdentityHashMap<>();
        IntStream.range(0, parabolas.size()).forEach(k -> centres.put(placeholders.get(k), parabolas.get(k).centre));
        List<Term> standIns = new ArrayList<>(
                terms.stream().filter(term -> !curved.contains(term)).toList());
        List<Term> departure = new ArrayList<>(curved);
        List<Node> lessons = new ArrayList<>();
        Set<Node> learnt = parabolas.stream().flatMap(Parabolas::learnt).collect(Collectors.toSet());
        for (int k = 0; k < parabolas.size(); k++) {
            Parabolas own = parabolas.get(k);
            Node atCentre = Graphs.substitute(slopes.get(k), centres);
            Node slope = atCentre.plus(own.bias);
            Node offset = Graphs.substitute(placeholders.get(k), predictors.byPlaceholder())
                    .minus(own.centre);
            Node curvature =
                    Predictors.slope(slopes.get(k), placeholders.get(k)).neg();
            Node total = Binary.MAX
                    .of(Graphs.substitute(curvature, centres), Node.ZERO)
                    .sum();
            // A dispersion changes every row's curvature. One factor for all of them needs no new product of the
            // design.
            Node growth = learnt.containsAll(Graphs.variables(List.of(total)))
                    ? Node.ONE
                    : total.plus(Double.MIN_NORMAL).div(own.reference.plus(Double.MIN_NORMAL));
            standIns.add(new Term(Node.ONE, slope.times(offset), false));
            standIns.add(new Term(growth, own.curvature.times(offset.pow(2)).times(-0.5), false));
            departure.add(new Term(
                    Node.ONE,
                    offset.times(
                            offset.times(own.curvature.times(growth.times(0.5))).minus(slope)),
                    false));
            lessons.addAll(Graphs.substitute(
                    List.of(placeholders.get(k), slopes.get(k), curvature, atCentre, total),
                    predictors.byPlaceholder()));
        }
        GaussianBlock gaussian = GaussianBlock.of(block, standIns, learnt, mostWork);

        return gaussian == null ? null : new Whitening(gaussian, departure, parabolas, lessons, readByRows);
    }

    private static List<Node> rowsOf(List<Term> terms, Predictors predictors) {
        return terms.stream()
                .map(predictors::read)
                .filter(Objects::nonNull)
                .map(Node::sum)
                .toList();
    }

    /** As is the distance to an ordinal outcome's last cutpoint. No parabola has its centre there. */
    private static boolean mayBeInfinite(Node linear) {
        return Graphs.order(List.of(linear)).stream()
                .anyMatch(node -> node.isConstant() && !Rows.isFinite(node.values()));
    }

    /**
     * True for a change of sign or of units, and for a shift or a factor by what the rows read anyway, as a dispersion
     * or a shape. The data pin down what lies behind those, so the parabolas are of that.
     */
    private static boolean belongsToRows(Node linear, Block readByRows) {
        Op op = linear.op();
        if (op != Binary.ADD && op != Binary.SUBTRACT && op != Binary.MULTIPLY) {
            return op == Unary.NEG;
        }
        return linear.inputs().stream().anyMatch(input -> {
            List<Node> read = Graphs.variables(List.of(input));
            return read.isEmpty()
                    ? op == Binary.MULTIPLY && input.isScalar()
                    : read.stream().allMatch(readByRows::contains);
        });
    }

    public Block block() {
        return gaussian.block();
    }

    /** The terms by which the log density exceeds the stand-in's. */
    public List<Term> departure() {
        return departure;
    }

    /** The other parameters that the curved rows read, such as a dispersion. The parabolas follow them only roughly. */
    public Block readByRows() {
        return readByRows;
    }

    /** Roughly the arithmetic in solving the stand-in when the other parameters have changed. */
    public double cost() {
        return gaussian.cost();
    }

    /** Whether its factor is of the whole precision. */
    public boolean isWhole() {
        return gaussian.isWhole();
    }

    /** The entries of its factor. */
    public int entries() {
        return gaussian.pattern().entries();
    }

    public StandIn at(Point point) {
        return new StandIn(point);
    }

    /** One chain's stand-in. */
    public final class StandIn {
        private final Point point;
        private final GaussianBlock.Conditional conditional;
        private @Nullable Routine lesson;

        /**
         * For each predictor, the sums of its values, of its slopes over those at the centre, and of its curvatures.
         */
        private final double[][][] sums;

        private int observed;

        private StandIn(Point point) {
            this.point = point;
            parabolas.stream().flatMap(Parabolas::learnt).forEach(point::array);
            this.conditional = gaussian.at(point);
            this.lesson = lessons.get().bind(point);
            this.sums = parabolas.stream()
                    .map(own -> new double[3][own.centre.size()])
                    .toArray(double[][][]::new);
        }

        public GaussianBlock.Conditional gaussian() {
            return conditional;
        }

        private double[] lesson(int predictor, int part) {
            return lesson().output(5 * predictor + part);
        }

        private Routine lesson() {
            return Objects.requireNonNull(lesson, "The parabolas are final.");
        }

        /** The live arrays that describe the parabolas. */
        public Stream<double[]> learnt() {
            return parabolas.stream().flatMap(Parabolas::learnt).map(point::array);
        }

        /** Keeps the parabolas as they are, and frees the memory that learning takes. */
        public void freeze() {
            lesson = null;
            Arrays.fill(sums, new double[0][]);
        }

        /** Takes note of the rows at the block's present values. */
        public void observe() {
            lesson().run();
            if (!IntStream.range(0, 3 * parabolas.size()).allMatch(i -> Rows.isFinite(lesson(i / 3, i % 3)))) {
                return;
            }
            for (int k = 0; k < parabolas.size(); k++) {
                Blocks.addScaled(lesson(k, 0), 1, sums[k][0]);
                Blocks.addScaled(lesson(k, 1), 1, sums[k][1]);
                Blocks.addScaled(lesson(k, 3), -1, sums[k][1]);
                Blocks.addScaled(lesson(k, 2), 1, sums[k][2]);
            }
            observed++;
        }

        /** Drops what was observed. */
        public void forget() {
            Arrays.stream(sums).flatMap(Arrays::stream).forEach(sum -> Arrays.fill(sum, 0));
            observed = 0;
        }

        /** Fits the parabolas to the mean of what was observed since they were last fitted. */
        public void learn() {
            if (observed == 0) {
                return;
            }
            for (int k = 0; k < parabolas.size(); k++) {
                Parabolas own = parabolas.get(k);
                Blocks.divideBy(sums[k][0], observed, point.array(own.centre));
                // A row that is not concave may have a mean curvature below 0, which a parabola may not.
                Blocks.divideBy(sums[k][2], observed, point.array(own.curvature));
                Blocks.atLeast(point.array(own.curvature), 0, point.array(own.curvature));
                Blocks.divideBy(sums[k][1], observed, point.array(own.bias));
                Blocks.addScaled(lesson(k, 3), 1, point.array(own.bias));
            }
            lesson().run();
            for (int k = 0; k < parabolas.size(); k++) {
                double[] bias = point.array(parabolas.get(k).bias);
                double[] atCentre = lesson(k, 3);
                boolean touches = observed == 1;
                point.array(parabolas.get(k).reference)[0] = lesson(k, 4)[0];
                Arrays.setAll(
                        bias, i -> touches || !Double.isFinite(bias[i] - atCentre[i]) ? 0 : bias[i] - atCentre[i]);
            }
            forget();
            conditional.prepare();
        }
    }
}
