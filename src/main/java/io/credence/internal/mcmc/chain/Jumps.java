package io.credence.internal.mcmc.chain;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.problem.Problem;
import io.credence.internal.step.metropolis.Ellipsoid;
import io.credence.internal.step.metropolis.MetropolisWalker;
import io.credence.internal.step.metropolis.Proposer;
import io.credence.internal.step.metropolis.StudentMixture;
import io.credence.random.Rng;
import java.util.List;

/** One chain's Metropolis–Hastings jumps between the modes of one section, which give each mode its right weight. */
final class Jumps {
    private static final int FEWEST_TRIES = 4;
    private static final int MOST_TRIES = 32;

    private final Rng rng;
    private final Arrayed values;
    private final DetachedDensity density;
    private final Proposer proposal;
    private final int tries;
    private final MetropolisWalker walker;

    Jumps(Sweep.Section section, List<Ellipsoid> regions, Point point) {
        Problem problem = section.problem();
        this.rng = point.rng();
        this.values = problem.unknowns().at(point);
        this.density = new DetachedDensity(problem, rng);
        this.proposal = new StudentMixture(regions).jumps();
        this.walker = new MetropolisWalker(density, proposal, density.positionOf(values));
        // They may cost as much as the section's other moves.
        double affordable = section.moves().stream().mapToDouble(Move::cost).sum()
                / (problem.cost() + 20.0 * regions.size() * density.dimension());
        this.tries = (int) Math.max(FEWEST_TRIES, Math.min(MOST_TRIES, affordable));
    }

    /** Says whether the chain has moved. */
    boolean advance() {
        walker.restart(density.positionOf(values));
        boolean moved = false;
        for (int i = 0; i < tries && Double.isFinite(walker.logDensity()); i++) {
            moved |= walker.move(proposal, rng);
        }
        if (moved) {
            values.writeFrom(density.valuesAt(walker.position()));
        }
        return moved;
    }
}
