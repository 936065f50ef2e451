package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Walks toward constraints that lie too far out for any draw to meet. It lowers the sum of squared {@link Violation}s
 * by a search along coordinates (Rosenbrock 1960), which needs no slope and so serves whole numbers too.
 */
final class Descent {
    /** Rosenbrock's factors for a step that helped, and for one that harmed. */
    private static final double ONWARD = 3;

    private static final double BACK = -0.5;

    /** A step that changed nothing was too short to leave a plateau, such as a floor's. */
    private static final double WIDER = 2;

    /** An impossible row is at least this far off, so that a tie or an unknown cause still counts. */
    private static final double LEAST_VIOLATION = 1e-12;

    /** One whose distance is undefined is this far off, which can still be squared and summed. */
    private static final double MOST_VIOLATION = 1e100;

    /** Only a fall below this share of the lowest sum is progress, so that a crawl ends. */
    private static final double PROGRESS = 0.999;

    private final List<Reads> reads;
    private final Routine terms;
    private final JoinedArrays unknowns;
    private final Rng rng;

    /** Where each element may step. One that is tied to others, as in a simplex, has nowhere. */
    private final List<Range> ranges = new ArrayList<>();

    Descent(Block block, List<Term> terms, List<Reads> reads, Point point) {
        Violation violation = new Violation();
        List<Node> outputs = new ArrayList<>();
        for (Term term : terms) {
            Node rows = Binary.WEIGH
                    .of(term.scale(), term.rows())
                    .broadcast(term.rows().shape());
            outputs.addAll(List.of(rows, violation.of(rows)));
        }
        this.reads = reads;
        this.terms = point.evaluate(outputs);
        this.unknowns = block.at(point);
        this.rng = point.rng();
        block.parameters()
                .forEach(one -> ranges.addAll(Collections.nCopies(
                        one.node().size(),
                        one.support() instanceof Bounds bounds ? bounds.range() : new Range(0, 0, false))));
    }

    /** Says whether it reached a point with no impossible row before this many rounds passed without progress. */
    boolean run(int patience) {
        double[] steps = new double[unknowns.size()];
        Arrays.setAll(steps, i -> rng.nextBoolean() ? 1 : -1);
        double lowest = Double.POSITIVE_INFINITY;
        for (int fruitless = 0; fruitless < patience; fruitless++) {
            double[][] penalties = penalties();
            double total = Arrays.stream(penalties).mapToDouble(Reductions::sum).sum();
            if (total == 0) {
                return true;
            }
            if (total < PROGRESS * lowest) {
                lowest = total;
                fruitless = 0;
            }
            tryMoving(suspects(penalties), steps, burdens(penalties));
        }
        return false;
    }

    /** Steps these elements at once, and keeps each step that eased the rows which read its element. */
    private void tryMoving(int[] elements, double[] steps, double[] burdensBefore) {
        double[] before = new double[steps.length];
        unknowns.readInto(before);
        double[] after = before.clone();
        for (int i : elements) {
            // Without jitter, steps can cycle between too short and too long.
            after[i] = stepped(before[i], steps[i] * rng.nextDouble(0.5, 1.5), ranges.get(i));
        }
        unknowns.writeFrom(after);
        double[] burdens = burdens(penalties());
        for (int i : elements) {
            boolean helped = burdens[i] < burdensBefore[i];
            boolean level = burdens[i] == burdensBefore[i] && after[i] != before[i];
            steps[i] *= helped ? ONWARD : level ? WIDER : BACK;
            after[i] = helped ? after[i] : before[i];
        }
        unknowns.writeFrom(after);
    }

    /** The value itself if the step would leave the range. */
    private static double stepped(double value, double step, Range range) {
        double moved = value + (range.whole() ? Math.copySign(Math.ceil(Math.abs(step)), step) : step);
        boolean inside = range.whole()
                ? moved >= range.lower() && moved <= range.upper()
                : moved > range.lower() && moved < range.upper();
        return inside ? moved : value;
    }

    /** By term and row: the squared violation, which is 0 only where the row is possible. */
    private double[][] penalties() {
        terms.run();
        double[][] penalties = new double[reads.size()][];
        for (int k = 0; k < penalties.length; k++) {
            double[] rows = terms.output(2 * k);
            double[] violations = terms.output(2 * k + 1);
            penalties[k] = new double[rows.length];
            Arrays.setAll(penalties[k], row -> Double.isFinite(rows[row]) ? 0 : penalty(violations[row]));
        }
        return penalties;
    }

    private static double penalty(double violation) {
        double distance = LEAST_VIOLATION + (violation < MOST_VIOLATION ? violation : MOST_VIOLATION);
        return distance * distance;
    }

    /** For each element, the penalties of all the rows that read it. */
    private double[] burdens(double[][] penalties) {
        double[] burdens = new double[unknowns.size()];
        for (int k = 0; k < penalties.length; k++) {
            double total = Reductions.sum(penalties[k]);
            Arrays.stream(reads.get(k).everywhere()).forEach(i -> burdens[i] += total);
            for (Indices strand : reads.get(k).strands()) {
                for (int row = 0; row < penalties[k].length; row++) {
                    if (strand.get(row) >= 0) {
                        burdens[strand.get(row)] += penalties[k][row];
                    }
                }
            }
        }
        return burdens;
    }

    /** Of one violated term: an element that all rows read, or an own element of about half the impossible rows. */
    private int[] suspects(double[][] penalties) {
        int[] violated = IntStream.range(0, penalties.length)
                .filter(k -> Reductions.sum(penalties[k]) > 0)
                .toArray();
        int k = violated[rng.nextInt(violated.length)];
        List<Indices> strands = reads.get(k).strands();
        int[] shared = reads.get(k).everywhere();
        if (strands.isEmpty() || (shared.length > 0 && rng.nextBoolean())) {
            return shared.length == 0 ? shared : new int[] {shared[rng.nextInt(shared.length)]};
        }
        return IntStream.range(0, penalties[k].length)
                .filter(row -> penalties[k][row] > 0 && rng.nextBoolean())
                .map(strands.get(rng.nextInt(strands.size()))::get)
                .filter(i -> i >= 0)
                .distinct()
                .toArray();
    }
}
