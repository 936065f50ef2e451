package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One thread's means of simulating an experiment. Nothing here allocates for each simulation. */
public final class Simulation {
    private final Experiment experiment;
    private final Runnable checkCancelled;
    private final Rng rng = Rng.of(0);
    private final Point point;
    private final ParameterValues values;
    private final Routine priorDraws;
    private final Routine dataDraws;
    private final double[][] drawn;
    private final double[] parameters;
    private final double[][] data;
    private final Simulator[] simulators;
    private final double[][] outs;
    private final Summariser summariser;
    private @Nullable ProbitCoordinates coordinates;

    /** {@code checkCancelled} runs before each simulation, and throws to end the task. */
    public Simulation(Experiment experiment, Runnable checkCancelled) {
        Model model = experiment.model();
        this.experiment = experiment;
        this.checkCancelled = checkCancelled;
        this.point = Declarations.of(model).point(rng);
        this.values = new ParameterValues(model, point.parameters());
        this.priorDraws = experiment.priorDraws().bind(point);
        this.dataDraws = experiment.dataDraws().bind(point);
        this.drawn =
                Elements.outputs(priorDraws, Declarations.of(model).priors().size());
        this.parameters = new double[experiment.size()];
        this.summariser = new Summariser(experiment.comparison());

        List<Simulated> simulated = Declarations.of(model).ofKind(Simulated.class);
        this.simulators = simulated.stream().map(Simulated::simulator).toArray(Simulator[]::new);
        this.outs = simulated.stream()
                .map(one -> new double[one.observed().length()])
                .toArray(double[][]::new);
        List<double[]> sets = new ArrayList<>();
        int likelihoods = 0;
        for (Observation set : Declarations.of(model).ofKind(Observation.class)) {
            sets.add(set instanceof Likelihood ? dataDraws.output(likelihoods++) : outs[sets.size() - likelihoods]);
        }
        this.data = sets.toArray(new double[0][]);
    }

    /** The live elements of the parameters, which the next simulation reads. */
    public double[] parameters() {
        return parameters;
    }

    /** Simulates the data sets, by name, and lets whatever users' code throws pass. */
    public Map<String, double[]> replay(long seed) {
        drawData(seed);
        Map<String, double[]> named = new LinkedHashMap<>();
        for (DataSet set : comparison().sets()) {
            named.put(set.name(), data[named.size()].clone());
        }
        return named;
    }

    /** The generator of {@link #drawPrior}, at the start of this seed's stream for parameters. */
    public Rng startParameters(long seed) {
        rng.reset(seed, Keys.PARAMETERS);
        return rng;
    }

    public void drawPrior() {
        priorDraws.run();
        Elements.gather(drawn, parameters);
    }

    /** Simulates at the present parameters, and measures the summaries. NaN for a failed run. */
    public double distance(long seed, ToDoubleFunction<double[]> measure) {
        checkCancelled.run();
        if (Reductions.hasNaN(parameters)) {
            return Double.NaN;
        }
        try {
            drawData(seed);
            return summariser.summarise(data) ? measure.applyAsDouble(summariser.values()) : Double.NaN;
        } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
            throw new SimulationFailure(parameters, seed, thrown);
        }
    }

    /** The live summaries of the last simulation. */
    public double[] summaries() {
        return summariser.values();
    }

    public Comparison comparison() {
        return experiment.comparison();
    }

    public ProbitCoordinates coordinates() {
        if (coordinates == null) {
            coordinates = experiment.space().coordinates();
        }
        return coordinates;
    }

    public void checkCancelled() {
        checkCancelled.run();
    }

    private void drawData(long seed) {
        rng.reset(seed, Keys.DATA);
        Elements.scatter(parameters, point.parameters());
        dataDraws.run();
        for (int k = 0; k < simulators.length; k++) {
            Arrays.fill(outs[k], Double.NaN); // What a simulator leaves unwritten fails the run.
            simulators[k].simulate(values.moved(), rng, outs[k]);
        }
    }
}
