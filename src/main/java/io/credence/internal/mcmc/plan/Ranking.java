package io.credence.internal.mcmc.plan;

import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** The offers for one component of a problem. What a run measures takes the place of what a rule estimated. */
final class Ranking {
    /** A run's work is often this many times its estimate, since that knows nothing of the data. */
    private static final double OPTIMISM = 10;

    private final Problem problem;
    private final List<Rule> untried = new ArrayList<>(Rules.ALL);

    /** Those that were set aside as slow, with their measured work. */
    private final PriorityQueue<Candidate> measured = new PriorityQueue<>(Comparator.comparingDouble(Candidate::work));

    private Candidate chosen;

    /** A plan that is taken up again runs to its end. */
    private boolean resumed;

    Ranking(Problem problem) {
        this.problem = problem;
        this.chosen = takeUntried(Double.POSITIVE_INFINITY).orElseThrow();
    }

    Block block() {
        return problem.unknowns();
    }

    double work() {
        return chosen.work();
    }

    Sweep sweep() {
        return chosen.sweep().get();
    }

    /** Turns to the next plan for good; false if there is none. */
    boolean giveUp() {
        return turnToLessThan(Double.POSITIVE_INFINITY, 1);
    }

    /**
     * Sets the plan aside if another promises less than its measured work for an effective draw. One excursion of a
     * chain can inflate that measure, so an untried plan must also promise less than the share of it that has been
     * {@code spent}.
     */
    boolean reconsider(double work, double spent) {
        Candidate present = new Candidate(chosen.method(), work, chosen.sweep());
        return !resumed && turnToLessThan(work, spent) && measured.add(present);
    }

    private boolean turnToLessThan(double work, double spent) {
        double least =
                measured.isEmpty() ? work : Math.min(work, measured.element().work());
        Optional<Candidate> fresh = takeUntried(Math.min(least / OPTIMISM, spent * work));
        if (fresh.isEmpty() && least == work) {
            return false;
        }
        resumed = fresh.isEmpty();
        chosen = fresh.orElseGet(measured::remove);
        return true;
    }

    private Optional<Candidate> takeUntried(double toBeat) {
        Optional<Rules.Offer> next = Rules.best(untried, problem, toBeat);
        next.ifPresent(offer -> untried.remove(offer.rule()));
        return next.map(Rules.Offer::candidate);
    }

    /** What the other rules offer, the cheapest first. */
    Stream<Planner.Rival> rivals() {
        return untried.stream()
                .flatMap(rule -> rule.offer(problem, Double.POSITIVE_INFINITY).stream())
                .sorted(Comparator.comparingDouble(Candidate::work))
                .map(lost -> new Planner.Rival(block(), lost.method(), lost.work() / chosen.work()));
    }
}
