package io.credence.internal.result.recipe;

import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.rewrite.Picking;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.result.diagnostics.Psis;
import io.credence.internal.result.draws.Evaluation;
import io.credence.internal.result.draws.loo.Doubt;
import io.credence.internal.result.draws.loo.HeldOut;
import io.credence.internal.result.draws.loo.LeaveOneOut;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Scores each row by a fit that has not seen it. A fitted row is left out in turn. A new one is out already, so its
 * score is its likelihood, averaged over the draws.
 */
public final class RowScores {
    /** A likelihood that so many draws share has an error of 0.1 in its log. With fewer, what is new is drawn again. */
    private static final double ENOUGH_DRAWS = 100;

    /** The error is then about 0.3, as that of cross-validation is where the Pareto k reaches its limit. */
    private static final double FEWEST_DRAWS = 10;

    private static final int ROUNDS = 32;

    /** The likelihoods of so many rows and draws are held at a time. */
    private static final int MOST_VALUES = 1 << 21;

    private record Score(double logMean, double effectiveDraws) {
        static Score of(double[] logs) {
            double top = Arrays.stream(logs).max().orElseThrow();
            double[] weights =
                    Arrays.stream(logs).map(log -> Math.exp(log - top)).toArray();
            double sum = Reductions.sum(weights);
            return top == Double.NEGATIVE_INFINITY
                    ? new Score(top, 0)
                    : new Score(
                            top + Math.log(sum / logs.length),
                            sum * sum / Reductions.dot(weights, weights, weights.length));
        }

        Psis.Row row() {
            double paretoK = effectiveDraws >= FEWEST_DRAWS ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            return new Psis.Row(logMean, logMean, paretoK, logMean);
        }
    }

    private RowScores() {}

    /** @param ofFit any reason to doubt that the draws are from the posterior of the fitted rows */
    public static LeaveOneOut.Result of(Application rows, List<Likelihood> data, Supplier<Optional<Doubt>> ofFit) {
        List<Psis.Row> scores = new ArrayList<>();
        List<Doubt> doubts = new ArrayList<>();
        Optional<Application> fitted = rows.fittedPart();
        for (Likelihood one : data) {
            int before = scores.size();
            fitted.ifPresent(part -> {
                Likelihood own = (Likelihood) Declarations.of(part.model()).data(one.name());
                LeaveOneOut.Result result =
                        LeaveOneOut.of(part.model(), part.draws(), new HeldOut(List.of(own)), ofFit.get());
                scores.addAll(result.rows());
                doubts.addAll(result.doubts());
            });
            Node logDensity = HeldOut.logDensityOf(one);
            int[] later =
                    IntStream.range(scores.size() - before, logDensity.size()).toArray();
            List<Score> first = scores(rows, logDensity, later, 1);
            int[] weak = IntStream.range(0, later.length)
                    .filter(i -> !(first.get(i).effectiveDraws >= ENOUGH_DRAWS))
                    .map(i -> later[i])
                    .toArray();
            Iterator<Score> again = scores(rows, logDensity, weak, ROUNDS).iterator();
            first.forEach(score -> scores.add((score.effectiveDraws >= ENOUGH_DRAWS ? score : again.next()).row()));
            doubts.addAll(Collections.nCopies(later.length, Doubt.UNFORESEEN));
        }
        return new LeaveOneOut.Result(scores, doubts);
    }

    private static List<Score> scores(Application rows, Node logDensity, int[] parts, int rounds) {
        int size = rows.draws().size();
        int width = Math.max(1, MOST_VALUES / size);
        List<Score> scores = new ArrayList<>();
        for (int from = 0; from < parts.length; from += width) {
            Indices picked = new Indices(Arrays.copyOfRange(parts, from, Math.min(parts.length, from + width)));
            List<Node> block = List.of(Picking.asVector(logDensity, picked).plus(-Math.log(rounds)));
            double[][] logs = new double[picked.count()][size];
            for (int round = 0; round < rounds; round++) {
                Evaluation.Cursor cursor = (round == 0 ? rows.draws() : rows.redrawn(round))
                        .evaluation(block)
                        .cursor(Rng.of(0));
                for (int draw = 0; draw < size; draw++) {
                    double[] values = cursor.at(draw).output(0);
                    for (int i = 0; i < logs.length; i++) {
                        logs[i][draw] = round == 0 ? values[i] : Logs.logAddExp(logs[i][draw], values[i]);
                    }
                }
            }
            Arrays.stream(logs).map(Score::of).forEach(scores::add);
        }
        return scores;
    }
}
