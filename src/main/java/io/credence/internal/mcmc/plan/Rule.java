package io.credence.internal.mcmc.plan;

import io.credence.internal.problem.Problem;
import java.util.Optional;

/** One method of sampling. A rule changes nothing, and judges by the graph and by sizes alone. */
interface Rule {
    /**
     * A way to sample all of a connected problem; empty if the method does not apply. It may also be empty where the
     * work would be more than {@code toBeat}, so that a rule need not study a problem that it cannot win.
     */
    Optional<Candidate> offer(Problem problem, double toBeat);
}
