package io.credence.abc;

import io.credence.internal.abc.RemoteAbc;
import io.credence.internal.abc.engine.AbcMcmc;
import io.credence.internal.abc.engine.AbcStage;
import io.credence.internal.abc.engine.Amortising;
import io.credence.internal.abc.engine.Contest;
import io.credence.internal.abc.engine.Driver;
import io.credence.internal.abc.engine.Goal;
import io.credence.internal.abc.engine.Learning;
import io.credence.internal.abc.engine.PriorRuns;
import io.credence.internal.abc.engine.Refinement;
import io.credence.internal.abc.engine.Search;
import io.credence.internal.abc.engine.Smc;
import io.credence.internal.abc.learning.Amortised;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Comparison.Form;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.abc.task.LocalRunner;
import io.credence.internal.abc.task.RemoteRunner;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.run.Checkpoint;
import io.credence.internal.run.Cluster;
import io.credence.internal.run.Counts;
import io.credence.internal.run.Fingerprint;
import io.credence.internal.run.Meter;
import io.credence.internal.run.Oversight;
import io.credence.internal.run.Seeds;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Progress;
import io.credence.posterior.Sampler;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An ABC engine with its settings. It simulates data from the model, and keeps the parameters whose data come near the
 * observed. Immutable: each setting returns a new engine.
 *
 * <p>A run that cannot be trusted throws {@link ConvergenceException}, and one whose simulator throws ends with
 * {@link SimulationException}.
 */
public final class Abc implements Sampler {
    private static final long DEFAULT_BUDGET = 100_000_000;
    private static final long DEFAULT_RUNS_PER_DRAW = 4_000;
    private static final long DEFAULT_BUDGET_TO_LEARN = 10_000;
    private static final int FEWEST_TO_LEARN = 100;

    static {
        RemoteAbc.PLACEMENT.give(
                (engine, cluster) -> engine.with(copy -> copy.oversight = engine.oversight.on(cluster)));
    }

    private enum Method {
        AUTO,
        REJECTION,
        SMC,
        MCMC,
        SYNTHETIC
    }

    private final Method method;
    private final int replicates;
    private int draws = 1_000;
    private OptionalDouble threshold = OptionalDouble.empty();
    private OptionalLong budget = OptionalLong.empty();
    private @Nullable Long seed;
    private int threads = Runtime.getRuntime().availableProcessors();
    private boolean checked = true;
    private Oversight oversight = Oversight.NONE;

    private Abc(Method method, int replicates) {
        this.method = method;
        this.replicates = replicates;
    }

    /**
     * Spends the budget, which is 10,000 simulations by default, on learning the likelihood or the posterior with small
     * networks. It chooses the summaries, the rounds and the method, and checks its intervals on simulations that it
     * held out. Data that have a density are used exactly.
     */
    public static Abc auto() {
        return new Abc(Method.AUTO, 0);
    }

    /**
     * Simulates from the prior, and keeps the first draws within the threshold or, without one, the nearest out of the
     * budget. With neither, it goes on until the tolerance no longer matters.
     */
    public static Abc rejection() {
        return new Abc(Method.REJECTION, 0);
    }

    /**
     * Simulates in rounds, each near the draws of the last, and weights the draws to match. It ends at the threshold;
     * without one, when the budget is spent; and with neither, once the tolerance no longer matters.
     */
    public static Abc smc() {
        return new Abc(Method.SMC, 0);
    }

    /**
     * Runs four chains that move when a simulation comes within the threshold. An SMC run starts them and, if no
     * threshold is given, picks one that no longer matters.
     */
    public static Abc mcmc() {
        return new Abc(Method.MCMC, 0);
    }

    /**
     * Runs four chains on the likelihood of a normal fitted to this many simulations' summaries at each step. It needs
     * no threshold, and suits many summaries that are each close to normal.
     */
    public static Abc syntheticLikelihood(int replicates) {
        return new Abc(Method.SYNTHETIC, Counts.atLeast(1, "replicates", replicates));
    }

    /**
     * Repeats one simulation, as a {@link SimulationException} describes it, and returns each data set by name.
     * Whatever the simulator throws passes through unchanged.
     *
     * @param parameters the elements of all parameters, in the order declared
     */
    public static Map<String, double[]> replay(Model model, long seed, double... parameters) {
        Experiment experiment = Experiment.of(model);
        if (parameters.length != experiment.size()) {
            throw new IllegalArgumentException(
                    "parameters has " + parameters.length + " values, but the model needs " + experiment.size() + ": "
                            + experiment.names().stream().limit(20).toList() + ".");
        }
        Simulation simulation = new Simulation(experiment, () -> {});
        System.arraycopy(parameters, 0, simulation.parameters(), 0, parameters.length);
        return simulation.replay(seed);
    }

    /**
     * The particles to keep, 1,000 by default. Chains run until they have this many effective draws, and {@link #auto}
     * gives exactly this many, all distinct, whatever the budget.
     */
    public Abc draws(int count) {
        return with(copy -> copy.draws = Counts.atLeast(1, "draws", count));
    }

    /** The largest distance to accept. With discrete data, 0 asks for exact matches. */
    public Abc threshold(double distance) {
        if (!(distance >= 0 && distance < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("threshold is " + distance + ", but must be a finite distance, from 0.");
        }
        if (method == Method.AUTO) {
            throw new IllegalArgumentException("Abc.auto() has no threshold. Leave it out, or use Abc.smc().");
        }
        if (method == Method.SYNTHETIC) {
            throw new IllegalArgumentException(
                    "A synthetic likelihood has no threshold. Leave it out, or use Abc.mcmc().");
        }
        return with(copy -> copy.threshold = OptionalDouble.of(distance));
    }

    /**
     * The most simulations to run, pilot runs and failed ones included. By default {@link #auto} spends 10,000, and the
     * others give up at 100 million.
     */
    public Abc simulations(long most) {
        return with(copy -> copy.budget = OptionalLong.of(Counts.atLeast(1, "simulations", most)));
    }

    @Override
    public Abc seed(long value) {
        return with(copy -> copy.seed = value);
    }

    @Override
    public Abc threads(int count) {
        return with(copy -> copy.threads = Counts.atLeast(1, "threads", count));
    }

    /**
     * Returns the draws even where the observation lies outside what the model simulates, or the tolerance still
     * matters.
     */
    public Abc unchecked() {
        return with(copy -> copy.checked = false);
    }

    /**
     * Saves the run to this file as it goes, and resumes from the file if it exists, with the same draws as a run that
     * never stopped. A file that is damaged or from another run is refused with IllegalArgumentException, and left as
     * it is.
     */
    public Abc checkpoint(Path file) {
        return with(copy -> copy.oversight = oversight.savingTo(file));
    }

    /** Reports to this listener, from the run's threads but one report at a time. It should return quickly. */
    public Abc progress(Consumer<Progress> listener) {
        return with(copy -> copy.oversight = oversight.reportingTo(listener));
    }

    /** Shows a bar with the time left on standard error, if the program runs in a terminal. */
    public Abc showProgress() {
        return with(copy -> copy.oversight = oversight.showingBar());
    }

    @Override
    public AbcPosterior sample(Model model) {
        Goal goal = goal();
        if (method == Method.AUTO) {
            requireParameters(model);
        }
        if (method == Method.AUTO && !Declarations.of(model).priors().stream().allMatch(Joint::hasDensity)) {
            return train(model).posterior(Map.of()); // Later rounds could not be weighed against the prior.
        }
        Experiment written = Experiment.of(model);
        Form form = method == Method.AUTO ? Form.LEARNT : Form.INFERRED;
        Experiment experiment = goal.hasThreshold() ? written : written.in(form);
        // Each is held as a particle and as a draw, beside the next round's.
        Particle.requireRoom(
                draws, 3L * experiment.size() + 2L * experiment.comparison().observed().length, "Lower draws(...)");
        try (Workers workers = new Workers(threads)) {
            Driver driver = driver(experiment, written, workers, method.name(), key -> switch (method) {
                case AUTO -> Learning.start(experiment, draws, goal.budget(), key);
                case REJECTION -> goal.isOpen() ? Refinement.rejection(goal, key, experiment) : Search.start(goal, key);
                case SMC -> goal.isOpen() ? Refinement.smc(goal, key, experiment) : Smc.start(goal, key, experiment);
                case MCMC, SYNTHETIC -> AbcMcmc.start(goal, key, replicates, checked, experiment);
            });
            try {
                Outcome outcome = driver.finish(workers);
                return AbcPosterior.trusted(driver.experiment(), outcome, driver.seed(), checked);
            } catch (CancellationException e) {
                throw new CancelledRunException(driver.stage()
                        .soFar()
                        .map(outcome -> AbcPosterior.of(driver.experiment(), outcome, driver.seed()))
                        .orElse(null));
            }
        }
    }

    /**
     * Spends the budget on simulations from the prior, and learns from them the posterior of any data. For auto only.
     * Where there is one observation, {@link #sample} gets more from the same budget.
     */
    public Estimator train(Model model) {
        if (method != Method.AUTO) {
            throw new IllegalArgumentException("train learns a density. Start from Abc.auto().");
        }
        requireParameters(model);
        long most = goal().budget();
        Experiment experiment = Estimator.experimentOf(model);
        Particle.requireRoom(draws, 3L * experiment.size(), "Lower draws(...)");
        try (Workers workers = new Workers(threads)) {
            Driver driver =
                    driver(experiment, experiment, workers, "TRAIN", key -> Amortising.start(experiment, most, key));
            driver.finish(workers);
            Amortised trained = Objects.requireNonNull(((Amortising) driver.stage()).trained());
            return Estimator.of(experiment, trained, driver.seed(), draws, checked);
        } catch (CancellationException e) {
            throw new CancelledRunException(null);
        }
    }

    /**
     * Spends the budget on simulations from the prior and stores them whole, to be used many times. For rejection only.
     */
    public ReferenceTable table(Model model) {
        requireRejection("table");
        if (budget.isEmpty()) {
            throw new IllegalArgumentException("A table needs a size. Set it with simulations(...).");
        }
        Comparison comparison = Comparison.of(model);
        Experiment raw = new Experiment(model, comparison.in(Form.RAW));
        try (Workers workers = new Workers(threads)) {
            Driver driver = driver(raw, raw, workers, "TABLE", key -> PriorRuns.start(raw, budget.getAsLong(), key));
            PriorRuns table = PriorRuns.of(driver.finish(workers), driver.seed());
            return new ReferenceTable(table, raw.with(comparison), driver.seed(), checked);
        } catch (CancellationException e) {
            throw new CancelledRunException(null);
        }
    }

    /**
     * The posterior probabilities of models that are equally likely beforehand, and that share the budget equally. They
     * need the same data, summaries and distance. For rejection only.
     */
    public ModelChoice choose(Model... models) {
        requireRejection("choose");
        if (models.length < 2 || new HashSet<>(List.of(models)).size() < models.length) {
            throw new IllegalArgumentException("choose needs two or more models, each given once.");
        }
        if (oversight.checkpoint() != null) {
            throw new IllegalArgumentException("choose cannot be saved as it goes. Leave out checkpoint(...).");
        }
        Goal goal = goal();
        if (goal.budget() < models.length) {
            throw new IllegalArgumentException("simulations is " + goal.budget() + ", fewer than the " + models.length
                    + " models. Raise simulations(...).");
        }
        List<Experiment> experiments = Contest.entrants(List.of(models), !goal.hasThreshold());
        long key = Seeds.orFresh(seed);
        try (Workers workers = new Workers(threads);
                Meter meter = oversight.meter()) {
            List<Runner> runners = experiments.stream()
                    .map(experiment -> runner(experiment, workers))
                    .toList();
            return new ModelChoice(experiments, Contest.run(goal, key, runners, meter), key, checked);
        }
    }

    private Runner runner(Experiment experiment, Workers workers) {
        Cluster cluster = oversight.cluster();
        return new ExplainingRunner(
                cluster == null ? new LocalRunner(experiment, workers) : new RemoteRunner(experiment, cluster));
    }

    private Driver driver(
            Experiment experiment, Experiment written, Workers workers, String kind, LongFunction<AbcStage> start) {
        long key = Seeds.orFresh(seed);
        Supplier<Checkpoint.Identity> identity = () -> new Checkpoint.Identity(
                describe(kind),
                Fingerprint.of(written.model(), written.comparison().observed()),
                key,
                seed != null);
        return new Driver(experiment, one -> runner(one, workers), oversight, key, identity, start);
    }

    /** Every setting but the seed on which the draws depend. */
    private String describe(String kind) {
        return "ABC " + kind.toLowerCase(Locale.ROOT) + (replicates > 0 ? "(" + replicates + ")" : "") + " draws("
                + draws + ")"
                + (threshold.isPresent() ? " threshold(" + threshold.getAsDouble() + ")" : "")
                + (budget.isPresent() ? " simulations(" + budget.getAsLong() + ")" : "")
                + (checked ? "" : " unchecked()");
    }

    private Goal goal() {
        if (method == Method.AUTO) {
            long most = Counts.atLeast(FEWEST_TO_LEARN, "simulations", budget.orElse(DEFAULT_BUDGET_TO_LEARN));
            return Goal.nearest(draws, most);
        }
        long most = budget.orElse(Math.max(DEFAULT_BUDGET, DEFAULT_RUNS_PER_DRAW * draws));
        if (most < draws) {
            throw new IllegalArgumentException("simulations is " + most + ", fewer than the " + draws
                    + " draws asked for. Raise simulations(...), or lower draws(...).");
        }
        return new Goal(draws, threshold.orElse(0), threshold.isPresent(), most, budget.isPresent());
    }

    private Abc with(Consumer<Abc> change) {
        Abc copy = new Abc(method, replicates);
        copy.draws = draws;
        copy.threshold = threshold;
        copy.budget = budget;
        copy.seed = seed;
        copy.threads = threads;
        copy.checked = checked;
        copy.oversight = oversight;
        change.accept(copy);
        return copy;
    }

    private static void requireParameters(Model model) {
        if (Declarations.of(model).elements() == 0) {
            throw new IllegalArgumentException("The model has no parameters to learn about. Declare a prior.");
        }
    }

    private void requireRejection(String call) {
        if (method != Method.REJECTION) {
            throw new IllegalArgumentException(call + " simulates from the prior. Start from Abc.rejection().");
        }
    }
}
