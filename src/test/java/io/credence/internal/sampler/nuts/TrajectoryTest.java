package io.credence.internal.sampler.nuts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Targets;
import io.credence.random.Rng;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TrajectoryTest {
    /** Exact draws stay exact under any valid step, however slowly it mixes. These steps are mostly far too long. */
    @Test
    void stepsTakenInPartsKeepAFunnelInvariant() {
        int draws = 20_000;
        Target funnel = Targets.funnel(2);
        var trajectory = new Trajectory(funnel);
        trajectory.splitSteps(true);
        var state = new Waypoint(10);
        Rng rng = Rng.of(1);
        double mean = 0;
        double moved = 0;
        for (int draw = 0; draw < draws; draw++) {
            double logVariance = 2 * rng.nextGaussian();
            Arrays.setAll(state.position, i -> i == 0 ? logVariance : Math.exp(logVariance / 2) * rng.nextGaussian());
            state.evaluate(funnel);
            for (int sweep = 0; sweep < 4; sweep++) {
                trajectory.run(state, 1.5, 4, rng);
            }
            mean += (state.position[0] - logVariance) / draws;
            moved += Math.pow(state.position[0] - logVariance, 2) / draws;
        }
        assertThat(moved).as("mean squared move").isGreaterThan(0.1);
        assertThat(mean).isCloseTo(0, within(4 * Math.sqrt(moved / draws)));
    }
}
