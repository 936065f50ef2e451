package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Variable;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.problem.density.Block;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A live array for each parameter of a problem, read and written as one vector in the order of the model's priors. */
final class DeclaredOrder {
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Slice(int place, double[] array, int from, int length) {}

    private final double[][] arrays;
    private final int[] offsets;

    /** A parameter that is no stack may have an array of any length, such as that of its coordinates. */
    DeclaredOrder(Block block, IntFunction<double[]> arrayOfParameter) {
        List<Slice> slices = new ArrayList<>();
        for (int k = 0; k < block.parameters().size(); k++) {
            List<Prior> members = block.parameters().get(k).members();
            double[] array = arrayOfParameter.apply(k);
            int from = 0;
            for (Prior member : members) {
                int length = members.size() == 1 ? array.length : member.node().size();
                slices.add(new Slice(((Variable) member.node().op()).index(), array, from, length));
                from += length;
            }
        }
        slices.sort(Comparator.comparingInt(Slice::place));
        this.arrays = slices.stream()
                .flatMap(slice -> Collections.nCopies(slice.length, slice.array).stream())
                .toArray(double[][]::new);
        this.offsets = slices.stream()
                .flatMapToInt(slice -> IntStream.range(slice.from, slice.from + slice.length))
                .toArray();
    }

    void readInto(double[] vector) {
        for (int i = 0; i < offsets.length; i++) {
            vector[i] = arrays[i][offsets[i]];
        }
    }

    void writeFrom(double[] vector) {
        for (int i = 0; i < offsets.length; i++) {
            arrays[i][offsets[i]] = vector[i];
        }
    }
}
