package io.credence.internal.language.regression;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.data.column.Quotes.quoted;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.data.Table;
import io.credence.distribution.Argument;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.sparse.SparseFactor;
import io.credence.internal.numeric.sparse.SparsePattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which areas border on which. Each connected part gets a spanning tree, and a field that sums to 0 over the part is
 * held as its flows along the tree's edges: that is exact, and keeps the precision sparse.
 */
public final class Neighbourhood {
    private static final double MOST_WORK = 2e9;

    private final Levels areas;
    private final int[][] neighbours;

    /** The edges of the trees, as each area but a root, and its parent. */
    private final int[] children;

    private final int[] parents;

    /** For each area, the geometric mean of the variances in its part, under steps with an sd of 1. */
    private final double[] variances;

    /** Of the precision of the flows, once each part is scaled to a variance of 1. */
    private double logDeterminant;

    /** Each pair may be listed in either order, or in both. */
    public Neighbourhood(String[] from, String[] to) {
        if (from.length != to.length || from.length == 0) {
            throw new IllegalArgumentException("from has " + from.length + " areas and to has " + to.length
                    + ", but they must list the two sides of each border, and at least one.");
        }
        this.areas = Table.empty()
                .with("area", Stream.of(from, to).flatMap(Arrays::stream).toArray(String[]::new))
                .levels("area");
        this.neighbours = adjacency(areas, from.length);
        this.variances = new double[areas.size()];
        int[] parentOf = new int[areas.size()];
        Arrays.fill(parentOf, -1);
        List<List<Integer>> parts = new ArrayList<>();
        for (int root = 0; root < parentOf.length; root++) {
            if (parentOf[root] < 0) {
                parts.add(span(root, parentOf));
            }
        }
        this.children = IntStream.range(0, parentOf.length)
                .filter(area -> parentOf[area] != area)
                .toArray();
        this.parents = Arrays.stream(children).map(child -> parentOf[child]).toArray();
        scale(parts);
    }

    private static int[][] adjacency(Levels areas, int borders) {
        int[] codes = areas.codes();
        List<Set<Integer>> sets =
                Stream.<Set<Integer>>generate(TreeSet::new).limit(areas.size()).toList();
        for (int k = 0; k < borders; k++) {
            if (codes[k] == codes[borders + k]) {
                throw new IllegalArgumentException(
                        quoted(areas.labels().get(codes[k])) + " is listed as its own neighbour.");
            }
            sets.get(codes[k]).add(codes[borders + k]);
            sets.get(codes[borders + k]).add(codes[k]);
        }
        return sets.stream()
                .map(set -> set.stream().mapToInt(area -> area).toArray())
                .toArray(int[][]::new);
    }

    /** Breadth first, which keeps the tree shallow and the flows well conditioned. Gives the part, its root first. */
    private List<Integer> span(int root, int[] parentOf) {
        List<Integer> part = new ArrayList<>(List.of(root));
        parentOf[root] = root;
        for (int next = 0; next < part.size(); next++) {
            for (int neighbour : neighbours[part.get(next)]) {
                if (parentOf[neighbour] < 0) {
                    parentOf[neighbour] = part.get(next);
                    part.add(neighbour);
                }
            }
        }
        return part;
    }

    /** Tying each root down makes the precision proper, and changes no difference from a part's mean. */
    private void scale(List<List<Integer>> parts) {
        SparsePattern pattern = SparsePattern.of(neighbours, MOST_WORK);
        if (pattern == null) {
            throw new IllegalArgumentException(
                    "The " + areas.size() + " areas have too many borders to be factorised.");
        }
        double[] entries = new double[pattern.entries()];
        for (int area = 0; area < neighbours.length; area++) {
            entries[pattern.start(pattern.position(area))] = neighbours[area].length;
            for (int neighbour : neighbours[area]) {
                entries[pattern.entry(pattern.position(area), pattern.position(neighbour))] = -1;
            }
        }
        parts.forEach(part -> entries[pattern.start(pattern.position(part.get(0)))]++);
        SparseFactor factor = new SparseFactor(pattern);
        factor.factorise(entries);
        double[] rowSums = new double[neighbours.length];
        Arrays.fill(rowSums, 1);
        factor.solveLower(rowSums);
        Blocks.multiply(rowSums, factor.inversePivots(), rowSums);
        factor.solveUpper(rowSums);
        factor.invert(entries);
        logDeterminant = -Arrays.stream(factor.inversePivots(), 0, rowSums.length)
                .map(StrictMath::log)
                .sum();
        for (List<Integer> part : parts) {
            double size = part.size();
            double ofMean = part.stream()
                            .mapToDouble(area -> rowSums[pattern.position(area)])
                            .sum()
                    / size
                    / size;
            double meanLog = part.stream()
                            .mapToInt(pattern::position)
                            .mapToDouble(
                                    at -> StrictMath.log(entries[pattern.start(at)] - 2 * rowSums[at] / size + ofMean))
                            .sum()
                    / size;
            part.forEach(area -> variances[area] = StrictMath.exp(meanLog));
            logDeterminant += 2 * StrictMath.log(size) + (size - 1) * meanLog;
        }
    }

    /** Those that have a neighbour. */
    Levels areas() {
        return areas;
    }

    /** The field that these flows leave in each area. */
    Vec field(Vec flows) {
        Shape shape = Shape.vector(areas.size());
        return (Vec) exprOf(Scatter.of(nodeOf(flows), new Indices(children), shape)
                .minus(Scatter.of(nodeOf(flows), new Indices(parents), shape)));
    }

    /**
     * The flows of an intrinsic autoregression (Besag 1974), scaled so that a typical area has this sd (Sørbye and Rue
     * 2014).
     */
    VectorDistribution intrinsic(Real sd) {
        return new Intrinsic(sd);
    }

    private final class Intrinsic implements VectorDistribution {
        private final Real sd;

        Intrinsic(Real sd) {
            this.sd = sd;
        }

        @Override
        public int length() {
            return children.length;
        }

        @Override
        public Support support() {
            return Support.real();
        }

        @Override
        public List<Argument> arguments() {
            return List.of(Argument.positive("sd", sd));
        }

        @Override
        public Real logDensity(Vec flows) {
            int[] from = IntStream.range(0, neighbours.length)
                    .flatMap(area -> above(area).map(other -> area))
                    .toArray();
            int[] to =
                    IntStream.range(0, neighbours.length).flatMap(this::above).toArray();
            Vec field = field(flows);
            Vec squares = square(field.at(from).minus(field.at(to)))
                    .times(Arrays.stream(from)
                            .mapToDouble(area -> variances[area])
                            .toArray());
            return sum(squares)
                    .div(square(sd))
                    .times(-0.5)
                    .minus(log(sd).times(length()))
                    .plus((logDeterminant - length() * Math.log(2 * Math.PI)) / 2);
        }

        private IntStream above(int area) {
            return Arrays.stream(neighbours[area]).filter(other -> other > area);
        }
    }
}
