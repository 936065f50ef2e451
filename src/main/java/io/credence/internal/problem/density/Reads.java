package io.credence.internal.problem.density;

import io.credence.internal.graph.Indices;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The elements of a block that the rows of an array read.
 *
 * @param strands row i reads {@code strand.get(i)} of each, or nothing where that is -1
 * @param everywhere what every row may read, sorted
 */
public record Reads(List<Indices> strands, int[] everywhere) {
    static final Reads NOTHING = new Reads(List.of(), new int[0]);
    private static final int MOST_STRANDS = 32;

    public boolean isEmpty() {
        return strands.isEmpty() && everywhere.length == 0;
    }

    static Reads union(List<Reads> parts) {
        List<Reads> some = parts.stream().filter(part -> !part.isEmpty()).toList();
        if (some.size() <= 1) {
            return some.isEmpty() ? NOTHING : some.get(0);
        }
        Reads union = new Reads(
                some.stream().flatMap(part -> part.strands.stream()).distinct().toList(),
                distinct(some.stream().flatMapToInt(part -> Arrays.stream(part.everywhere))));
        return union.strands.size() > MOST_STRANDS ? union.blurred() : union;
    }

    /** The elements that one row reads, sorted. */
    public int[] ofRow(int row) {
        return distinct(
                IntStream.concat(strands.stream().mapToInt(strand -> strand.get(row)), Arrays.stream(everywhere)));
    }

    /** Forgets which row reads which element. */
    public Reads blurred() {
        IntStream inStrands = strands.stream().flatMapToInt(strand -> Arrays.stream(strand.array()));
        return strands.isEmpty()
                ? this
                : new Reads(List.of(), distinct(IntStream.concat(inStrands, Arrays.stream(everywhere))));
    }

    /** The same for this many rows, with a few elements that all of them read spelt out as strands. */
    Reads speltOut(int rows) {
        if (everywhere.length == 0 || everywhere.length + strands.size() > MOST_STRANDS) {
            return this;
        }
        Stream<Indices> repeated = Arrays.stream(everywhere).mapToObj(element -> Indices.of(rows, row -> element));
        return new Reads(Stream.concat(strands.stream(), repeated).toList(), NOTHING.everywhere);
    }

    /** What is read by rows that each read these rows of this array. */
    Reads through(int[] rows) {
        return new Reads(
                strands.stream()
                        .map(strand -> Indices.of(rows.length, i -> rows[i] < 0 ? -1 : strand.get(rows[i])))
                        .toList(),
                everywhere);
    }

    private static int[] distinct(IntStream elements) {
        int[] sorted = elements.sorted().toArray();
        return IntStream.range(0, sorted.length)
                .filter(i -> sorted[i] >= 0 && (i == 0 || sorted[i] != sorted[i - 1]))
                .map(i -> sorted[i])
                .toArray();
    }
}
