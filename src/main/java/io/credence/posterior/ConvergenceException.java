package io.credence.posterior;

/** A run that could not be trusted. The message names the quantity, the likely cause, the remedy and the seed. */
public class ConvergenceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Posterior posterior;

    /** For a {@link Sampler} to throw. The message is made to end with the seed. */
    public ConvergenceException(String message, Posterior posterior) {
        super(endingWith(message, " The seed was " + posterior.seed() + "."));
        this.posterior = posterior;
    }

    private static String endingWith(String message, String end) {
        return message.endsWith(end) ? message : message + end;
    }

    /** Everything drawn so far: for finding the cause, not for answers. */
    public Posterior posterior() {
        return posterior;
    }
}
