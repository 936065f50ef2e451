package io.credence.internal.plan;

/** Which kinds of move a run may use. */
public enum Strategy {
    AUTO,
    GIBBS,
    GIBBS_ONE_AT_A_TIME,
    METROPOLIS,
    NUTS
}
