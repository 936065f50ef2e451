package io.credence.mcmc;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.RemoteMcmc;
import io.credence.internal.mcmc.chain.Refinement;
import io.credence.internal.mcmc.chain.Rounds;
import io.credence.internal.mcmc.chain.Run;
import io.credence.internal.mcmc.chain.Settings;
import io.credence.internal.mcmc.move.KernelMove;
import io.credence.internal.mcmc.move.Recollection;
import io.credence.internal.mcmc.plan.OwnMove;
import io.credence.internal.mcmc.plan.Planner;
import io.credence.internal.mcmc.plan.Strategy;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Cluster;
import io.credence.internal.run.Counts;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.posterior.Progress;
import io.credence.posterior.Sampler;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A Markov chain Monte Carlo engine with its settings. By default it runs four chains until every quantity has 1,000
 * effective draws and the chains agree, or throws {@link ConvergenceException}. Immutable: each setting returns a new
 * one.
 */
public final class Mcmc implements Sampler {
    static {
        RemoteMcmc.ACCESS.give(new RemoteMcmc.Access() {
            @Override
            public Mcmc on(Mcmc engine, Cluster cluster) {
                return engine.with(changed -> changed.oversight = changed.oversight.on(cluster));
            }

            @Override
            public byte[] serve(Mcmc engine, Model model, byte[] job) {
                return Rounds.serve(
                        job,
                        rounds -> Refinement.sample(
                                model,
                                engine.threads(1).settings,
                                (fine, settings) -> Run.sample(fine, settings, rounds)));
            }
        });
    }

    private final Settings settings;

    private Mcmc(Settings settings) {
        this.settings = settings;
    }

    private static Mcmc of(Strategy strategy) {
        return new Mcmc(new Settings()).with(changed -> changed.strategy = strategy);
    }

    private Mcmc with(Consumer<Settings> change) {
        return new Mcmc(settings.with(change));
    }

    /**
     * The strongest exact step for each part of the model: conjugate and Gaussian draws, enumeration, NUTS, or steps
     * that need no gradient. Hierarchies may be written centred. If its first plan fails it repairs it, then tries
     * another.
     */
    public static Mcmc auto() {
        return of(Strategy.AUTO);
    }

    /** The no-U-turn sampler on all parameters, which must be continuous and have a gradient. */
    public static Mcmc nuts() {
        return of(Strategy.NUTS);
    }

    /**
     * Gibbs sampling, with conditionals derived from the model: conjugate draws, Gaussian parameters in one block,
     * enumeration of finite discrete parameters, and slice steps for the rest.
     */
    public static Mcmc gibbs() {
        return of(Strategy.GIBBS);
    }

    /**
     * Metropolis–Hastings. Unless given a {@link #proposal}, it is a random walk on the unconstrained scale that learns
     * its covariance in warm-up and then freezes; discrete parameters get their Gibbs steps.
     */
    public static Mcmc metropolis() {
        return of(Strategy.METROPOLIS);
    }

    /** Tempering, for posteriors with modes that chains cannot cross, and for the evidence and Bayes factors. */
    public static Tempering tempering() {
        return new Tempering();
    }

    /** Makes Gibbs draw Gaussian parameters one coordinate at a time, as the textbook does. It mixes more slowly. */
    public Mcmc oneAtATime() {
        if (settings.strategy != Strategy.GIBBS && settings.strategy != Strategy.GIBBS_ONE_AT_A_TIME) {
            throw new IllegalArgumentException("oneAtATime() is a setting of Gibbs sampling. Start from Mcmc.gibbs().");
        }
        return with(changed -> changed.strategy = Strategy.GIBBS_ONE_AT_A_TIME);
    }

    /** Moves these parameters together by Metropolis–Hastings with this proposal; all of them, if none is named. */
    public Mcmc proposal(Proposal proposal, Expr... parameters) {
        return ownMove(new OwnMove(
                model -> parameters.length == 0
                        ? Declarations.of(model).variables()
                        : variablesOf(model, List.of(parameters), "proposal"),
                (problem, block) -> KernelMove.proposing(problem, block, new CorrectedProposal(proposal))));
    }

    /** Adds your own step, which takes the place of the library's for its parameters. */
    public Mcmc step(Step step) {
        return ownMove(new OwnMove(
                model -> variablesOf(model, step.parameters(), "A step"),
                (problem, block) -> new StepMove(problem, block, step)));
    }

    private static List<Node> variablesOf(Model model, List<Expr> handles, String usedIn) {
        return handles.stream()
                .map(handle -> Declarations.of(model).parameter(handle, usedIn).node())
                .distinct()
                .toList();
    }

    private Mcmc ownMove(OwnMove move) {
        return with(changed -> changed.ownMoves =
                Stream.concat(changed.ownMoves.stream(), Stream.of(move)).toList());
    }

    /** Runs this many chains. */
    public Mcmc chains(int chains) {
        return with(changed -> changed.chains = Counts.atLeast(1, "chains", chains));
    }

    /** Discards exactly this many sweeps of each chain. By default the run decides. */
    public Mcmc warmup(int sweeps) {
        return with(changed -> changed.warmup = Counts.atLeast(0, "warmup", sweeps));
    }

    /** Runs until every quantity has this many effective draws, in its bulk and in its tails. */
    public Mcmc effectiveDraws(int count) {
        return with(changed -> {
            changed.effectiveDraws = Counts.atLeast(1, "effectiveDraws", count);
            changed.draws = null;
        });
    }

    /** Keeps exactly this many consecutive draws of each chain. They must agree, and be worth 100 effective draws. */
    public Mcmc draws(int count) {
        return with(changed -> changed.draws = Counts.atLeast(1, "draws", count));
    }

    /**
     * Gives up after this many sweeps of each chain, not counting warm-up. By default the bound depends on their cost.
     */
    public Mcmc maxDraws(int sweeps) {
        return with(changed -> changed.maxDraws = Counts.atLeast(1, "maxDraws", sweeps));
    }

    /** Runs until the mean of this expression has at most this Monte Carlo error, as well. */
    public Mcmc precision(Real quantity, double mcse) {
        if (!(mcse > 0)) {
            throw new IllegalArgumentException(
                    "The precision of " + quantity + " is " + mcse + ", but must be positive.");
        }
        return with(changed -> changed.precisions = plus(changed.precisions, quantity, mcse));
    }

    /** Stores only these, and checks them and the log density: for models too large to store whole. */
    public Mcmc keep(Expr... quantities) {
        return with(changed -> changed.kept = List.of(quantities));
    }

    /** Starts every chain with this parameter at this value. */
    public Mcmc init(Real parameter, double value) {
        return start(parameter, nodeOf(Functions.real(value)));
    }

    /** Starts every chain with this parameter at these values. */
    public Mcmc init(Vec parameter, double... values) {
        return start(parameter, Data.vector(parameter.toString(), values));
    }

    /** Starts every chain with this parameter at these values. */
    public Mcmc init(Mat parameter, double[][] values) {
        return start(parameter, Data.matrix(parameter.toString(), values));
    }

    private Mcmc start(Expr parameter, Node values) {
        return with(changed -> changed.starts = plus(changed.starts, parameter, valuesFor(parameter, values)));
    }

    /**
     * Shortens warm-up by learning from an earlier fit, such as one to fewer rows. The posterior, the search for modes
     * and the checks are those of a fresh run, so a fit that is out of date, or of another model, costs only time.
     */
    public Mcmc startingFrom(Posterior earlier) {
        Recollection recollection = new Recollection(Fit.of(earlier).draws());
        return with(changed -> changed.earlier = recollection);
    }

    /** Returns the draws whatever the diagnostics say. */
    public Mcmc unchecked() {
        return with(changed -> changed.checked = false);
    }

    @Override
    public Mcmc seed(long seed) {
        return with(changed -> changed.seed = seed);
    }

    @Override
    public Mcmc threads(int threads) {
        return with(changed -> changed.threads = Counts.atLeast(1, "threads", threads));
    }

    /**
     * Saves the draws to this file as they come, and resumes from the file if it exists: it skips the search for modes,
     * the saved draws and a warm-up of NUTS alone, and ends like a run that never stopped. A file that is damaged or
     * from another run is refused with IllegalArgumentException, and left as it is.
     */
    public Mcmc checkpoint(Path file) {
        return with(changed -> changed.oversight = changed.oversight.savingTo(file));
    }

    /** Reports to this listener, from the run's threads but one report at a time. It should return quickly. */
    public Mcmc progress(Consumer<Progress> listener) {
        return with(changed -> changed.oversight = changed.oversight.reportingTo(listener));
    }

    /** Shows a bar with the time left on standard error, if the program runs in a terminal. */
    public Mcmc showProgress() {
        return with(changed -> changed.oversight = changed.oversight.showingBar());
    }

    /** What a run of this model would do in each sweep, and why. */
    public Plan plan(Model model) {
        Planner planner = new Planner(settings.problemOf(model), settings.strategy, settings.ownMoves);
        return new Plan(
                planner.sweep().moves().stream()
                        .map(move -> new Plan.Part(move.block().names(), move.method(), move.reason()))
                        .toList(),
                planner.rivals().stream()
                        .map(rival -> new Plan.Alternative(rival.block().names(), rival.method(), rival.relativeWork()))
                        .toList());
    }

    @Override
    public Posterior sample(Model model) {
        return Refinement.sample(model, settings, Run::sample);
    }

    static double[] valuesFor(Expr parameter, Node values) {
        if (!values.shape().equals(nodeOf(parameter).shape())) {
            throw new IllegalArgumentException(
                    parameter + " is " + nodeOf(parameter).shape() + ", but was given " + values.shape()
                            + ". Give a value for each element.");
        }
        return values.values();
    }

    private static <K, V> Map<K, V> plus(Map<K, V> map, K key, V value) {
        Map<K, V> more = new LinkedHashMap<>(map);
        more.put(key, value);
        return more;
    }
}
