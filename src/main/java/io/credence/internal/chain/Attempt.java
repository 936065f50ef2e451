package io.credence.internal.chain;

import io.credence.internal.diagnostics.Trace;
import io.credence.internal.draws.History;
import io.credence.internal.gibbs.Move;
import io.credence.internal.parallel.Workers;
import io.credence.internal.posterior.Fit;
import io.credence.posterior.Posterior;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One plan's try: it warms up, then grows in rounds until its draws can be trusted or its work is spent. */
final class Attempt {
    /**
     * @param failure why the draws cannot be trusted; null if they can
     * @param mendable whether other moves might do better
     * @param revived whether it ended because some chains stood still, which have been put beside those that moved
     */
    record Outcome(Posterior posterior, @Nullable String failure, boolean mendable, boolean revived) {
        Outcome(Posterior posterior, @Nullable String failure, boolean mendable) {
            this(posterior, failure, mendable, false);
        }
    }

    /** With a fixed number of draws, this is the least on which the diagnostics themselves can be relied. */
    private static final int LEAST_EFFECTIVE_DRAWS = 100;

    /** A start is forgotten, however far out it was, after this many autocorrelation times. */
    private static final double MEMORIES_DISCARDED = 25;

    /** Draws that are closer than this share of an autocorrelation time add cost and no information. */
    private static final double DRAWS_IN_MEMORY = 8;

    private static final double MARGIN = 1.12;
    private static final double DEAR_SWEEP = 1e5;

    private final ChainSet chains;
    private final List<Move> moves;
    private final Stored stored;
    private final Budget budget;
    private final Settings settings;
    private final Workers workers;
    private long warm;

    Attempt(ChainSet chains, List<Move> moves, Stored stored, Budget budget, Settings settings, Workers workers) {
        this.chains = chains;
        this.moves = moves;
        this.stored = stored;
        this.budget = budget;
        this.settings = settings;
        this.workers = workers;
    }

    /** With {@code mayRevive}, it ends at once if some chains are stuck and others are not. */
    Outcome run(boolean mayRevive) {
        begin(moves);
        while (true) {
            ChainSet.Drawn drawn = chains.drawn();
            List<Trace> traces = drawn.traces();
            Posterior posterior = posterior(drawn);
            if (!settings.checked() && settings.draws() != null) {
                return new Outcome(posterior, null, false);
            }
            BitSet stuck = mayRevive ? stuckChains(traces) : new BitSet();
            if (!stuck.isEmpty() && stuck.cardinality() < chains.count()) {
                // A chain that cannot move at all has found no mode, only a start too steep for it.
                chains.moveBesideOthers(stuck);
                return new Outcome(posterior, "A chain never moved.", true, true);
            }
            List<Move> faulty =
                    moves.stream().filter(move -> move.fault().isPresent()).toList();
            boolean obstructed = moves.stream().anyMatch(move -> move.obstacle().isPresent());
            if (!faulty.isEmpty()
                    && !obstructed
                    && settings.checked()
                    && faulty.stream().allMatch(Move::repair)) {
                begin(faulty);
                continue;
            }
            double wanted = settings.draws() == null ? settings.effectiveDraws() : LEAST_EFFECTIVE_DRAWS;
            Assessment assessment = new Assessment(traces, stored, posterior, settings, wanted, workers);
            obstructed |= assessment.chainsAreApart();
            boolean sound = faulty.isEmpty() || !settings.checked();
            if (!sound || !grow(assessment, obstructed)) {
                boolean trusted = sound && assessment.shortfall() <= 1;
                boolean mendable = !obstructed
                        && assessment.isCurable()
                        && settings.maxDraws() == null
                        && (settings.draws() == null || !sound);
                return new Outcome(
                        posterior, trusted ? null : assessment.explain(moves, chains.sweeps() - warm), mendable);
            }
        }
    }

    private BitSet stuckChains(List<Trace> traces) {
        BitSet stuck = new BitSet();

        for (int element = 0; element < traces.size(); element++) {
            if (!stored.mayBeConstant(element)) {
                stuck.or(traces.get(element).constantChains());
            }
        }
        return stuck;
    }

    /** What has been drawn when the attempt is cut short; empty if that is nothing. */
    Optional<Posterior> soFar() {
        return chains.soFar().map(this::posterior);
    }

    private Posterior posterior(ChainSet.Drawn drawn) {
        String plan = moves.stream()
                .map(move -> Move.describe(move.block().names(), move.method(), move.reason()))
                .collect(Collectors.joining("\n"));
        return Fit.posterior(
                stored.model(), stored.draws(drawn.traces()), settings.seed(), new History(plan, drawn.divergent()));
    }

    private void begin(List<Move> learning) {
        Warmup.run(chains, Move.tunings(learning), settings, budget.firstLength());
        warm = chains.sweeps();
        chains.beginDraws(budget.firstLength());
    }

    /** Draws another round, unless none is needed or none can help. */
    private boolean grow(Assessment assessment, boolean obstructed) {
        long span = (long) chains.length() * chains.stride();
        // The autocorrelation time, in sweeps.
        double memory = (double) span * chains.count() / assessment.effectiveDraws();
        double tooEarly = settings.warmup() != null ? 0 : MEMORIES_DISCARDED * memory - chains.discarded();
        long spent = chains.sweeps() - warm;
        if ((assessment.shortfall() <= 1 && tooEarly <= 0)
                || !assessment.isCurable()
                || !budget.allowsMore(spent, assessment.shortfall(), obstructed)) {
            return false;
        }
        // A little more is dropped than is needed, so that a slightly longer memory at the next check costs no round.
        long kept = tooEarly <= 0 ? span : (long) Math.max(0, span - tooEarly - 0.3 * MEMORIES_DISCARDED * memory - 1);
        if (settings.draws() != null) {
            boolean mayHelp = kept < span && spent < 4 * span + 4000;
            if (mayHelp) {
                chains.extend(kept, 1, chains.length());
            }
            return mayHelp;
        }
        double growth = assessment.shortfall() <= 1 ? 1 : MARGIN * assessment.shortfall();
        // Few effective draws say little of the sweeps still needed, and a long round is lost if it needs repair.
        boolean cautious = assessment.effectiveDraws() < LEAST_EFFECTIVE_DRAWS || budget.sweepCost() > DEAR_SWEEP;
        growth = Math.min(growth, cautious ? 4 : 1000);
        double newSpan = Math.min((double) (kept + budget.mostSweeps() - spent), span * growth);
        int thinning = (int)
                Math.max(1, Math.min(memory / DRAWS_IN_MEMORY, newSpan / Budget.LONGEST_FIRST_ROUND) / chains.stride());
        int length = (int) Math.min(Integer.MAX_VALUE - 8, Math.ceil(newSpan / chains.stride() / thinning));
        budget.requireMemory(length);
        chains.extend(kept, thinning, length);
        return true;
    }
}
