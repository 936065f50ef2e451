package io.credence.internal.draws;

import io.credence.internal.diagnostics.Psis;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.rewrite.Picking;
import io.credence.internal.kernel.Reductions;
import io.credence.internal.model.Declaration.Likelihood;
import io.credence.internal.parallel.Workers;
import io.credence.random.Rng;
import java.util.List;

/** Runs {@link Psis} over a likelihood, a block of rows at a time, so that memory does not grow with the data. */
public final class LeaveOneOut {
    /** Blocks are few because a likelihood whose rows cannot be picked apart is computed whole for each. */
    private static final int PREFERRED_BLOCKS = 32;

    private static final int FEWEST_ROWS = 256;
    private static final int MOST_KEPT_VALUES = 1 << 20;

    private LeaveOneOut() {}

    public static List<Psis.Row> of(Draws draws, Likelihood data) {
        Node logDensity = logDensityOf(data);
        int rows = logDensity.size();
        int width = Math.min(
                Math.max(FEWEST_ROWS, rows / PREFERRED_BLOCKS + 1), MOST_KEPT_VALUES / Psis.tailLength(draws.size()));
        Psis.Row[] results = new Psis.Row[rows];
        try (Workers workers = Workers.ifWorthwhile(Runtime.getRuntime().availableProcessors())) {
            workers.forEach((rows + width - 1) / width, block -> {
                Indices picked = Indices.run(block * width, Math.min(width, rows - block * width));
                Node part = logDensity.shape().rank() == 1
                        ? Picking.of(logDensity, picked).broadcast(Shape.vector(picked.count()))
                        : Gather.of(logDensity, picked);
                Evaluation.Cursor cursor = draws.evaluation(List.of(part)).cursor(Rng.of(0));
                Psis psis = new Psis(picked.count(), draws.size());
                for (int draw = 0; draw < draws.size(); draw++) {
                    workers.checkCancelled();
                    psis.add(requireFinite(cursor.at(draw).output(0), data, picked));
                }
                System.arraycopy(psis.finish().toArray(new Psis.Row[0]), 0, results, block * width, picked.count());
            });
        }
        return List.of(results);
    }

    public static Node logDensityOf(Likelihood data) {
        Node logDensity = data.logDensity();
        if (logDensity == null) {
            throw new IllegalArgumentException(
                    data + " has no log likelihood, since its family defines no logDensity.");
        }
        return logDensity;
    }

    /** The name of one independent part of the data, numbered as in the user's own array. */
    public static String nameOf(Likelihood data, int part) {
        Shape shape = logDensityOf(data).shape();
        return data.name() + shape.subscript(data.sourceRow().applyAsInt(part));
    }

    private static double[] requireFinite(double[] logLikelihoods, Likelihood data, Indices picked) {
        if (!Double.isFinite(Reductions.sum(logLikelihoods))) {
            int i = 0;
            while (i < picked.count() - 1 && Double.isFinite(logLikelihoods[i])) {
                i++;
            }
            throw new IllegalArgumentException(
                    nameOf(data, picked.get(i)) + " has a log likelihood of " + logLikelihoods[i]
                            + " in some draws, so they are not from a posterior given it. Use a fit to these data.");
        }
        return logLikelihoods;
    }
}
