package io.credence.posterior;

/** A run that could not be trusted. The message names the quantity, the likely cause, the remedy and the seed. */
public class ConvergenceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Posterior posterior;

    /** For the library's own use. */
    public ConvergenceException(String message, Posterior posterior) {
        super(message + " The seed was " + posterior.seed() + ".");
        this.posterior = posterior;
    }

    private ConvergenceException(ConvergenceException cause, Posterior posterior) {
        super(cause.getMessage());
        this.posterior = posterior;
    }

    /** The same failure, with its draws restated. For the library's own use. */
    public ConvergenceException about(Posterior restated) {
        return new ConvergenceException(this, restated);
    }

    /** Everything drawn so far: for finding the cause, not for answers. */
    public Posterior posterior() {
        return posterior;
    }
}
