package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.compile.Program;
import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.mcmc.move.WhitenedMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.gaussian.Fields;
import io.credence.internal.problem.gaussian.Whitening;
import java.util.Optional;

/** Holds a nearly Gaussian block as white noise, while the few parameters that shape it move. */
final class WhiteningRule implements Rule {
    /** A Hamiltonian step of the block takes about this many gradients for each effective draw. */
    private static final int GRADIENTS = 10;

    /** NUTS learns the whole shape of a smaller field, unless that changes with an unknown scale. */
    private static final int SMALLEST_FIELD = 9;

    @Override
    public Optional<Candidate> offer(Problem problem, double toBeat) {
        Block unknowns = problem.unknowns();
        int smallest = unknowns.isHierarchy() ? 2 : SMALLEST_FIELD;
        if (GRADIENTS * problem.cost() >= toBeat
                || unknowns.size() <= smallest
                || problem.continuous().size() < unknowns.size()
                || !problem.joint().isIsolated(unknowns)) {
            return Optional.empty();
        }
        Block field = Fields.largest(problem.joint(), unknowns);
        Block shaping = unknowns.without(field);
        if (field.size() < smallest
                || shaping.isEmpty()
                || Work.ofSlicesInMarginal(shaping, problem.cost()) >= toBeat) {
            return Optional.empty();
        }
        double gradient =
                NutsMove.GRADIENT_COST * Program.cost(Term.nodes(problem.joint().touching(field)), field::contains);
        return Optional.ofNullable(Whitening.of(field, shaping, problem.joint().touching(field), toBeat))
                .map(whitening -> {
                    double reshaping = WhitenedMove.reshapingCost(whitening, shaping, problem.cost());
                    double work = Work.ofSlicesInMarginal(shaping, reshaping + problem.cost()) + GRADIENTS * gradient;
                    return new Candidate(
                            "slice steps with " + field + " whitened",
                            whitening.readByRows().isEmpty() ? work : Work.inTurn(problem, work),
                            () -> Sweep.of(problem, WhitenedMove.of(problem, whitening, shaping)));
                });
    }
}
