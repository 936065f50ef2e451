package io.credence.internal.abc.engine;

/** Carries a run over from a checkpoint of release 0.1.0, which took the threshold that it chose on trust. */
final class Upgrade {
    private Upgrade() {}

    /**
     * The stage that goes on in today's way, given how today's run would start. A run whose end the user set, or whose
     * chains have no threshold, goes on as it is.
     *
     * @param comparable whether its particles' summaries are those that are compared today
     */
    static AbcStage of(AbcStage old, AbcStage fresh, boolean comparable) {
        if (fresh instanceof Refinement start) {
            return old instanceof Smc smc
                    ? start.from(smc.search(), smc.simulations(), smc.failures(), comparable)
                    : old instanceof Search search ? start.from(search, 0, 0, comparable) : old;
        }
        if (fresh instanceof AbcMcmc start
                && start.goal().isOpen()
                && start.replicates() == 0
                && old instanceof AbcMcmc chains) {
            return start.startedBy(of(chains.smc(), start.smc(), false));
        }
        return old;
    }
}
