package io.credence.internal.mcmc.approximation;

/** Why a model has no approximation that can be trusted, as a sentence. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    Refusal(String reason) {
        super(reason);
    }
}
