package io.credence.posterior;

import io.credence.model.Model;

/** An engine with its settings. Immutable: each setting returns a new sampler. */
public interface Sampler {
    /** Draws from the model's posterior. */
    Posterior sample(Model model);

    /** Fixes the draws, whatever the number of threads. Without a seed each run picks its own, and reports it. */
    Sampler seed(long seed);

    /** Uses at most this many threads; by default, every core. With 1, all work stays on the caller's thread. */
    Sampler threads(int threads);
}
