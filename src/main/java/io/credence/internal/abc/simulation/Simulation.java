package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One thread's means of simulating an experiment. Nothing here allocates for each simulation. */
public final class Simulation {
    private final Experiment experiment;
    private final Runnable checkCancelled;
    private final Rng rng = Rng.of(0);
    private final ParameterValues values;
    private final JoinedArrays declared;
    private final DeclaredOrder held;
    private final Routine priorDraws;
    private final Routine dataDraws;
    private final DeclaredOrder drawn;
    private final double[] parameters;
    private final Simulator[] simulators;
    private final double[][] outs;
    private final Summariser summariser;
    private @Nullable ProbitCoordinates coordinates;

    /** {@code checkCancelled} runs before each simulation, and throws to end the task. */
    public Simulation(Experiment experiment, Runnable checkCancelled) {
        Model model = experiment.model();
        this.experiment = experiment;
        this.checkCancelled = checkCancelled;
        Problem priors = experiment.priors();
        Point point = priors.point(rng);
        double[][] arrays = Declarations.of(model).point(rng).parameters();
        this.declared = new JoinedArrays(arrays);
        this.values = new ParameterValues(model, arrays);
        this.simulators = experiment.simulated().keySet().stream()
                .map(Simulated::simulator)
                .toArray(Simulator[]::new);
        this.outs = experiment.simulated().values().stream().map(point::array).toArray(double[][]::new);
        this.held = new DeclaredOrder(priors.unknowns(), k -> point.parameters()[k]);
        this.priorDraws = experiment.priorDraws().bind(point);
        this.dataDraws = experiment.dataDraws().bind(point);
        this.drawn = new DeclaredOrder(priors.unknowns(), priorDraws::output);
        this.parameters = new double[experiment.size()];
        this.summariser = new Summariser(experiment.comparison(), dataDraws.output(0));
    }

    /** The live elements of the parameters, which the next simulation reads. */
    public double[] parameters() {
        return parameters;
    }

    /** Simulates the data sets, by name, and lets whatever users' code throws pass. */
    public Map<String, double[]> replay(long seed) {
        drawData(seed);
        return comparison().split(dataDraws.output(0));
    }

    /** The generator of {@link #drawPrior}, at the start of this seed's stream for parameters. */
    public Rng startParameters(long seed) {
        rng.reset(seed, Keys.PARAMETERS);
        return rng;
    }

    public void drawPrior() {
        priorDraws.run();
        drawn.readInto(parameters);
    }

    /** Simulates at the present parameters, and measures the summaries. NaN for a failed run. */
    public double distance(long seed, ToDoubleFunction<double[]> measure) {
        checkCancelled.run();
        if (Reductions.hasNaN(parameters)) {
            return Double.NaN;
        }
        try {
            drawData(seed);
            return summariser.summarise() ? measure.applyAsDouble(summariser.values()) : Double.NaN;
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
        if (simulators.length > 0) {
            declared.writeFrom(parameters);
        }
        for (int k = 0; k < simulators.length; k++) {
            Arrays.fill(outs[k], Double.NaN); // What a simulator leaves unwritten fails the run.
            simulators[k].simulate(values.moved(), rng, outs[k]);
        }
        held.writeFrom(parameters);
        dataDraws.run();
    }
}
