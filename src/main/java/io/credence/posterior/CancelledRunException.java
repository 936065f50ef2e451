package io.credence.posterior;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A run whose thread was interrupted. The thread's flag stays set. */
public final class CancelledRunException extends CancellationException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Posterior posterior;

    /** For a {@link Sampler} to throw, with its draws so far if it has any. */
    public CancelledRunException(@Nullable Posterior posterior) {
        super("The run was cancelled, because its thread was interrupted.");
        this.posterior = posterior;
    }

    /** The draws so far, which no diagnostic has passed; empty if there were none yet, as in warm-up. */
    public Optional<Posterior> posterior() {
        return Optional.ofNullable(posterior);
    }
}
