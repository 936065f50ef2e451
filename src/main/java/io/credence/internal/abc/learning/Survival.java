package io.credence.internal.abc.learning;

import io.credence.internal.abc.network.CompiledNetwork;
import io.credence.internal.abc.network.Network;
import io.credence.internal.abc.network.Training;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The chance that a run does not fail, as networks learnt it. It is a factor of the likelihood, since a density of the
 * data is learnt only from the runs that gave any.
 *
 * @param classifiers none where too few runs fail to matter
 */
record Survival(List<CompiledNetwork> classifiers) {
    private static final double LEAST_SHARE = 0.005;
    private static final int MEMBERS = 2;
    private static final int FOLDS = 5;
    private static final double[][] SUCCESS = {{1}};

    /** From the inputs of the runs that succeeded and of those that failed. */
    static Survival of(double[][] succeeded, double[][] failed, int steps, long key, Workers workers) {
        CompiledNetwork[] trained = new CompiledNetwork[failed.length > LEAST_SHARE * succeeded.length ? MEMBERS : 0];
        double[][] all =
                Stream.concat(labelled(succeeded, 1), labelled(failed, -1)).toArray(double[][]::new);
        workers.forEach(
                trained.length,
                fold -> trained[fold] = new CompiledNetwork(Training.classifier(
                        Examples.rows(
                                all,
                                IntStream.range(0, all.length)
                                        .filter(i -> i % FOLDS != fold)
                                        .toArray()),
                        Examples.rows(
                                all,
                                IntStream.range(0, all.length)
                                        .filter(i -> i % FOLDS == fold)
                                        .toArray()),
                        steps,
                        Rng.of(key, fold),
                        workers::checkCancelled)));
        return new Survival(List.of(trained));
    }

    private static Stream<double[]> labelled(double[][] inputs, double label) {
        return Arrays.stream(inputs).map(row -> Network.example(row, new double[] {label}));
    }

    double[] logChances(double[][] inputs) {
        return classifiers.isEmpty()
                ? new double[inputs.length]
                : Rows.mean(classifiers.stream()
                        .map(one -> one.logDensities(SUCCESS, inputs)[0])
                        .toArray(double[][]::new));
    }
}
