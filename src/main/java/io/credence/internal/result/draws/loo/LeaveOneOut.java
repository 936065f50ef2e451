package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Picking;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Psis;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Runs {@link Psis} over the held-out rows, a block at a time, so that memory does not grow with the data. */
public final class LeaveOneOut {
    /** Blocks are few because a likelihood whose rows cannot be picked apart is computed whole for each. */
    private static final int PREFERRED_BLOCKS = 32;

    private static final int FEWEST_ROWS = 256;
    private static final int MOST_KEPT_VALUES = 1 << 20;

    /** Each row with an integral has a program of its own, and a block's should stay in the cache. */
    private static final int MOST_INTEGRALS = 64;

    /** With so many draws, the limit of the Pareto k is at its full 0.7. */
    private static final int FEWEST_THINNED = 2_200;

    /** Ratios whose largest is within this of their mean, in logs, have no tail but the quadrature's noise. */
    private static final double LEVEL = 0.2;

    /** A row that takes up this many effective parameters on its own is influential enough for a {@link Refit}. */
    private static final double INFLUENTIAL = 0.5;

    /** Each costs about half as much as weighing all the rows. */
    private static final int MOST_REFITS = 4;

    private final Draws draws;
    private final HeldOut data;
    private final Workers workers;
    private final Psis.Row[] rows;
    private final Doubt[] doubts;
    private final Set<Node> abrupt = ConcurrentHashMap.newKeySet();

    /** @param doubts for each row, the cause to name if its Pareto k is too large. */
    public record Result(List<Psis.Row> rows, List<Doubt> doubts) {}

    /** @param ofAll any reason to doubt that the draws are from the model's posterior */
    public static Result of(Model model, Draws draws, HeldOut data, Optional<Doubt> ofAll) {
        try (Workers workers = Workers.ifWorthwhile(Runtime.getRuntime().availableProcessors())) {
            LeaveOneOut run = new LeaveOneOut(draws, data, workers);
            data.data().forEach(run::weighAsWritten);
            Latents latents = new Latents(model, data);
            run.blameFlexibility(model, latents);
            run.correct(model, latents);
            run.refitInfluential(model, latents);
            ofAll.ifPresent(doubt -> IntStream.range(0, data.rows()).forEach(row -> run.doubt(row, doubt)));
            return new Result(List.of(run.rows), List.of(run.doubts));
        }
    }

    private LeaveOneOut(Draws draws, HeldOut data, Workers workers) {
        this.draws = draws;
        this.data = data;
        this.workers = workers;
        this.rows = new Psis.Row[data.rows()];
        this.doubts = new Doubt[data.rows()];
        Arrays.fill(doubts, Doubt.INFLUENTIAL);
    }

    private void doubt(int row, Doubt doubt) {
        rows[row] = rows[row].withParetoK(Double.POSITIVE_INFINITY);
        doubts[row] = doubt;
    }

    private void weighAsWritten(Likelihood one) {
        Node logDensity = HeldOut.logDensityOf(one);
        List<Node> jumping = BlindSpots.abruptIn(logDensity);
        // A whole number that never moved is not moved by the differences between draws either.
        jumping.stream().filter(variable -> variable.range().whole()).forEach(abrupt::add);
        int count = logDensity.size();
        int width = Math.min(
                Math.max(FEWEST_ROWS, count / PREFERRED_BLOCKS + 1), MOST_KEPT_VALUES / Psis.tailLength(draws.size()));
        workers.forEach((count + width - 1) / width, block -> {
            Indices picked = Indices.run(block * width, Math.min(width, count - block * width));
            Evaluation.Cursor cursor = draws.evaluation(List.of(Picking.asVector(logDensity, picked)))
                    .cursor(Rng.of(0));
            Psis psis = new Psis(picked.count(), draws.size());
            for (int draw = 0; draw < draws.size(); draw++) {
                workers.checkCancelled();
                psis.add(requireFinite(cursor.at(draw).output(0), one, picked));
            }
            List<Psis.Row> results = psis.finish();
            System.arraycopy(
                    results.toArray(new Psis.Row[0]), 0, rows, data.firstRowOf(one) + block * width, results.size());
            if (!abrupt.containsAll(jumping) && BlindSpots.mayLieNear(cursor, results, draws.size())) {
                abrupt.addAll(jumping);
            }
        });
    }

    private static double[] requireFinite(double[] logLikelihoods, Likelihood data, Indices picked) {
        if (!Double.isFinite(Reductions.sum(logLikelihoods))) {
            int i = 0;
            while (i < picked.count() - 1 && Double.isFinite(logLikelihoods[i])) {
                i++;
            }
            throw new IllegalArgumentException(
                    HeldOut.nameOf(data, picked.get(i)) + " has a log likelihood of " + logLikelihoods[i]
                            + " in some draws, so they are not from a posterior given it. Use a fit to these data.");
        }
        return logLikelihoods;
    }

    /** Replaces the rows with latent values of their own, and doubts those that hide mass. Most models have none. */
    private void correct(Model model, Latents latents) {
        if (latents.byRow().isEmpty() && abrupt.isEmpty()) {
            return;
        }
        Blankets blankets = new Blankets(model, data, latents);
        int stride = latents.byRow().isEmpty() ? 1 : stride();
        List<Integer> owners = new ArrayList<>(latents.byRow().keySet());
        int width = Math.min(MOST_INTEGRALS, owners.size() / (2 * workers.threads()) + 1);
        workers.forEach((owners.size() + width - 1) / width, block -> {
            List<Integer> some = owners.subList(block * width, Math.min(owners.size(), (block + 1) * width));
            Optional<Integrals> integrals = Integrals.of(some, latents, blankets, draws);
            integrals.ifPresentOrElse(
                    found -> weighIntegrated(some, found, stride),
                    () -> some.forEach(row -> doubt(row, Doubt.INCOMPLETE)));
        });
        owners.stream()
                .flatMap(row -> blankets.of(row).stream())
                .map(Blankets.Addend::array)
                .distinct()
                .forEach(array ->
                        abrupt.addAll(BlindSpots.abruptIn(blankets.arrays().get(array))));
        List<Prior> moved = Declarations.of(model).priors().stream()
                .filter(prior -> abrupt.contains(prior.node()) && draws.determine(List.of(prior.node())))
                .toList();
        BlindSpots.along(moved, draws, latents, blankets, List.of(rows), workers).stream()
                .forEach(row -> doubt(row, Doubt.BOUNDING));
    }

    /** Where rows share a vector of over half their number, a large Pareto k is no sign of an outlier. */
    private void blameFlexibility(Model model, Latents latents) {
        if (2 * latents.mostShared(Declarations.of(model).priors()) > Math.max(2, rows.length)) {
            Arrays.fill(doubts, Doubt.FLEXIBLE);
        }
    }

    /** Doubts those of the most influential rows whose Pareto k passes, but whose refit leaves the draws behind. */
    private void refitInfluential(Model model, Latents latents) {
        double limit = Psis.limit(Math.min(draws.size(), draws.essCap()));
        List<Integer> suspects = IntStream.range(0, rows.length)
                .filter(row -> rows[row].effectiveParameters() > INFLUENTIAL && rows[row].paretoK() <= limit)
                .filter(row -> !latents.byRow().containsKey(row))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -rows[row].effectiveParameters()))
                .limit(MOST_REFITS)
                .toList();
        if (suspects.isEmpty() || !draws.determine(Declarations.of(model).variables())) {
            return;
        }
        Blankets blankets = new Blankets(model, data, latents);
        workers.forEach(blankets.isComplete() ? suspects.size() : 0, i -> {
            int row = suspects.get(i);
            if (new Refit(model, draws, blankets, row).leavesTheDraws(rows[row].lowest(), workers)) {
                doubt(row, Doubt.BEYOND_THE_DRAWS);
            }
        });
    }

    /** Integrals are dear, so where chains mix slowly they skip draws that would add little. */
    private int stride() {
        if (draws.size() < 2 * FEWEST_THINNED) {
            return 1;
        }
        double effective = draws.quantities().stream()
                .flatMap(quantity -> quantity.traces().stream())
                .mapToDouble(trace -> trace.diagnostics().ess())
                .min()
                .orElseThrow();
        return Math.max(1, (int) (draws.size() / Math.max(FEWEST_THINNED, 2 * effective)));
    }

    private void weighIntegrated(List<Integer> some, Integrals integrals, int stride) {
        Psis psis = new Psis(some.size(), (draws.size() + stride - 1) / stride);
        double[] logLikelihoods = new double[some.size()];
        boolean[] failed = new boolean[some.size()];
        for (int draw = 0; draw < draws.size(); draw += stride) {
            integrals.moveTo(draw);
            for (int i = 0; i < failed.length; i++) {
                workers.checkCancelled();
                double logLikelihood = failed[i] ? Double.NaN : integrals.get(i).logLikelihood();
                failed[i] = !Double.isFinite(logLikelihood);
                logLikelihoods[i] = failed[i] ? 0 : logLikelihood;
            }
            psis.add(logLikelihoods);
        }
        List<Psis.Row> results = psis.finish();
        for (int i = 0; i < failed.length; i++) {
            Psis.Row row = results.get(i);
            if (failed[i]) {
                doubt(some.get(i), Doubt.NOT_INTEGRATED);
            } else {
                rows[some.get(i)] = row.elpd() - row.lowest() < LEVEL ? row.withParetoK(Double.NEGATIVE_INFINITY) : row;
            }
        }
    }
}
