package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import java.util.List;
import java.util.stream.Stream;

/** Which kinds of move a run may use. */
public enum Strategy {
    AUTO,
    GIBBS,
    GIBBS_ONE_AT_A_TIME,
    METROPOLIS,
    NUTS;

    /** The moves of a strategy that leaves no choice. */
    List<Move> moves(Problem problem) {
        Conditionals conditionals = new Conditionals(problem.joint());
        Block unknowns = problem.unknowns();
        return switch (this) {
            case AUTO, GIBBS, GIBBS_ONE_AT_A_TIME -> conditionals.of(unknowns, this == GIBBS_ONE_AT_A_TIME);
            case METROPOLIS ->
                Stream.concat(
                                problem.continuous().isEmpty()
                                        ? Stream.empty()
                                        : Stream.of(RandomWalkRule.move(problem)),
                                conditionals.of(unknowns.where(Parameter::isDiscrete), false).stream())
                        .toList();
            case NUTS -> {
                problem.requireGradient("NUTS");
                yield unknowns.isEmpty() ? List.of() : List.of(new NutsMove(problem, unknowns, "you asked for it"));
            }
        };
    }
}
