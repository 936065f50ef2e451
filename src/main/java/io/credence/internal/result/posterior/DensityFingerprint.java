package io.credence.internal.result.posterior;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A model's log density at the first, the middle and the last of a fit's draws. Unlike a digest of the model, it sees
 * into lambdas, and survives another spelling of the same model, another order of its rows and another release.
 *
 * @param ofData the part of likelihoods and factors, at each of those draws
 */
public record DensityFingerprint(List<Double> ofPriors, List<Double> ofData) {
    public static final int DRAWS = 3;

    /** Relative to the addends' sizes: far above rounding, and far below any change that would move a posterior. */
    private static final double TOLERANCE = 1e-8;

    /** The sum of some statements' finite addends at each of the draws, and that of their sizes. */
    private static final class Totals {
        final double[] sums = new double[DRAWS];
        final double[] sizes = new double[DRAWS];

        Totals(Model model, Draws draws, boolean ofPriors) {
            // Not one by one, since a loop's statements share work.
            for (List<Declaration> batch : Declarations.of(model).inBatches()) {
                List<Node> some = batch.stream()
                        .filter(statement -> statement instanceof Prior == ofPriors && Joint.hasDensity(statement))
                        .map(statement -> Joint.logDensity(model, statement))
                        .toList();
                add(
                        draws.determine(some)
                                ? some
                                : some.stream()
                                        .filter(one -> draws.determine(List.of(one)))
                                        .toList(),
                        draws);
            }
        }

        private void add(List<Node> logDensities, Draws draws) {
            Evaluation.Cursor cursor = draws.evaluation(logDensities).cursor(Rng.of(0));
            for (int k = 0; k < DRAWS; k++) {
                Routine results = cursor.at((int) (k * (draws.size() - 1L) / (DRAWS - 1)));
                for (int i = 0; i < logDensities.size(); i++) {
                    for (double addend : results.output(i)) {
                        sums[k] += Double.isFinite(addend) ? addend : 0;
                        sizes[k] += Double.isFinite(addend) ? 1 + Math.abs(addend) : 0;
                    }
                }
            }
        }

        List<Double> list() {
            return Arrays.stream(sums).boxed().toList();
        }

        boolean match(List<Double> saved) {
            return IntStream.range(0, DRAWS).allMatch(k -> Math.abs(sums[k] - saved.get(k)) <= TOLERANCE * sizes[k]);
        }
    }

    static DensityFingerprint of(Model model, Draws draws) {
        return new DensityFingerprint(new Totals(model, draws, true).list(), new Totals(model, draws, false).list());
    }

    /** What this was made with, where that differs from the model's, as in "other priors". */
    Optional<String> differenceFrom(Model model, Draws draws) {
        if (!new Totals(model, draws, false).match(ofData)) {
            return Optional.of("other data, or another likelihood,");
        }
        return new Totals(model, draws, true).match(ofPriors) ? Optional.empty() : Optional.of("other priors");
    }
}
