package io.credence.internal.abc.network;

import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;

/** A network that is ready to be evaluated, from any thread. */
public final class CompiledNetwork {
    private static final int BATCH = 128;

    private final Network network;
    private final int inputs;
    private final int outputs;
    private final int batch;
    private final NetworkGraph graph;
    private final Program program;
    private final Queue<Pass> idle = new ConcurrentLinkedQueue<>();

    public CompiledNetwork(Network network) {
        this.network = network;
        this.inputs = network.sizes().inputs();
        this.outputs = network.sizes().outputs();
        this.batch = Math.max(BATCH, outputs + 1);
        this.graph = new NetworkGraph(network.sizes(), batch);
        this.program =
                Program.staged(List.of(graph.logDensity, graph.logShares, graph.residuals), List.of(graph.targets));
    }

    public Network network() {
        return network;
    }

    /** The log density of each of the targets, which are the rows, given each of the inputs. */
    public double[][] logDensities(double[][] targets, double[][] given) {
        // Whitening is linear, so the inputs and the targets each add their own share.
        double[] centre = network.frame().mean();
        double[][] ofTargets = Arrays.stream(targets)
                .map(target -> network.whitened(Network.example(Arrays.copyOf(centre, inputs), target)))
                .toArray(double[][]::new);
        double[] usualTarget = Arrays.copyOfRange(centre, inputs, centre.length);
        double[][] table = new double[targets.length][given.length];
        Pass pass = borrow();
        for (int from = 0; from < given.length; from += batch) {
            int first = from;
            int count = Math.min(batch, given.length - from);
            pass.prepare(count, i -> network.whitened(Network.example(given[first + i], usualTarget)));
            double[] ofInputs = pass.targets.clone();
            for (int t = 0; t < targets.length; t++) {
                for (int j = 0; j < outputs; j++) {
                    double share = ofTargets[t][inputs + j];
                    for (int i = j * batch; i < (j + 1) * batch; i++) {
                        pass.targets[i] = ofInputs[i] + share;
                    }
                }
                pass.run(table[t], from, count);
            }
        }
        idle.add(pass);
        return table;
    }

    /** The log density of each example's targets, given its own inputs. */
    public double[] logDensities(double[][] examples) {
        double[] logDensities = new double[examples.length];
        Pass pass = borrow();
        for (int from = 0; from < examples.length; from += batch) {
            int first = from;
            int count = Math.min(batch, examples.length - from);
            pass.prepare(count, i -> network.whitened(examples[first + i]));
            pass.run(logDensities, from, count);
        }
        idle.add(pass);
        return logDensities;
    }

    /** The whole density for these inputs. Residuals are linear in the targets, so a step along each axis shows it. */
    public FittedMixture given(double[] given) {
        double[] origin = network.frame().moved(network.frame().mean(), given, 0);
        double[] steps = new double[outputs];
        Arrays.setAll(steps, j -> network.frame().factor()[inputs + j][inputs + j]);
        Pass pass = borrow();
        pass.prepare(outputs + 1, axis -> {
            double[] example = origin.clone();
            if (axis < outputs) {
                example[inputs + axis] += steps[axis];
            }
            return network.whitened(example);
        });
        pass.routine.run();
        int count = network.sizes().parts();
        double[] shares = new double[count];
        Arrays.setAll(shares, k -> Math.exp(pass.routine.output(1)[k * batch]));
        double[] residuals = pass.routine.output(2);
        List<FittedNormal> parts = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            double[] atOrigin = new double[outputs];
            double[][] slopes = new double[outputs][outputs];
            for (int j = 0; j < outputs; j++) {
                int row = (j * count + k) * batch;
                atOrigin[j] = residuals[row + outputs];
                for (int axis = 0; axis <= j; axis++) {
                    slopes[j][axis] = (residuals[row + axis] - atOrigin[j]) / steps[axis];
                }
            }
            parts.add(FittedNormal.whitenedBy(slopes, Arrays.copyOfRange(origin, inputs, origin.length), atOrigin));
        }
        idle.add(pass);
        return new FittedMixture(shares, parts);
    }

    private Pass borrow() {
        Pass pass = idle.poll();
        return pass == null ? new Pass() : pass;
    }

    /** One thread's arrays. */
    private final class Pass {
        final Routine routine;
        final double[] given;
        final double[] targets;

        Pass() {
            Point point = graph.point();
            if (!network.isLinear()) {
                graph.weightsIn(point).writeFrom(network.weights());
            }
            this.given = point.array(graph.inputs);
            this.targets = point.array(graph.targets);
            this.routine = program.bind(point);
        }

        /** The last example fills the batch, so that no result depends on what this thread did before. */
        void prepare(int count, IntFunction<double[]> whitened) {
            double[] example = {};
            for (int i = 0; i < batch; i++) {
                example = i < count ? whitened.apply(i) : example;
                graph.place(example, i, given, targets);
            }
            routine.prepare();
        }

        void run(double[] out, int from, int count) {
            routine.run();
            double logJacobian = network.logJacobian();
            for (int i = 0; i < count; i++) {
                double logDensity = routine.output(0)[i] + logJacobian;
                out[from + i] = Double.isNaN(logDensity) ? Double.NEGATIVE_INFINITY : logDensity;
            }
        }
    }
}
