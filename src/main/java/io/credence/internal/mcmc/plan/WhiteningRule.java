package io.credence.internal.mcmc.plan;

import io.credence.internal.graph.compile.Program;
import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.mcmc.move.WhitenedMove;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.problem.gaussian.Fields;
import io.credence.internal.problem.gaussian.Quadratics;
import io.credence.internal.problem.gaussian.Whitening;
import java.util.Optional;

/** Holds a nearly Gaussian block as white noise, while the few parameters that shape it move. */
final class WhiteningRule implements Rule {
    /** A Hamiltonian step of the block takes about this many gradients for each effective draw. */
    private static final int GRADIENTS = 10;

    /** NUTS learns the whole shape of a smaller field, unless that changes with an unknown scale. */
    private static final int SMALLEST_FIELD = 9;

    /**
     * Where most of a hierarchy's field is exactly Gaussian, integrating that out is worth this much more work: modes
     * are far easier to find and to jump between in the few numbers that remain.
     */
    private static final double FORGONE_MARGINAL = 2;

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
                    boolean mostlyExact = unknowns.isHierarchy() && isMostlyGaussian(field, problem);
                    double work = (mostlyExact ? FORGONE_MARGINAL : 1)
                            * (Work.ofSlicesInMarginal(shaping, reshaping + problem.cost()) + GRADIENTS * gradient);
                    return new Candidate(
                            "slice steps with " + field + " whitened",
                            whitening.readByRows().isEmpty() ? work : Work.inTurn(problem, work),
                            () -> Sweep.of(problem, WhitenedMove.of(problem, whitening, shaping)));
                });
    }

    private static boolean isMostlyGaussian(Block field, Problem problem) {
        return 2 * new Quadratics(problem.joint()).largest(field).size() > field.size();
    }
}
