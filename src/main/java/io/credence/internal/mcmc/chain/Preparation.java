package io.credence.internal.mcmc.chain;

import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.sampler.StateCodec;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Keeps in a journal what a run finds out before it draws, and hands that back in place of the work. */
final class Preparation {
    /**
     * Every chain as a warm-up left it.
     *
     * @param from the sweeps that its attempt had made before it
     * @param witness the first chain's log density there
     */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Tuned(int attempt, long from, long sweeps, double witness, List<long[]> chains) {}

    /**
     * A later warm-up goes on from all that the first saw, of which only the outcome is kept. So the run must start
     * over.
     */
    static final class WarmupNeeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        WarmupNeeded() {
            super(null, null, false, false);
        }
    }

    private final Journal journal;
    private final Supplier<RuntimeException> mismatch;
    private boolean skipsWarmups = true;
    private int searches;
    private int attempts;

    /** {@code mismatch} is the error for a journal that this run cannot have written. */
    Preparation(Journal journal, Supplier<RuntimeException> mismatch) {
        this.journal = journal;
        this.mismatch = mismatch;
    }

    /** The outcome of the run's next search. */
    Modes modes(Supplier<Modes> search, double witness) {
        SavedModes saved = journal.search(searches++).orElse(null);
        if (saved == null) {
            Modes found = search.get();
            journal.add(SavedModes.of(found, witness));
            return found;
        }
        require(Double.compare(saved.witness(), witness) == 0);
        return saved.restored();
    }

    /** The warm-up that began after so many sweeps, if it is known and may be skipped. At 0 a new attempt begins. */
    Optional<Tuned> warmup(long from) {
        attempts += from == 0 ? 1 : 0;
        return journal.warmup(attempts, from).filter(known -> skipsWarmups);
    }

    /** For chains that are frozen. */
    void restore(Tuned tuned, List<Chain> chains, Joint joint) {
        require(tuned.chains.size() == chains.size());
        try {
            for (int c = 0; c < chains.size(); c++) {
                StateCodec.unpack(tuned.chains.get(c), chains.get(c)::persistWithTuning);
            }
        } catch (IndexOutOfBoundsException otherFields) {
            throw mismatch.get();
        }
        require(Double.compare(tuned.witness, chains.get(0).logDensity(joint)) == 0);
    }

    /** Notes the end of that warm-up. */
    void keep(List<Chain> chains, long from, long sweeps, Joint joint) {
        if (journal.warmup(attempts, from).isEmpty()) {
            List<long[]> states = chains.stream()
                    .map(chain -> StateCodec.pack(chain::persistWithTuning))
                    .toList();
            journal.add(new Tuned(attempts, from, sweeps, chains.get(0).logDensity(joint), states));
        }
    }

    /** After {@link WarmupNeeded}. */
    void startOver() {
        skipsWarmups = false;
        searches = 0;
        attempts = 0;
    }

    private void require(boolean agrees) {
        if (!agrees) {
            throw mismatch.get();
        }
    }
}
