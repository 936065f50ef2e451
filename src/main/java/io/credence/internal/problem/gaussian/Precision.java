package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Neighbours;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The precision matrix of terms that are quadratic in a block, and in the same pattern the curvature of any others.
 * Most terms are a number times a matrix of data, which is found once; the rest are probed on each update.
 */
final class Precision {
    private static final double MOST_WORK = 5e8;
    private static final int MOST_FIXED_PARTS = 32;

    /** The non-zero entries of a matrix of data. */
    private record Fixed(int[] entries, double[] values) {}

    private final Block block;
    private final SparsePattern pattern;
    private final Probes probes;
    private final Node vector;
    private final List<Fixed> fixed = new ArrayList<>();
    private final Program multipliers;
    private final @Nullable Program product;
    private final double cost;

    private Precision(Block block, List<Term> terms, SparsePattern pattern) {
        this.block = block;
        this.pattern = pattern;
        this.probes = new Probes(pattern);
        this.vector = Variable.placeholder("probe", Shape.vector(block.size()));
        Map<Node, List<Term>> byMultiplier = new LinkedHashMap<>();
        List<Term> changing = new ArrayList<>();
        List<Term> split =
                Term.rewritten(terms.stream().map(this::withOthersInScale).toList(), Graphs::share);
        for (Term term : split) {
            boolean ofData = Graphs.variables(List.of(term.rows())).stream().allMatch(block::contains)
                    && !readsBlock(term.scale());
            if (ofData && (byMultiplier.size() < MOST_FIXED_PARTS || byMultiplier.containsKey(term.scale()))) {
                byMultiplier
                        .computeIfAbsent(term.scale(), key -> new ArrayList<>())
                        .add(new Term(Node.ONE, term.rows(), term.masked()));
            } else {
                changing.add(term);
            }
        }
        byMultiplier.values().forEach(part -> fixed.add(measure(part)));
        this.multipliers = Program.of(List.copyOf(byMultiplier.keySet()));
        List<Node> changingProduct = changing.isEmpty() ? List.of() : List.of(timesVector(changing));
        this.product = changing.isEmpty() ? null : Program.staged(changingProduct, List.of(vector));
        this.cost = pattern.work() + pattern.entries() + probes.count() * Program.cost(changingProduct);
    }

    /** Null if the matrix is too large and too dense to factorise on every sweep. */
    static @Nullable Precision of(Block block, List<Term> terms, double mostWork) {
        List<Term> bent = terms.stream()
                .filter(term -> Degree.of(term, block::contains) >= 2)
                .toList();
        List<Term> quadratic = bent.stream()
                .filter(term -> Degree.of(term, block::contains) == 2)
                .toList();
        Dependence dependence = new Dependence(block.variables());
        int[][] neighbours =
                Neighbours.of(block.size(), bent.stream().map(dependence::of).toList());
        SparsePattern pattern = neighbours == null ? null : SparsePattern.of(neighbours, Math.min(mostWork, MOST_WORK));
        return pattern == null ? null : new Precision(block, quadratic, pattern);
    }

    private boolean readsBlock(Node node) {
        return Graphs.variables(List.of(node)).stream().anyMatch(block::contains);
    }

    /** Moves scalar factors that read other parameters into the scale, and constant ones out of it. */
    private Term withOthersInScale(Term term) {
        if (term.masked()) {
            return term;
        }
        Predicate<Node> outside = base -> base.isScalar() && !base.isConstant() && !readsBlock(base);
        Product product = Product.of(term.scale().times(term.rows()));
        return new Term(
                product.where(outside).node(),
                product.where(outside.negate()).node().broadcast(term.rows().shape()),
                product.masked());
    }

    /** The product of these terms' precision and the probe. */
    private Node timesVector(List<Term> terms) {
        List<Node> variables = block.variables();
        Node gradient = Concat.of(Gradient.of(Term.total(terms).neg(), variables));
        return Concat.of(Gradient.pullBack(gradient, vector, variables));
    }

    private Fixed measure(List<Term> terms) {
        Map<Node, double[]> given = new IdentityHashMap<>();
        double[] probe = new double[block.size()];
        given.put(vector, probe);
        Node measured = timesVector(terms);
        Graphs.variables(List.of(measured))
                .forEach(variable -> given.putIfAbsent(variable, new double[variable.size()]));
        double[] matrix = new double[pattern.entries()];
        probes.addTo(matrix, probe, Evaluator.bind(List.of(measured), given, Rng.of(0)));
        int[] entries = IntStream.range(0, matrix.length)
                .filter(entry -> matrix[entry] != 0)
                .toArray();
        return new Fixed(
                entries,
                Arrays.stream(entries).mapToDouble(entry -> matrix[entry]).toArray());
    }

    SparsePattern pattern() {
        return pattern;
    }

    /** The block's elements in the order of elimination. */
    int[] eliminationOrder() {
        return IntStream.range(0, block.size()).map(pattern::element).toArray();
    }

    int probeCount() {
        return probes.count();
    }

    double cost() {
        return cost;
    }

    /** The program for {@link #bindCurvature}; null if the terms have no second derivative. */
    @Nullable
    Program curvature(List<Term> terms) {
        List<Node> gradient = Gradient.of(Term.total(terms), block.variables());
        return Gradient.blockedVariables(gradient).stream().anyMatch(block::contains)
                ? null
                : Program.staged(List.of(timesVector(terms)), List.of(vector));
    }

    /** Code that fills {@code matrix} with minus the Hessian of some terms, at the point's present values. */
    Runnable bindCurvature(Program curvature, Point point, double[] matrix) {
        double[] probe = point.array(vector);
        Routine routine = curvature.bind(point);
        return () -> {
            Arrays.fill(matrix, 0);
            routine.prepare();
            probes.addTo(matrix, probe, routine);
        };
    }

    /** Code that fills {@code matrix} for the point's present values of the other parameters. */
    Runnable bind(Point point, double[] matrix) {
        Routine scales = multipliers.bind(point);
        double[] probe = point.array(vector);
        Routine changing = product == null ? null : product.bind(point);
        Fixed[] own = fixed.stream()
                .map(part -> new Fixed(part.entries.clone(), part.values.clone()))
                .toArray(Fixed[]::new);
        return () -> {
            scales.run();
            Arrays.fill(matrix, 0);
            for (int k = 0; k < own.length; k++) {
                Fixed part = own[k];
                double scale = scales.output(k)[0];
                for (int i = 0; i < part.entries.length; i++) {
                    matrix[part.entries[i]] += scale * part.values[i];
                }
            }
            if (changing != null) {
                changing.prepare();
                probes.addTo(matrix, probe, changing);
            }
        };
    }
}
