package io.credence.posterior;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Forward;
import io.credence.internal.result.draws.TraceWriter;
import io.credence.internal.result.posterior.Fit;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Data sets like an observed one, one for each draw of the parameters. Each is made when it is asked for, and is the
 * same every time, so large data need no memory. Missing rows are left out, and a matrix comes row by row.
 */
public final class Replicates {
    private final String name;
    private final Node observed;
    private final boolean censored;
    private final IntUnaryOperator sourceRow;
    private final Draws draws;
    private final long seed;
    private final Supplier<IntFunction<double[]>> readers;

    Replicates(Posterior posterior, String name) {
        this.name = name;
        this.draws = Fit.of(posterior).withOutcomes().draws();
        this.seed = posterior.seed();
        Observation data = Declarations.of(posterior.model()).data(name);
        this.observed = nodeOf(data.observed());
        if (data instanceof Likelihood likelihood) {

            this.censored = likelihood.censored();
            this.sourceRow = likelihood.sourceRow();
            this.readers = Forward.replicate(draws, seed, likelihood);
        } else {

            this.censored = false;
            this.sourceRow = IntUnaryOperator.identity();
            this.readers = Forward.replicate(draws, seed, posterior.model(), (Simulated) data);
        }
    }

    /** The name of the data. */
    public String name() {
        return name;
    }

    /** The number of data sets. */
    public int size() {
        return draws.size();
    }

    /** A copy of the real data. Censored data are refused: their bounds cannot be compared with whole values. */
    public double[] observed() {
        if (censored) {
            throw new IllegalArgumentException("Some rows of " + name + " are only bounds, but its replicates are not"
                    + " censored, so comparing them would mislead. Censor each replicate as the study did, inside"
                    + " the function that you pass to statistic(...), and compare that with the data.");
        }
        return observed.values().clone();
    }

    /** The data set of one draw, from 0, counted as in {@link Marginal#draws}. */
    public double[] get(int draw) {
        if (draw < 0 || draw >= size()) {
            throw new IllegalArgumentException("draw is " + draw + ", but must be from 0 to " + (size() - 1) + ".");
        }
        return read(readers.get(), draw).clone();
    }

    /** Each value's predictive distribution. This stores every data set. */
    public List<Marginal> marginals() {
        Heap.requireDraws(observed.size(), draws.chains(), draws.length(), "Reduce each data set with statistic(...)");
        List<Trace> traces = collect(observed.size(), data -> data);
        return IntStream.range(0, traces.size())
                .mapToObj(i -> new Marginal(traces.get(i), elementName(i), seed))
                .toList();
    }

    /** A statistic of each data set. The function gets a copy, which it may change. */
    public Marginal statistic(ToDoubleFunction<double[]> statistic) {
        List<Trace> traces = collect(1, data -> new double[] {valueOf(statistic, data.clone(), "a replicate of ")});
        return new Marginal(traces.get(0), name, seed);
    }

    /** Compares a statistic of the real data with its values over the replicates. */
    public PredictiveCheck check(ToDoubleFunction<double[]> statistic) {
        return new PredictiveCheck(name, valueOf(statistic, observed(), ""), statistic(statistic));
    }

    private double valueOf(ToDoubleFunction<double[]> statistic, double[] data, String which) {
        double value = statistic.applyAsDouble(data);
        if (Double.isNaN(value)) {
            throw new IllegalArgumentException("The statistic is NaN for " + which + name
                    + ". Make it give a number for every data set that the model can produce.");
        }
        return value;
    }

    /** Numbered as in the user's own array, where missing rows count. */
    private String elementName(int offset) {
        return name + observed.shape().subscript(sourceRow.applyAsInt(offset));
    }

    private List<Trace> collect(int count, UnaryOperator<double[]> function) {
        IntFunction<double[]> reader = readers.get();
        TraceWriter results = new TraceWriter(count, draws);
        // One thread, so that a statistic may keep state; the workers answer an interrupt.
        try (Workers workers = new Workers(1)) {
            workers.forEach(size(), draw -> results.add(function.apply(read(reader, draw))));
        }
        return results.traces();
    }

    private double[] read(IntFunction<double[]> reader, int draw) {
        double[] data = reader.apply(draw);
        for (int i = 0; i < data.length; i++) {
            if (Double.isNaN(data[i])) {
                throw new IllegalArgumentException(elementName(i) + " is NaN in replicate " + draw
                        + ": its simulator failed, or an argument fell outside its domain. Give the parameters priors"
                        + " under which the data can always be drawn. The seed was " + seed + ".");
            }
        }
        return data;
    }
}
