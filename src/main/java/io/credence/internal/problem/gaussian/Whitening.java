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
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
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
     */
    private record Parabolas(Node centre, Node curvature, Node bias) {
        Parabolas(Shape shape) {
            this(
                    Variable.placeholder("centre", shape),
                    Variable.placeholder("curvature", shape, Range.NON_NEGATIVE),
                    Variable.placeholder("bias", shape));
        }
    }

    private final GaussianBlock gaussian;
    private final List<Term> departure;
    private final List<Parabolas> parabolas;

    /** For each predictor: its value, the slope and curvature there, and the slope at the centre. */
    private final Lazy<Program> lessons;

    private Whitening(GaussianBlock gaussian, List<Term> departure, List<Parabolas> parabolas, List<Node> lessons) {
        this.gaussian = gaussian;
        this.departure = departure;
        this.parabolas = parabolas;
        this.lessons = Lazy.of(() -> Program.of(lessons));
    }

    /** Null if the block is wholly Gaussian, too large and dense, or without second derivatives row by row. */
    public static @Nullable Whitening of(Block block, List<Term> terms, double mostWork) {
        List<Term> curved = Degree.aboveTwo(terms, block);
        Predictors predictors = new Predictors(block, node -> leavesCurvatureInPlace(node, block));
        List<Node> rows = curved.stream()
                .map(predictors::read)
                .filter(Objects::nonNull)
                .map(Node::sum)
                .toList();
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
        for (int k = 0; k < parabolas.size(); k++) {
            Parabolas own = parabolas.get(k);
            Node atCentre = Graphs.substitute(slopes.get(k), centres);
            Node slope = atCentre.plus(own.bias);
            Node offset = Graphs.substitute(placeholders.get(k), predictors.byPlaceholder())
                    .minus(own.centre);
            standIns.add(new Term(Node.ONE, slope.times(offset), false));
            standIns.add(new Term(Node.ONE, own.curvature.times(offset.pow(2)).times(-0.5), false));
            departure.add(new Term(
                    Node.ONE,
                    offset.times(offset.times(own.curvature.times(0.5)).minus(slope)),
                    false));
            Node curvature =
                    Predictors.slope(slopes.get(k), placeholders.get(k)).neg();
            lessons.addAll(Graphs.substitute(
                    List.of(placeholders.get(k), slopes.get(k), curvature, atCentre), predictors.byPlaceholder()));
        }
        Set<Node> learnt = parabolas.stream()
                .flatMap(own -> Stream.of(own.centre, own.curvature, own.bias))
                .collect(Collectors.toSet());
        GaussianBlock gaussian = GaussianBlock.of(block, standIns, learnt, mostWork);
        return gaussian == null ? null : new Whitening(gaussian, departure, parabolas, lessons);
    }

    /** True for a change of sign or of units, and a shift by a positive parameter, as by a dispersion's log. */
    private static boolean leavesCurvatureInPlace(Node linear, Block block) {
        Op op = linear.op();
        if (op != Binary.ADD && op != Binary.SUBTRACT && op != Binary.MULTIPLY) {
            return op == Unary.NEG;
        }
        return linear.inputs().stream().anyMatch(input -> {
            List<Node> read = Graphs.variables(List.of(input));
            return op == Binary.MULTIPLY
                    ? input.isScalar() && read.isEmpty()
                    : !read.isEmpty()
                            && read.stream()
                                    .allMatch(one ->
                                            !block.contains(one) && one.range().isNonNegative());
        });
    }

    public Block block() {
        return gaussian.block();
    }

    /** The terms by which the log density exceeds the stand-in's. */
    public List<Term> departure() {
        return departure;
    }

    /** Those of these parameters that the curved rows read, as a dispersion is. The parabolas do not follow them. */
    public Block readByRows(Block others) {
        List<Node> read = Graphs.variables(Term.nodes(departure));
        return others.where(one -> read.contains(one.node()));
    }

    /** Roughly the arithmetic in solving the stand-in when the other parameters have changed. */
    public double cost() {
        return gaussian.cost();
    }

    public StandIn at(Point point) {
        return new StandIn(point);
    }

    /** One chain's stand-in. */
    public final class StandIn {
        private final Point point;
        private final GaussianBlock.Conditional conditional;
        private final Routine lesson;

        /** A row that is not concave may have a mean curvature below 0, which a parabola may not. */
        private final double[][] meanCurvatures;

        private StandIn(Point point) {
            this.point = point;
            parabolas.forEach(
                    own -> List.of(own.centre, own.curvature, own.bias).forEach(point::array));
            this.conditional = gaussian.at(point);
            this.lesson = lessons.get().bind(point);
            this.meanCurvatures =
                    parabolas.stream().map(own -> new double[own.centre.size()]).toArray(double[][]::new);
        }

        public GaussianBlock.Conditional gaussian() {
            return conditional;
        }

        /** Moves the parabolas this share of the way to those that touch the rows at the block's present values. */
        public void learn(double share) {
            lesson.run();
            if (!IntStream.range(0, 3 * parabolas.size()).allMatch(i -> Rows.isFinite(lesson.output(i + i / 3)))) {
                return;
            }
            for (int k = 0; k < parabolas.size(); k++) {
                double[] centre = point.array(parabolas.get(k).centre);
                double[] bias = point.array(parabolas.get(k).bias);
                double[] curvature = point.array(parabolas.get(k).curvature);
                for (int i = 0; i < centre.length; i++) {
                    double offset = lesson.output(4 * k)[i] - centre[i];
                    double excess = lesson.output(4 * k + 1)[i] - lesson.output(4 * k + 3)[i] + curvature[i] * offset;
                    bias[i] = share == 1 || !Double.isFinite(excess) ? 0 : bias[i] + share * (excess - bias[i]);
                    centre[i] += share * offset;
                    meanCurvatures[k][i] += share * (lesson.output(4 * k + 2)[i] - meanCurvatures[k][i]);
                    curvature[i] = Math.max(0, meanCurvatures[k][i]);
                }
            }
            conditional.prepare();
        }
    }
}
