package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.internal.sampler.metropolis.StudentMixture;
import io.credence.random.Rng;
import java.util.List;

/** One chain's Metropolis–Hastings jumps between the modes of one section, which give each mode its right weight. */
final class Jumps {
    private static final int FEWEST_TRIES = 4;
    private static final int MOST_TRIES = 32;

    private final Rng rng;
    private final JoinedArrays values;
    private final DetachedDensity density;
    private final Proposer proposal;
    private final int tries;
    private final MetropolisKernel kernel;

    Jumps(Sweep.Section section, List<Ellipsoid> regions, Point point) {
        Problem problem = section.problem();
        this.rng = point.rng();
        this.values = problem.unknowns().at(point);
        this.density = new DetachedDensity(problem, rng);
        this.proposal = new StudentMixture(regions).jumps();
        this.kernel = new MetropolisKernel(density, proposal, density.positionOf(values));
        // They may cost as much as the section's other moves.
        double affordable = section.moves().stream().mapToDouble(Move::cost).sum()
                / (problem.cost() + 20.0 * regions.size() * density.dimension());
        this.tries = (int) Math.max(FEWEST_TRIES, Math.min(MOST_TRIES, affordable));
    }

    /** Says whether the chain has moved. */
    boolean advance() {
        kernel.restart(density.positionOf(values));
        boolean moved = false;
        for (int i = 0; i < tries && Double.isFinite(kernel.logDensity()); i++) {
            moved |= kernel.move(proposal, rng);
        }
        if (moved) {
            values.writeFrom(density.valuesAt(kernel.position()));
        }
        return moved;
    }
}
