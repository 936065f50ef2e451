package io.credence.internal.abc.learning;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.FittedMixture;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.result.Resampled;
import io.credence.internal.abc.simulation.ExactPart;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model's posterior as some simulations show it: the prior, times the likelihoods that have a density, times what was
 * learnt of the rest.
 */
public final class LearntPosterior {
    private static final int POINTS_IN_TASK = 256;
    private static final int FEWEST_SCOUTS = 1_000;

    /** A posterior with more than this on the rim of its region may go on beyond it. */
    private static final double MOST_ON_RIM = 0.1;

    /** In standard deviations: how far the means of two populations may lie apart. */
    private static final double MOST_DISAGREEMENT = 0.2;

    private static final int MOST_POPULATIONS = 6;

    private static final String UNSETTLED = "Populations that were drawn from the posterior disagree. Check that the"
            + " simulator has noise, use fewer parameters or, if all the data have a density, use Mcmc.";
    private static final String UNEXPLAINED = "No parameters that the priors allow could be found to explain the"
            + " data. Widen the priors, or check the model.";
    private static final String STILL_MOVING = "The posterior was still moving when the simulations ran out, and lies"
            + " at the edge of those that were made. Raise simulations(...), or check that the priors allow the data.";

    private final Experiment experiment;
    private final Space space;
    private final ExactPart exact;
    private final Runs runs;
    private final @Nullable Region region;
    private final @Nullable LearntLikelihood likelihood;
    private final @Nullable String unlearnt;
    private final FittedMixture start;

    /** The coordinates of the runs that succeeded. */
    private final double[][] free;

    private final Rng rng;
    private final Workers workers;

    /**
     * @param aim that of the last round; null for the prior
     * @param isLast false where a rough answer will do, since it only guides the next round
     */
    public LearntPosterior(
            Experiment experiment, Runs runs, @Nullable Aim aim, boolean isLast, long key, Workers workers) {
        this.experiment = experiment;
        this.space = experiment.space();
        this.exact = new ExactPart(experiment.model());
        this.runs = runs;
        this.region = aim == null ? null : aim.region();
        this.rng = Keys.rng(key);
        this.workers = workers;
        this.start =
                (aim != null ? aim.proposal() : ImportanceProposal.fit(space, priorDraws(key), null, rng)).mixture();
        this.free = space.free(runs.succeeded(), rng);
        int[] near =
                IntStream.range(0, free.length).filter(i -> isInRegion(free[i])).toArray();
        if (near.length < Examples.FEWEST) {
            this.likelihood = null;
            this.unlearnt = runs.rounds() == 0
                    ? null
                    : Examples.tooFew(runs.simulations(), runs.failed().size());
            if (isLast && unlearnt != null && free.length == 0) {
                throw new IllegalArgumentException(unlearnt);
            }
            return;
        }
        Views views = Views.of(
                experiment,
                Arrays.stream(near).mapToObj(runs.succeeded()::get).toList(),
                Examples.rows(free, near),
                isLast,
                rng,
                workers);
        double[][] failed = Arrays.stream(space.free(runs.failed(), rng))
                .filter(this::isInRegion)
                .toArray(double[][]::new);
        this.likelihood = views.best().encoding().size() == 0
                ? null
                : new LearntLikelihood(experiment, runs.allocation(), views, failed, isLast, key, workers);
        this.unlearnt =
                likelihood == null ? Misfit.fault(views.whole().encoding(), experiment.comparison(), false) : null;
    }

    /** Where to simulate next; null if nothing was learnt that could tell. */
    public @Nullable Aim aim() {
        if (likelihood == null && runs.rounds() > 0) {
            return null;
        }
        return Annealing.draws(space, start, this::logDensities, scouts(), rng)
                .map(draws -> Aim.on(space, proposalAround(draws), rng))
                .orElse(null);
    }

    /** Somewhat wider than these draws of the posterior, and with a share for any sign of a mode that they lack. */
    private ImportanceProposal proposalAround(double[][] draws) {
        ImportanceProposal proposal = ImportanceProposal.fitEven(space, particles(draws), rng);
        if (likelihood == null) {
            return proposal;
        }
        double[] logPriors = space.logPriors(free);
        ToDoubleFunction<double[]> logLikelihood = exact.bind();
        Allocation allocation = runs.allocation();
        return new Strays(free, likelihood.misses(runs.succeeded()), draws)
                .addedTo(
                        proposal,
                        i -> logPriors[i]
                                + logLikelihood.applyAsDouble(
                                        runs.succeeded().get(i).parameters())
                                - allocation.logDensity(free[i], logPriors[i]),
                        i -> allocation.isNeglectedBy(proposal, free[i], logPriors[i]));
    }

    /**
     * Distinct draws of equal weight. Each population starts from a mixture that is fitted to the last, until two
     * agree.
     */
    public Outcome outcome(int count) {
        Optional<double[][]> last = Annealing.draws(space, start, this::logDensities, 2 * scouts(), rng);
        Optional<Reweighting> reweighting = Optional.empty();
        for (int population = 2; last.isPresent(); population++) {
            double[][] scouts = last.get();
            FittedMixture fitted = FittedMixture.fit(scouts, Weights.equal(scouts.length), rng);
            if (population == 2 && likelihood != null) {
                reweighting = likelihood.reweighting(fitted);
            }
            Function<double[][], double[]> target =
                    reweighting.map(own -> own.appliedTo(this::logDensities)).orElse(this::logDensities);
            int size = Math.max(count, (population - 1) * scouts());
            last = Annealing.draws(space, fitted.with(0.1, fitted.widened(3)).with(0.05, start), target, size, rng);
            if (last.isPresent() && (agree(scouts, last.get()) || population == MOST_POPULATIONS)) {
                double[][] points = last.get();
                Resampled.shuffle(Arrays.asList(points), rng);
                double[][] some = Arrays.copyOf(points, Math.min(size, 2 * scouts()));
                String fault = Stream.of(ofLearning(some), ofRegion(some), agree(scouts, points) ? null : UNSETTLED)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                return outcome(
                        particles(Arrays.copyOf(points, count)),
                        fault,
                        Math.hypot(
                                error(some), reweighting.map(Reweighting::error).orElse(0.0)));
            }
        }
        List<Particle> prior = priorDraws(0);
        return outcome(prior, Objects.requireNonNullElse(ofLearning(space.free(prior, rng)), UNEXPLAINED), 0);
    }

    private Outcome outcome(List<Particle> draws, @Nullable String fault, double error) {
        String learnt = likelihood == null ? "learnt nothing" : likelihood.describe(runs.rounds());
        return runs.outcome(draws, Double.NaN, fault, error, exact.describedBefore(learnt));
    }

    private @Nullable String ofLearning(double[][] draws) {
        return likelihood == null ? unlearnt : likelihood.fault(experiment.comparison(), draws);
    }

    private @Nullable String ofRegion(double[][] draws) {
        return likelihood != null && region != null && region.shareOnRim(draws) > MOST_ON_RIM ? STILL_MOVING : null;
    }

    private static boolean agree(double[][] scouts, double[][] draws) {
        double[] shifts = Rows.mean(scouts);
        Blocks.subtract(shifts, Rows.mean(draws), shifts);
        return IntStream.range(0, shifts.length)
                .allMatch(j ->
                        Math.abs(shifts[j]) <= MOST_DISAGREEMENT * Math.sqrt(Cloud.variance(Cloud.column(draws, j))));
    }

    /** Each member's means come from the draws, weighed by how it differs from the ensemble. */
    private double error(double[][] draws) {
        if (likelihood == null) {
            return 0;
        }
        double[][] members = likelihood.byMember(draws, space.logPriors(draws));
        Rows.centre(members);
        double[][] means =
                Rows.product(Arrays.stream(members).map(Weights::ofLogs).toArray(double[][]::new), draws);
        double[] variances = Arrays.stream(Rows.transpose(draws))
                .mapToDouble(Cloud::variance)
                .toArray();
        return Ensemble.error(means, variances, space.size(), likelihood.examples());
    }

    private double[] logDensities(double[][] points) {
        double[] logDensities = new double[points.length];
        Arrays.fill(logDensities, Double.NEGATIVE_INFINITY);
        workers.forEach((points.length - 1) / POINTS_IN_TASK + 1, task -> {
            workers.checkCancelled();
            ProbitCoordinates coordinates = space.coordinates();
            ToDoubleFunction<double[]> logLikelihood = exact.bind();
            double[] parameters = new double[experiment.size()];
            int[] allowed = new int[POINTS_IN_TASK];
            double[] logPriors = new double[POINTS_IN_TASK];
            int count = 0;
            for (int i = task * POINTS_IN_TASK; i < Math.min(points.length, (task + 1) * POINTS_IN_TASK); i++) {
                logPriors[count] = coordinates.constrain(points[i], parameters);
                if (Double.isFinite(logPriors[count]) && isInRegion(points[i])) {
                    logDensities[i] = logPriors[count] + logLikelihood.applyAsDouble(parameters);
                    allowed[count++] = i;
                }
            }
            if (likelihood != null && count > 0) {
                double[] learnt =
                        likelihood.logLikelihoods(Examples.rows(points, Arrays.copyOf(allowed, count)), logPriors);
                for (int k = 0; k < count; k++) {
                    logDensities[allowed[k]] += learnt[k];
                }
            }
        });
        return logDensities;
    }

    private boolean isInRegion(double[] point) {
        return region == null || region.holds(point);
    }

    private int scouts() {
        return Math.max(FEWEST_SCOUTS, 100 * space.size());
    }

    private List<Particle> particles(double[][] points) {
        ProbitCoordinates coordinates = space.coordinates();
        return IntStream.range(0, points.length)
                .mapToObj(i -> {
                    double[] parameters = new double[experiment.size()];
                    coordinates.constrain(points[i], parameters);
                    return Particle.drawn(i, parameters);
                })
                .toList();
    }

    private List<Particle> priorDraws(long key) {
        Simulation simulation = new Simulation(experiment, workers::checkCancelled);
        simulation.startParameters(key);
        return IntStream.range(0, scouts())
                .mapToObj(i -> {
                    simulation.drawPrior();
                    return Particle.drawn(i, simulation.parameters().clone());
                })
                .toList();
    }
}
