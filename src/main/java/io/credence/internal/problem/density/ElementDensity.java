package io.credence.internal.problem.density;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The conditional log density of each element of one variable. Elements that meet in no row form a class, and one
 * evaluation of the terms serves the whole class, so a sweep is linear in the model's size.
 */
public final class ElementDensity {
    /** The rows of one term that read a member of a class, and which member each reads. */
    private record Credit(int term, int[] rows, int[] members) {}

    private final List<int[]> classes = new ArrayList<>();
    private final List<List<Credit>> credits = new ArrayList<>();
    private final Program program;
    private final int termCount;
    private final double cost;

    public ElementDensity(Node variable, List<Term> terms) {
        Dependence dependence = new Dependence(List.of(variable));
        List<Reads> reads = variable.size() == 1
                ? List.of()
                : terms.stream().map(dependence::of).toList();
        colour(variable.size(), reads);
        boolean oneByOne = classes.size() == variable.size();
        if (!oneByOne) {
            credit(variable.size(), reads);
        }
        List<Node> outputs = oneByOne ? List.of(Node.ONE, Term.total(terms)) : Term.nodes(terms);
        this.termCount = outputs.size() / 2;
        this.program = Program.staged(outputs, List.of(variable));
        this.cost = Program.cost(outputs) * classes.size();
    }

    /** An element that all rows of some term read is a class of its own; the rest are coloured greedily. */
    private void colour(int size, List<Reads> reads) {
        BitSet alone = new BitSet();
        reads.forEach(term -> Arrays.stream(term.everywhere()).forEach(alone::set));
        int[][] neighbours = Neighbours.of(
                size,
                reads.stream()
                        .map(term -> new Reads(term.strands(), new int[0]))
                        .toList());
        int[] colours = new int[size];
        List<IntStream.Builder> members = new ArrayList<>();
        BitSet taken = new BitSet();
        for (int element = 0; element < size; element++) {
            if (neighbours == null || alone.get(element)) {
                colours[element] = size;
                classes.add(new int[] {element});
                continue;
            }
            taken.clear();
            for (int neighbour : neighbours[element]) {
                if (neighbour < element && colours[neighbour] < size) {
                    taken.set(colours[neighbour]);
                }
            }
            colours[element] = taken.nextClearBit(0);
            if (colours[element] == members.size()) {
                members.add(IntStream.builder());
            }
            members.get(colours[element]).add(element);
        }
        members.forEach(builder -> classes.add(builder.build().toArray()));
    }

    private void credit(int size, List<Reads> reads) {
        for (int[] members : classes) {
            List<Credit> ofClass = new ArrayList<>();
            credits.add(ofClass);
            if (members.length == 1) {
                continue;
            }
            int[] place = Indices.of(size, element -> -1).array();
            IntStream.range(0, members.length).forEach(i -> place[members[i]] = i);
            for (int term = 0; term < reads.size(); term++) {
                List<Indices> strands = reads.get(term).strands();
                int[] member = Indices.of(strands.isEmpty() ? 0 : strands.get(0).count(), row -> -1)
                        .array();
                for (Indices strand : strands) {
                    Arrays.setAll(
                            member,
                            row -> strand.get(row) < 0 ? member[row] : Math.max(member[row], place[strand.get(row)]));
                }
                int[] rows = IntStream.range(0, member.length)
                        .filter(row -> member[row] >= 0)
                        .toArray();
                ofClass.add(new Credit(
                        term, rows, Arrays.stream(rows).map(row -> member[row]).toArray()));
            }
        }
    }

    /** The elements of each class. */
    public List<int[]> classes() {
        return classes;
    }

    /** Roughly the arithmetic in one evaluation for every class. */
    public double cost() {
        return cost;
    }

    public Conditional at(Point point) {
        return new Conditional(program.bind(point));
    }

    /** The densities at one point's values of the other parameters. */
    public final class Conditional {
        private final Routine routine;

        private Conditional(Routine routine) {
            this.routine = routine;
        }

        /** Takes up the other parameters' present values. */
        public void prepare() {
            routine.prepare();
        }

        /** The log density of the whole blanket, which is that of any element that is a class of its own. */
        public double total() {
            routine.run();
            double total = 0;
            for (int term = 0; term < termCount; term++) {
                total += Binary.WEIGH.at(routine.output(2 * term)[0], Reductions.sum(routine.output(2 * term + 1)));
            }
            return BlockDensity.finiteOrZeroDensity(total);
        }

        /** Writes the log density of each member of a class, at the variable's present values. */
        public void evaluate(int ofClass, double[] out) {
            int size = classes.get(ofClass).length;
            if (size == 1) {
                out[0] = total();
                return;
            }
            routine.run();
            Arrays.fill(out, 0, size, 0);
            List<Credit> parts = credits.get(ofClass);
            for (int k = 0; k < parts.size(); k++) {
                Credit credit = parts.get(k);
                double scale = routine.output(2 * credit.term)[0];
                double[] rows = routine.output(2 * credit.term + 1);
                for (int i = 0; i < credit.rows.length; i++) {
                    out[credit.members[i]] += Binary.WEIGH.at(scale, rows[credit.rows[i]]);
                }
            }
            for (int i = 0; i < size; i++) {
                out[i] = BlockDensity.finiteOrZeroDensity(out[i]);
            }
        }
    }
}
