package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Conditionals;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.NonCentredMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Updates each parameter in turn from its conditional. It applies to every problem. */
record GibbsRule(boolean oneAtATime) implements Rule {
    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block unknowns = problem.unknowns();
        boolean mayBeExact = unknowns.parameters().size() == 1;
        if ((mayBeExact ? problem.cost() : Work.ofGibbs(unknowns, problem.cost(), true)) >= toBeat) {
            return Optional.empty();
        }
        List<Move> moves = new ArrayList<>(new Conditionals(problem.joint()).of(unknowns, oneAtATime));
        boolean recentres = moves.size() > 1
                && moves.addAll(NonCentredMove.of(problem).stream().toList());
        double sweep = moves.stream().mapToDouble(Move::cost).sum();
        return Optional.of(
                moves.size() == 1 && moves.get(0).isExact()
                        ? new Candidate(moves.get(0).method(), sweep, () -> Sweep.of(problem, moves))
                        : new Candidate(
                                "Gibbs steps",
                                Work.ofGibbs(unknowns, sweep, recentres),
                                () -> Sweep.of(problem, moves)));
    }
}
