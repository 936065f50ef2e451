package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.loo.Blankets.Addend;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;

/**
 * Short Metropolis chains on the posterior without one row, which measure how much of it lies beyond all the draws.
 * The Pareto k only infers that from a tail, and can come out low by chance. Just what the row reads is moved, by
 * differences between draws (ter Braak 2006).
 */
final class Refit {
    /**
     * At a Pareto k of 0.7, about a tenth of the mass lies beyond the draws. This leaves room for the chains' noise.
     */
    private static final double MOST_UNSEEN = 0.25;

    private static final int CHAINS = 4;
    private static final int STEPS = 500;

    /** A step is a difference times a factor from this range, since the new posterior's width is unknown. */
    private static final double SHORTEST = 0.05;

    private static final double LONGEST = 2;

    /** One number of a parameter: its place at the point, and its draws. */
    private record Slot(double[] array, int offset, Trace trace) {}

    private final List<Slot> all = new ArrayList<>();
    private final List<Slot> moved = new ArrayList<>();
    private final Rng rng = Rng.of(0);
    private final Addend row;
    private final Routine addends;
    private final int arrayCount;
    private final int drawCount;

    /** The draws must hold every parameter. */
    Refit(Model model, Draws draws, Blankets blankets, int heldOut) {
        this.row = blankets.likelihoodOf(heldOut);
        Point point = Declarations.of(model).point(rng);
        List<Node> arrays = new ArrayList<>(blankets.arrays());
        Readers readers = new Readers();
        readers.trace(arrays.get(row.array()), i -> i == row.offset() ? heldOut : Readers.NONE);
        for (Prior prior : Declarations.of(model).priors()) {
            List<Trace> traces = draws.of(prior.node());
            int movedBefore = moved.size();
            for (int i = 0; i < traces.size(); i++) {
                Slot slot = new Slot(point.array(prior.node()), i, traces.get(i));
                all.add(slot);
                if (readers.of(prior.node())[i] == heldOut) {
                    moved.add(slot);
                }
            }
            if (moved.size() > movedBefore) {
                arrays.addAll(supportGuards(prior, point));
            }
        }
        this.addends = point.evaluate(arrays);
        this.arrayCount = arrays.size();
        this.drawCount = draws.size();
    }

    /** They are put on a stand-in, since the parameter itself is taken to meet them. */
    private static List<Node> supportGuards(Prior prior, Point point) {
        Node standIn = Variable.placeholder(prior.name(), prior.node().shape());
        point.alias(standIn, prior.node());
        return prior.law().constraint().conditions(standIn).stream()
                .map(condition -> Term.guard(condition.holds()).rows())
                .toList();
    }

    /** Whether the chains spend long where the row's log likelihood is below the lowest under any draw. */
    boolean leavesTheDraws(double lowest, Workers workers) {
        int unseen = 0;
        for (int chain = 0; chain < CHAINS; chain++) {
            int start = rng.nextInt(drawCount);
            all.forEach(slot -> slot.array[slot.offset] = slot.trace.at(start));
            double logDensity = logDensityWithoutRow();
            boolean beyond = false;
            for (int step = 0; step < STEPS && Double.isFinite(logDensity); step++) {
                workers.checkCancelled();
                double[] before = propose();
                double proposed = logDensityWithoutRow();
                if (Double.isFinite(proposed) && -rng.nextExponential() < proposed - logDensity) {
                    logDensity = proposed;
                    beyond = !(addends.output(row.array())[row.offset()] >= lowest);
                } else {
                    restore(before);
                }
                unseen += beyond ? 1 : 0;
            }
        }
        return unseen > MOST_UNSEEN * CHAINS * STEPS;
    }

    /** Moves the point, and gives the values that it had. */
    private double[] propose() {
        int from = rng.nextInt(drawCount);
        int to = rng.nextInt(drawCount);
        double factor = SHORTEST * Math.pow(LONGEST / SHORTEST, rng.nextDouble());
        double[] before = new double[moved.size()];
        for (int i = 0; i < before.length; i++) {
            Slot slot = moved.get(i);
            double step = factor * (slot.trace.at(to) - slot.trace.at(from));
            before[i] = slot.array[slot.offset];
            slot.array[slot.offset] += slot.trace.wholeNumbers() ? Math.rint(step) : step;
        }
        return before;
    }

    private void restore(double[] values) {
        for (int i = 0; i < values.length; i++) {
            moved.get(i).array[moved.get(i).offset] = values[i];
        }
    }

    private double logDensityWithoutRow() {
        addends.run();
        double total = 0;
        for (int k = 0; k < arrayCount; k++) {
            double[] values = addends.output(k);
            if (k == row.array()) {
                values = values.clone();
                values[row.offset()] = 0;
            }
            total += Reductions.sum(values);
        }
        return total;
    }
}
