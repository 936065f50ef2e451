package io.credence.internal.abc.network;

import io.credence.internal.abc.fit.Gains;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.model.Summaries;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;

/** Fits a network by maximum likelihood, and keeps the weights that did best on examples that were held out. */
public final class Training {
    private static final double RATE = 0.01;
    private static final int WARM_UP = 30;
    private static final int LOOKS = 30;
    private static final int MOST_ROUGH_STEPS = 2_000;

    /** The decay of the weights is this over the number of examples, as a prior's pull would be. */
    private static final double DECAY = 100;

    private final Network untrained;
    private final int batch;
    private final NetworkGraph graph;
    private final double[] inputs;
    private final double[] targets;
    private final JoinedArrays weights;
    private final Routine density;
    private final Routine slopes;

    private Training(Network untrained, int examples) {
        this.untrained = untrained;
        this.batch = examples < 2_000 ? 64 : 128;
        this.graph = new NetworkGraph(untrained.sizes(), batch);
        Point point = graph.point();
        this.inputs = point.array(graph.inputs);
        this.targets = point.array(graph.targets);
        this.weights = graph.weightsIn(point);
        this.density = Program.of(List.of(graph.logDensity)).bind(point);
        this.slopes = Program.of(Gradient.of(graph.logDensity.sum(), graph.variables()))
                .bind(point);
    }

    /** Enough steps to learn what this many examples can teach. */
    public static int steps(int examples) {
        return (int) (40 * Math.sqrt(examples));
    }

    /** Enough for a network that only guides a choice. */
    public static int roughSteps(int examples) {
        return Math.min(MOST_ROUGH_STEPS, steps(examples) / 2);
    }

    /**
     * The density of the examples' later numbers given their first {@code inputs}: a linear regression, unless a
     * network does better by more than chance.
     *
     * @param isSeparate see {@link Architecture}
     * @param poll runs before each step, and throws to end the work
     */
    public static Network of(
            double[][] examples,
            double[][] heldOut,
            int inputs,
            boolean isSeparate,
            int steps,
            Rng rng,
            Runnable poll) {
        Network linear = Network.regression(examples, heldOut, inputs);
        Architecture sizes =
                Architecture.forExamples(examples.length, inputs, linear.sizes().outputs(), isSeparate);
        Training training = new Training(
                new Network(linear.frame().withIndependentErrors(), sizes, new double[0]), examples.length);
        Network trained = training.run(examples, heldOut, steps, rng, poll);
        double[] scores = training.logDensities(trained.weights(), training.whitened(heldOut));
        Arrays.setAll(scores, i -> scores[i] + trained.logJacobian());
        double[] scratch = new double[examples[0].length];
        double[] toBeat = Arrays.stream(heldOut)
                .mapToDouble(row -> linear.frame().logDensity(row, scratch))
                .toArray();
        return Gains.areClear(scores, toBeat, sizes.outputs()) ? trained : linear;
    }

    /** The chance of the examples' last number, which is −1 or 1, given the others. */
    public static Network classifier(double[][] examples, double[][] heldOut, int steps, Rng rng, Runnable poll) {
        Network untrained =
                Network.regression(examples, heldOut, examples[0].length - 1).asClassifier();
        return new Training(untrained, examples.length).run(examples, heldOut, steps, rng, poll);
    }

    private Network run(double[][] examples, double[][] heldOut, int steps, Rng rng, Runnable poll) {
        double[][] rows = whitened(examples);
        double[][] judges = whitened(heldOut);
        Adam adam = start(DECAY / rows.length, rng);
        JoinedArrays live = JoinedArrays.outputs(slopes, 0, graph.weights.size());
        double[] gradient = new double[graph.size()];
        double[] best = adam.averaged.clone();
        double bestScore = Double.NEGATIVE_INFINITY;
        int bestStep = 0;
        int next = 0;
        for (int step = 1; step <= Math.min(steps, 3 * bestStep / 2 + steps / 5); step++) {
            poll.run();
            for (int i = 0; i < batch; i++, next = (next + 1) % rows.length) {
                int drawn = next + rng.nextInt(rows.length - next);
                double[] row = rows[drawn];
                rows[drawn] = rows[next];
                rows[next] = row;
                graph.place(row, i, inputs, targets);
            }
            weights.writeFrom(adam.weights);
            slopes.run();
            live.readInto(gradient);
            adam.step(gradient, RATE * Math.min((double) step / WARM_UP, 1 - (step - 1.0) / steps));
            if ((steps - step) % (steps / LOOKS) == 0) {
                double score = score(logDensities(adam.averaged, judges));
                if (score > bestScore) {
                    bestScore = score;
                    bestStep = step;
                    best = adam.averaged.clone();
                }
            }
        }
        return new Network(untrained.frame(), untrained.sizes(), best);
    }

    /** The sum, in which a very low value counts by its log, so that no single example decides when to stop. */
    private double score(double[] logDensities) {
        double low =
                Summaries.median().of(logDensities)[0] - 5 - untrained.sizes().outputs();
        return Arrays.stream(logDensities)
                .map(value -> value < low ? low - Math.log1p(low - value) : value)
                .sum();
    }

    private Adam start(double decay, Rng rng) {
        double[] start = new double[graph.size()];
        double[] decays = new double[start.length];
        int at = 0;
        for (NetworkGraph.Block block : graph.weights) {
            for (int i = 0; i < block.node().size(); i++, at++) {
                start[at] = block.spread() * rng.nextGaussian();
                decays[at] = block.decays() ? decay : 0;
            }
        }
        return new Adam(start, decays);
    }

    private double[] logDensities(double[] at, double[][] rows) {
        weights.writeFrom(at);
        double[] logDensities = new double[rows.length];
        for (int from = 0; from < rows.length; from += batch) {
            int count = Math.min(batch, rows.length - from);
            for (int i = 0; i < count; i++) {
                graph.place(rows[from + i], i, inputs, targets);
            }
            density.run();
            System.arraycopy(density.output(0), 0, logDensities, from, count);
        }
        return logDensities;
    }

    private double[][] whitened(double[][] examples) {
        return Arrays.stream(examples).map(untrained::whitened).toArray(double[][]::new);
    }
}
