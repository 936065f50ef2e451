package io.credence.internal.abc.engine;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.abc.task.ImportanceProposal;
import io.credence.internal.abc.task.Rerun;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.posterior.Progress;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rejection or SMC that chooses its own threshold, between two waves. Each round keeps the nearest of its simulations,
 * and a {@link Review} of them tells the {@link Schedule} whether the tolerance still matters.
 *
 * @param fromPrior whether every round simulates from the prior, and not near the draws of the last
 * @param search the round under way
 * @param previous the draws of the last round
 */
public record Refinement(
        long seed,
        boolean fromPrior,
        Schedule schedule,
        Search search,
        @Nullable Outcome previous) implements AbcStage {
    /** The shortest last rounds, which leave simple models far sharper than any check could show. */
    static final long REJECTION_RUNS_PER_DRAW = 1_000;

    private static final long SMC_RUNS_PER_DRAW = 100;

    /** The fewest particles that a proposal can be fitted to. */
    private static final int FEWEST_TO_FOLLOW = 10;

    /**
     * Thinning up to this many times the mean weight leaves nearly all weights equal, so that a tail has its share of
     * the particles and not a few heavy ones. It takes about twice the simulations.
     */
    private static final double LEVELLING = 3;

    public static Refinement rejection(Goal goal, long seed, Experiment experiment) {
        return start(seed, true, goal, experiment, REJECTION_RUNS_PER_DRAW * goal.draws(), goal.budget());
    }

    public static Refinement smc(Goal goal, long seed, Experiment experiment) {
        return start(seed, false, goal, experiment, SMC_RUNS_PER_DRAW * goal.draws(), goal.budget());
    }

    static Refinement start(
            long seed, boolean fromPrior, Goal goal, Experiment experiment, long shortest, long longest) {
        if (!fromPrior) {
            experiment.space().requireDensity();
        }
        Comparison comparison = experiment.comparison();
        Schedule schedule = Schedule.start(goal, comparison, shortest, longest);
        Goal aim = schedule.aim(comparison);
        Particle.requireRoom(
                aim.draws(),
                experiment.size() + 2L * comparison.observed().length,
                "Lower draws(...), or add summaries");
        return new Refinement(seed, fromPrior, schedule, Search.start(aim, seed), null);
    }

    /**
     * Begins with another run's round under way or, if its particles are of no use, only with its proposal.
     *
     * @param simulations those of that run's earlier rounds
     */
    Refinement from(Search round, long simulations, long failures, boolean keepsParticles) {
        return keepsParticles
                ? new Refinement(seed, fromPrior, schedule.after(simulations, failures), round, null)
                : new Refinement(
                        seed,
                        fromPrior,
                        schedule.after(simulations + round.simulations(), failures + round.failures()),
                        Search.start(search.goal(), search.key(), round.proposal(), null),
                        null);
    }

    @Override
    public boolean isDone() {
        return schedule.result() != null;
    }

    @Override
    public Refinement next(Runner runner, Workers workers) {
        int draws = schedule.goal().draws();
        if (!search.isDone() && search.accepted() < draws) {
            return new Refinement(seed, fromPrior, schedule, search.next(runner, workers), previous);
        }
        Comparison comparison = runner.experiment().comparison();
        long key = Keys.of(seed, schedule.turn().number() + 1L);
        Outcome drawn = schedule.outcome(search);
        Review review = Review.of(
                search,
                draws,
                comparison,
                Particle::parameters,
                (particles, pass) -> Rerun.of(particles, Keys.of(key, pass), runner));
        Schedule following = schedule.next(search, review, comparison);
        if (following.result() != null) {
            return new Refinement(seed, fromPrior, following, search.narrowed(0), null);
        }
        Goal aim = following.aim(comparison);
        Metric metric = review == null ? null : review.focused();
        ImportanceProposal proposal = fromPrior || review == null
                ? search.proposal()
                : proposalAfter(
                        Round.of(search, drawn, review.blur(), comparison.observed()),
                        runner.experiment().space(),
                        Keys.rng(key));
        if (fromPrior && metric == null && aim.draws() == search.goal().draws()) {
            // Nothing has changed, so the simulations so far still count.
            Schedule resumed = following.after(-search.simulations(), -search.failures());
            return new Refinement(seed, true, resumed, search.aimingAt(aim), null);
        }
        return new Refinement(
                seed,
                fromPrior,
                following,
                Search.start(aim, key, proposal, metric),
                review == null ? previous : drawn);
    }

    /** Thinning costs a density for each draw, so it starts only near the end, or once the weights have been uneven. */
    private ImportanceProposal proposalAfter(Round round, Space space, Rng rng) {
        ImportanceProposal last = search.proposal();
        // Under a vague prior most runs may give one result, such as no events, and would hold the proposal there.
        List<Particle> population = round.drawn().withoutTies(FEWEST_TO_FOLLOW).particles();
        ImportanceProposal fitted = ImportanceProposal.fitWide(space, population, last, rng);
        if (schedule.isNearEnd(round)) {
            return fitted.thinned(space, population, LEVELLING, rng);
        }
        boolean thins = (last != null && last.leastWeight() > 0) || round.isUneven();
        return thins ? fitted.thinned(space, population, 1, rng) : fitted;
    }

    @Override
    public Outcome outcome() {
        Outcome result = schedule.result();
        return result == null ? schedule.outcome(search) : result;
    }

    @Override
    public Optional<Outcome> soFar() {
        Outcome now = outcome();
        return previous != null
                ? Optional.of(previous.costing(now.simulations(), now.failures()))
                : Optional.of(now).filter(drawn -> isDone() || search.soFar().isPresent());
    }

    /** It guesses that the run will end with this round, or with one of the shortest length that may end it. */
    @Override
    public Progress progress() {
        long toCome = schedule.turn().size() < schedule.shortest() ? schedule.shortest() : 0;
        return new Progress(
                "round " + (schedule.turn().number() + 1),
                schedule.spent() + (isDone() ? 0 : search.simulations()),
                isDone() ? 0 : search.progress().left() + search.goal().draws() + toCome);
    }
}
