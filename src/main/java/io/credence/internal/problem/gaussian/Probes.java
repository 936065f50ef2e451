package io.credence.internal.problem.gaussian;

import io.credence.internal.graph.Routine;
import io.credence.internal.numeric.sparse.SparsePattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The few vectors whose products with a sparse symmetric matrix reveal all its entries. Each vector marks the elements
 * of one colour; colours are such that no other marked element adds to a wanted entry.
 */
final class Probes {
    /**
     * After multiplying by the vector that marks {@code marked}, the product at {@code elements[i]} is {@code
     * entries[i]}.
     */
    private record Probe(int[] marked, int[] elements, int[] entries) {}

    private final List<Probe> probes = new ArrayList<>();

    Probes(SparsePattern pattern) {
        int[] colours = colour(pattern);
        int count = Arrays.stream(colours).max().orElse(-1) + 1;
        List<IntStream.Builder> marked = builders(count);
        List<IntStream.Builder> elements = builders(count);
        List<IntStream.Builder> entries = builders(count);
        for (int i = 0; i < pattern.size(); i++) {
            int[] neighbours = pattern.neighbours(i);
            marked.get(colours[i]).add(pattern.element(i));
            for (int k = neighbours.length; k == neighbours.length || (k >= 0 && neighbours[k] > i); k--) {
                int j = k == neighbours.length ? i : neighbours[k];
                elements.get(colours[j]).add(pattern.element(i));
                entries.get(colours[j]).add(pattern.entry(j, i));
            }
        }
        for (int c = 0; c < count; c++) {
            probes.add(new Probe(
                    marked.get(c).build().toArray(),
                    elements.get(c).build().toArray(),
                    entries.get(c).build().toArray()));
        }
    }

    private static List<IntStream.Builder> builders(int count) {
        return Stream.generate(IntStream::builder).limit(count).toList();
    }

    /**
     * Row i yields its diagonal and its later neighbours, so each of those needs a colour unique among i's neighbours.
     */
    private static int[] colour(SparsePattern pattern) {
        int[] colours = new int[pattern.size()];
        BitSet taken = new BitSet();
        for (int v = pattern.size() - 1; v >= 0; v--) {
            taken.clear();
            for (int near : pattern.neighbours(v)) {
                if (near > v) {
                    taken.set(colours[near]);
                }
                int[] beyond = pattern.neighbours(near);
                for (int k = beyond.length - 1; k >= 0 && beyond[k] > Math.max(v, near); k--) {
                    taken.set(colours[beyond[k]]);
                }
            }
            colours[v] = taken.nextClearBit(0);
        }
        return colours;
    }

    int count() {
        return probes.size();
    }

    /** Adds to {@code matrix} the one that the routine multiplies {@code vector} by. The vector must start as zeros. */
    void addTo(double[] matrix, double[] vector, Routine product) {
        for (int c = 0; c < probes.size(); c++) {
            Probe probe = probes.get(c);
            mark(vector, probe, 1);
            product.run();
            double[] result = product.output(0);
            for (int i = 0; i < probe.entries.length; i++) {
                matrix[probe.entries[i]] += result[probe.elements[i]];
            }
            mark(vector, probe, 0);
        }
    }

    private static void mark(double[] vector, Probe probe, double value) {
        for (int element : probe.marked) {
            vector[element] = value;
        }
    }
}
