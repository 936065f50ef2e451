package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.numeric.sparse.SparsePattern;
import io.credence.internal.numeric.sparse.SparseRows;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Degree;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A log density that is quadratic in a block, as expressions of the other parameters: c + gᵀ·x − xᵀ·Q·x/2. What is only
 * data is folded, so a term that is a number times a matrix of data costs no pass over its rows.
 */
final class Quadratic {
    /** An update that is made alone takes as long as this many in a kernel. */
    private static final double SCATTERED_COST = 2;

    private static final int WIDE = 128;

    private static final double MOST_WORK = 2e9;
    private static final long MOST_PAIRS = 1L << 31;

    /**
     * −Σ scale·weights·left·right/2 over the rows of two predictors, but for terms of lower degree.
     *
     * @param isWhole whether it is a square, and all of its term
     */
    private record Part(Node scale, Node weights, Node predictor, LinearForm left, LinearForm right, boolean isWhole) {

        /** True for a few squares of very many elements, as in a soft sum to 0, or more predictors than rows. */
        boolean isWide() {
            int rows = left.pattern().count();
            return isWhole && left.pattern().columns().length > (double) rows * Math.max(WIDE, 4 * rows);
        }
    }

    /**
     * The same density as squares and a linear rest: constant + slopes·x − Σ weights·(A·x + offsets)²/2.
     *
     * @param outputs the values of A, the offsets, the weights, the slopes and the constant
     */
    record Squares(SparseRows matrix, List<Node> outputs) {}

    private final Block block;
    private final List<Term> terms;
    private final List<Term> linear;
    private final List<Part> parts;
    /** These are in no other list, and in none of Q, g and c. */
    private final List<Part> wide;

    private final SparsePattern pattern;

    private Quadratic(
            Block block,
            List<Term> terms,
            List<Term> linear,
            List<Part> parts,
            List<Part> wide,
            SparsePattern pattern) {
        this.wide = wide;
        this.block = block;
        this.terms = terms;
        this.linear = linear;
        this.parts = parts;
        this.pattern = pattern;
    }

    /** For terms of degree 2 or less. Null if they cannot be read, or a factor would be more work than this. */
    static @Nullable Quadratic of(Block block, List<Term> given, double mostWork) {
        List<Term> terms = Term.rewritten(
                given.stream().map(term -> withOthersInScale(term, block)).toList(), Graphs::share);
        List<Term> linear = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        Map<Part, Term> wide = new LinkedHashMap<>();
        for (Term term : terms) {
            if (Degree.of(term, block::contains) < 2) {
                linear.add(term);
                continue;
            }
            int before = parts.size();
            if (!addParts(term, block, parts)) {
                return null;
            }
            parts.stream().skip(before).filter(Part::isWide).forEach(part -> wide.put(part, term));
        }
        List<Part> narrow =
                parts.stream().filter(part -> !wide.containsKey(part)).toList();
        if (wide.isEmpty() || !mayStandAlone(block, narrow)) {
            return withPattern(block, terms, linear, parts, List.of(), mostWork);
        }
        List<Term> rest =
                terms.stream().filter(term -> !wide.containsValue(term)).toList();
        return withPattern(block, rest, linear, narrow, List.copyOf(wide.keySet()), mostWork);
    }

    /** Whether these parts are likely to be proper: each element is in one, and no two flat priors can trade off. */
    private static boolean mayStandAlone(Block block, List<Part> parts) {
        BitSet read = new BitSet();
        parts.forEach(part -> Arrays.stream(part.left.pattern().columns()).forEach(read::set));
        return read.cardinality() == block.size()
                && block.where(Parameter::isFlat).parameters().size() <= 1;
    }

    private static @Nullable Quadratic withPattern(
            Block block, List<Term> terms, List<Term> linear, List<Part> parts, List<Part> wide, double mostWork) {
        int[][] neighbours = neighbours(block.size(), parts);
        SparsePattern pattern = neighbours == null ? null : SparsePattern.of(neighbours, Math.min(mostWork, MOST_WORK));
        return pattern == null ? null : new Quadratic(block, terms, linear, parts, wide, pattern);
    }

    /** Moves scalar factors that read other parameters into the scale, and all others out of it. */
    private static Term withOthersInScale(Term term, Block block) {
        Predicate<Node> outside =
                base -> base.isScalar() && !base.isConstant() && Degree.of(base, block::contains) == 0;
        Product product = Product.of(Product.times(term.scale(), term.rows(), term.masked()));
        return new Term(
                product.where(outside).node(),
                product.where(outside.negate()).node().broadcast(term.rows().shape()),
                product.masked());
    }

    private static boolean addParts(Term term, Block block, List<Part> parts) {
        Predictors predictors = new Predictors(block, node -> false);
        Node rows = predictors.read(new Term(Node.ONE, term.rows(), term.masked()));
        if (rows == null) {
            return false;
        }
        List<Node> placeholders = predictors.in(rows);
        List<Node> arrays = Graphs.imagesOf(placeholders, predictors.byPlaceholder());
        List<LinearForm> forms = new ArrayList<>();
        for (Node array : arrays) {
            LinearForm form = LinearForm.of(array, block);
            if (form == null) {
                return false;
            }
            forms.add(form);
        }
        Product product = Product.of(rows);
        Predicate<Node> isFree = base -> predictors.in(base).isEmpty();
        if (product.where(isFree.negate()).exponents().equals(Map.of(placeholders.get(0), 2.0))) {
            parts.add(new Part(
                    term.scale(),
                    product.where(isFree).node().times(-2),
                    arrays.get(0),
                    forms.get(0),
                    forms.get(0),
                    true));
            return true;
        }
        Map<Node, Node> zeros = zeros(placeholders);
        for (int i = 0; i < forms.size(); i++) {
            for (int j = 0; j <= i; j++) {
                Node curvature = Predictors.slope(Predictors.slope(rows, placeholders.get(i)), placeholders.get(j));
                Node weights = Graphs.substitute(curvature, zeros).times(i == j ? -1 : -2);
                if (!weights.is(0)) {
                    parts.add(new Part(term.scale(), weights, arrays.get(i), forms.get(i), forms.get(j), false));
                }
            }
        }
        return true;
    }

    /** The elements that share a row with each; null if they are too many to list. */
    private static int @Nullable [][] neighbours(int size, List<Part> parts) {
        List<SparseRows[]> sides = new ArrayList<>();
        for (Part part : parts) {
            sides.add(new SparseRows[] {part.left.pattern(), part.right.pattern()});
            if (part.left != part.right) {
                sides.add(new SparseRows[] {part.right.pattern(), part.left.pattern()});
            }
        }
        List<int[]> rows = sides.stream().map(side -> side[0].rows()).toList();
        List<SparseRows> byColumn = sides.stream()
                .map(side -> SparseRows.grouping(side[0].columns(), size))
                .toList();
        List<BitSet> repeats = sides.stream()
                .map(side -> side[0] == side[1] ? repeatsOf(side[0]) : new BitSet())
                .toList();
        int[][] neighbours = new int[size][];
        int[] marks = new int[size];
        int[] found = new int[size];
        long pairs = 0;
        for (int element = 0; element < size && pairs < MOST_PAIRS; element++) {
            int count = 0;
            marks[element] = element + 1;
            for (int s = 0; s < sides.size(); s++) {
                SparseRows other = sides.get(s)[1];
                SparseRows entries = byColumn.get(s);
                for (int p = entries.starts()[element]; p < entries.starts()[element + 1]; p++) {
                    int row = rows.get(s)[entries.columns()[p]];
                    for (int k = other.starts()[row];
                            !repeats.get(s).get(row) && k < other.starts()[row + 1];
                            k++, pairs++) {
                        if (marks[other.columns()[k]] != element + 1) {
                            marks[other.columns()[k]] = element + 1;
                            found[count++] = other.columns()[k];
                        }
                    }
                }
            }
            neighbours[element] = Arrays.copyOf(found, count);
            // Listing a neighbour costs far more than passing one.
            pairs += 100L * count;
        }
        return pairs < MOST_PAIRS ? neighbours : null;
    }

    private static BitSet repeatsOf(SparseRows matrix) {
        BitSet repeats = new BitSet();
        for (int row = 0, end; row < matrix.count(); row = end) {
            end = matrix.endOfRun(row);
            repeats.set(row + 1, end);
        }
        return repeats;
    }

    private static Map<Node, Node> zeros(List<Node> variables) {
        Map<Node, Node> zeros = new IdentityHashMap<>();
        variables.forEach(variable -> zeros.put(variable, Node.ZERO.broadcast(variable.shape())));
        return zeros;
    }

    SparsePattern pattern() {
        return pattern;
    }

    /** The other parameters that it reads. */
    List<Node> variables() {
        List<Node> read = new ArrayList<>(Term.nodes(terms));
        wide.forEach(part -> read.addAll(List.of(part.scale, part.weights, part.predictor)));
        return Graphs.variables(read).stream()
                .filter(one -> !block.contains(one))
                .toList();
    }

    /** Q as the pattern's entries, g, and c. */
    List<Node> coefficients() {
        List<Node> precision = new ArrayList<>();
        for (Part part : parts) {
            precision.add(scaled(part.scale, Gram.of(pattern, part.left, part.right, part.weights.times(0.5))));
        }
        return List.of(
                total(precision, pattern.entries()),
                slopesAtZero(terms),
                Graphs.substitute(Term.total(terms), zeros(block.variables())));
    }

    /** A number times a vector. If that is data that are mostly 0, only the rest are multiplied. */
    private static Node scaled(Node scale, Node vector) {
        if (!vector.isConstant() || scale.isConstant()) {
            return scale.weigh(vector);
        }
        double[] values = vector.values();
        Indices used = new Indices(
                IntStream.range(0, values.length).filter(i -> values[i] != 0).toArray());
        return 8 * used.count() > values.length
                ? scale.times(vector)
                : Scatter.of(scale.times(Gather.of(vector, used)), used, vector.shape());
    }

    private static Node total(List<Node> addends, int size) {
        List<Node> nonZero = addends.stream().filter(addend -> !addend.is(0)).toList();
        return Scatter.total(nonZero).broadcast(Shape.vector(size));
    }

    /** Each term's scale is applied last, so that the pass over its rows does not depend on it. */
    private Node slopesAtZero(List<Term> some) {
        List<Node> slopes = some.stream()
                .map(term -> Concat.of(Gradient.of(term.rows().sum(), block.variables())))
                .toList();
        List<Node> atZero = Graphs.substitute(slopes, zeros(block.variables()));
        return total(
                IntStream.range(0, some.size())
                        .mapToObj(k -> scaled(some.get(k).scale(), atZero.get(k)))
                        .toList(),
                block.size());
    }

    /** Empty unless every quadratic term is a square. */
    Optional<Squares> asSquares() {
        if (!parts.stream().allMatch(Part::isWhole)) {
            return Optional.empty();
        }
        SquaredRows all = rowsOf(parts);
        return Optional.of(new Squares(
                all.matrix(),
                List.of(
                        all.values(),
                        all.offsets(),
                        all.weights(),
                        slopesAtZero(linear),
                        Graphs.substitute(Term.total(linear), zeros(block.variables())))));
    }

    /** Those that Q, g and c leave out. Their outputs end with the weights. */
    Optional<Squares> wideSquares() {
        return Optional.of(wide)
                .filter(some -> !some.isEmpty())
                .map(this::rowsOf)
                .map(rows -> new Squares(rows.matrix(), List.of(rows.values(), rows.offsets(), rows.weights())));
    }

    int wideRows() {
        return wide.stream().mapToInt(part -> part.left.pattern().count()).sum();
    }

    private SquaredRows rowsOf(List<Part> some) {
        return SquaredRows.stacked(some.stream()
                .map(part -> new SquaredRows(
                                part.left.pattern(),
                                part.left.values(),
                                Graphs.substitute(part.predictor, zeros(block.variables())),
                                part.weights.broadcast(part.predictor.shape()))
                        .reduced(pattern)
                        .times(part.scale))
                .toList());
    }

    /** Roughly the arithmetic in a factor and a solution. Its multiplications mostly vectorise. */
    double factorCost() {
        return pattern.work() / 2
                + SCATTERED_COST * pattern.scatteredWork()
                + 5.0 * pattern.entries()
                + 20.0 * block.size()
                + wideRows() * (4.0 * pattern.entries() + (10.0 + wideRows()) * block.size());
    }

    /** Roughly the arithmetic in the coefficients and a factor, when these variables change. */
    double cost(Predicate<Node> varies) {
        Predicate<Node> changes =
                node -> Graphs.variables(List.of(node)).stream().anyMatch(varies.and(one -> !block.contains(one)));
        double cost = factorCost();
        for (Part part : parts) {
            cost += changes.test(part.weights) || changes.test(part.left.values()) || changes.test(part.right.values())
                    ? Gram.products(part.left.pattern(), part.right.pattern())
                    : 0;
        }
        return cost
                + 2
                        * Program.cost(
                                terms.stream().map(Term::rows).filter(changes).toList());
    }
}
