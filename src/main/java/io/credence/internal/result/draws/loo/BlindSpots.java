package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Seam;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.result.diagnostics.Psis;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.internal.result.draws.loo.Blankets.Addend;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the rows that alone keep the posterior out of some region, as the largest datum does for a uniform's bound.
 * Weights cannot restore mass where there are no draws, and behind a jump in the density the Pareto k sees nothing. So
 * this tries Metropolis moves from the draws, and counts how often the posterior without a row would accept one that
 * the row likes far less than any draw.
 */
final class BlindSpots {
    /** A log likelihood this far below that of every draw is beyond the tail that the Pareto fit speaks for. */
    private static final double UNSEEN = 3;

    /** The most of such moves to allow. The mass behind them, the error in the row's elpd, is some times more. */
    private static final double MOST_ACCEPTED = 0.01;

    /** A move that the other rows dislike this much, in logs, is not worth an integral. */
    private static final double HOPELESS = -12;

    /** One point in six or so lies past a bound that the draws press against. */
    private static final int POINTS_BEYOND = 64;

    /** Moves for all continuous elements together, and the fewest for each. */
    private static final int STEPS = 512;

    private static final int FEWEST_STEPS = 32;

    /** A move to a fixed value is tried from this many draws. */
    private static final int JUMPS = 4;

    private final Draws draws;
    private final Latents latents;
    private final Blankets blankets;
    private final List<Psis.Row> rows;
    private final Map<Addend, List<Integer>> rowsByAddend = new HashMap<>();
    private final Map<Integer, Optional<Integrals>> integrals = new HashMap<>();
    private final double[] accepted;
    private final Evaluation.Cursor cursor;
    private final double[][] before;
    private final double[][] changes;
    private final Rng rng = Rng.of(0);

    private BlindSpots(List<Prior> moved, Draws draws, Latents latents, Blankets blankets, List<Psis.Row> rows) {
        this.draws = draws;
        this.latents = latents;
        this.blankets = blankets;
        this.rows = rows;
        this.accepted = new double[rows.size()];
        for (int row : latents.byRow().keySet()) {
            blankets.of(row).forEach(addend -> rowsByAddend
                    .computeIfAbsent(addend, key -> new ArrayList<>())
                    .add(row));
        }
        List<Node> arrays = new ArrayList<>(blankets.arrays());
        arrays.replaceAll(array -> draws.determine(List.of(array)) ? array : Node.ZERO.broadcast(array.shape()));
        for (Prior prior : moved) {
            Constraint support = prior.law().constraint();
            if (!support.hasMovingBounds()) { // Such a prior's density takes its support for granted.
                support.conditions(prior.node())
                        .forEach(condition ->
                                arrays.add(Term.guard(condition.holds()).rows()));
            }
        }
        this.cursor = draws.evaluation(arrays).cursor(rng);
        this.before = arrays.stream().map(array -> new double[array.size()]).toArray(double[][]::new);
        this.changes = Arrays.stream(before).map(double[]::clone).toArray(double[][]::new);
    }

    /** The parameters in which an expression may jump. */
    static List<Node> abruptIn(Node logDensity) {
        List<Node> behindJumps = new ArrayList<>();
        for (Node node : Graphs.order(List.of(logDensity), one -> one.op() == Seam.SEAM)) {
            if (node.op() instanceof Variable && node.range().whole()) {
                behindJumps.add(node);
            }
            IntStream.range(0, node.inputs().size())
                    .filter(input -> !node.op().isDifferentiableIn(input))
                    .forEach(input -> behindJumps.add(node.input(input)));
        }
        return Graphs.variables(behindJumps);
    }

    /** A quick test that clears most rows: whether any of them much dislikes some point a little beyond the draws. */
    static boolean mayLieNear(Evaluation.Cursor logLikelihoods, List<Psis.Row> rows, int draws) {
        Rng rng = Rng.of(0);
        for (int point = 0; point < POINTS_BEYOND; point++) {
            double[] found = logLikelihoods
                    .beyond(rng.nextInt(draws), rng.nextInt(draws), rng.nextInt(draws))
                    .output(0);
            if (IntStream.range(0, found.length)
                    .anyMatch(i -> !(found[i] > rows.get(i).lowest() - UNSEEN))) {
                return true;
            }
        }
        return false;
    }

    /** The rows that hide mass along these parameters, given each row's result so far. */
    static BitSet along(
            List<Prior> parameters,
            Draws draws,
            Latents latents,
            Blankets blankets,
            List<Psis.Row> rows,
            Workers workers) {
        List<Probe> moves = new ArrayList<>();
        for (Prior prior : parameters) {
            List<Trace> traces = draws.of(prior.node());
            for (int i = 0; i < traces.size(); i++) {
                // A value that is its row's alone has been integrated out, and no other row sees it.
                if (!blankets.isNormalised(blankets.ownerOf(prior.node(), i))) {
                    moves.addAll(Probe.allOf(traces.get(i), prior.node().range()));
                }
            }
        }
        BitSet blind = new BitSet();
        if (!moves.isEmpty()) {
            double[] accepted = new BlindSpots(parameters, draws, latents, blankets, rows).tryAll(moves, workers);
            IntStream.range(0, rows.size()).forEach(row -> blind.set(row, accepted[row] > MOST_ACCEPTED));
        }
        return blind;
    }

    private double[] tryAll(List<Probe> moves, Workers workers) {
        long stepping = moves.stream().filter(Probe::isStep).count();
        int steps = stepping == 0 ? 0 : (int) Math.max(FEWEST_STEPS, STEPS / stepping);
        for (int turn = 0; turn < Math.max(steps, JUMPS); turn++) {
            int draw = rng.nextInt(draws.size());
            Routine results = cursor.at(draw);
            Arrays.setAll(before, k -> results.output(k).clone());
            for (Probe move : moves) {
                workers.checkCancelled();
                int turns = move.isStep() ? steps : JUMPS;
                if (turn < turns) {
                    move.learn(tryMove(draw, move, 1.0 / turns));
                }
            }
        }
        return accepted;
    }

    /** Credits the move to the rows that object to it most, and gives its chance under the whole posterior. */
    private double tryMove(int draw, Probe move, double weight) {
        double value = move.from(draw, rng);
        if (!move.allows(value)) {
            return 0;
        }
        Addend worst = compare(cursor.at(draw, move.trace(), value));
        if (changes[worst.array()][worst.offset()] < -UNSEEN) {
            Set<Integer> objectors = new HashSet<>(rowsByAddend.getOrDefault(worst, List.of()));
            objectors.addAll(rowsByAddend.getOrDefault(new Addend(worst.array(), Addend.EVERY), List.of()));
            objectors.add(blankets.rowOf(worst));
            objectors.remove(Readers.NONE);
            objectors.forEach(row -> accepted[row] += weight * chanceIfUnseen(row, draw, move.trace(), value));
        }
        return chance(changeWithout(Set.of()));
    }

    /** Notes how each addend has changed, and gives the one that fell most. */
    private Addend compare(Routine results) {
        Addend worst = blankets.likelihoodOf(0);
        double lowest = Double.POSITIVE_INFINITY;
        for (int k = 0; k < changes.length; k++) {
            double[] after = results.output(k);
            for (int i = 0; i < after.length; i++) {
                double change = after[i] == before[k][i] ? 0 : after[i] - before[k][i];
                changes[k][i] = Double.isFinite(change) ? change : Double.NEGATIVE_INFINITY;
                if (changes[k][i] < lowest) {
                    lowest = changes[k][i];
                    worst = new Addend(k, i);
                }
            }
        }
        return worst;
    }

    private double chanceIfUnseen(int row, int draw, Trace changed, double value) {
        Addend own = blankets.likelihoodOf(row);
        Set<Addend> local = new HashSet<>(blankets.of(row));
        local.add(own);
        double others = changeWithout(local);
        double unseen = rows.get(row).lowest() - UNSEEN;
        if (others < HOPELESS || rows.get(row).paretoK() == Double.POSITIVE_INFINITY) {
            return 0;
        }
        if (!latents.byRow().containsKey(row)) {
            return before[own.array()][own.offset()] + changes[own.array()][own.offset()] < unseen ? chance(others) : 0;
        }
        Integrals integral = integrals
                .computeIfAbsent(row, key -> Integrals.of(List.of(row), latents, blankets, draws))
                .orElseThrow();
        integral.moveTo(draw);
        double normaliser = integral.get(0).logNormaliser();
        integral.moveTo(draw, changed, value);
        return integral.get(0).logLikelihood() < unseen
                ? chance(others + integral.get(0).logNormaliser() - normaliser)
                : 0;
    }

    private double changeWithout(Set<Addend> left) {
        double[][] kept = changes.clone();
        for (Addend addend : left) {
            int k = addend.array();
            kept[k] = kept[k] == changes[k] ? changes[k].clone() : kept[k];
            boolean every = addend.offset() == Addend.EVERY;
            Arrays.fill(kept[k], every ? 0 : addend.offset(), every ? kept[k].length : addend.offset() + 1, 0);
        }
        return Arrays.stream(kept).mapToDouble(Reductions::sum).sum();
    }

    private static double chance(double logRatio) {
        return Double.isNaN(logRatio) ? 0 : Math.exp(Math.min(0, logRatio));
    }
}
