package io.credence.internal.sampler.slice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.sampler.Target;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EmulatorTest {
    /** The logs of two scales with half-normal priors, whose squares must add up to about 1. Either may be tiny. */
    private static double competing(double a, double b) {
        double variance = Math.exp(2 * a) + Math.exp(2 * b);
        return a + b - variance / 2 - 50 * Math.pow(Math.log(variance), 2);
    }

    private static final Target ARMS = new Target() {
        @Override
        public int dimension() {
            return 3;
        }

        @Override
        public double logDensity(double[] x) {
            return competing(x[0], x[1]) - Math.pow(x[2] - x[0], 2) / 2;
        }
    };

    /** The scales' angle is uniform, so the smaller is under a twentieth of the larger with a known chance. */
    @Test
    void chainsFollowBothArmsAndSeldomSlice() {
        List<SliceKernel> kernels = Stream.generate(() -> new SliceKernel(ARMS, new double[] {-0.3, -0.4, 0}, 1e7))
                .limit(4)
                .toList();
        SliceTuning tuning = new SliceTuning(kernels);
        Rng rng = Rng.of(1);
        while (!tuning.settled()) {
            int sweeps = tuning.sweepsWanted();
            kernels.forEach(kernel -> IntStream.range(0, sweeps).forEach(sweep -> kernel.advance(rng)));
            tuning.learn();
        }
        tuning.freeze();
        double[][] inAnArm = new double[4][2000];
        for (int c = 0; c < 4; c++) {
            SliceKernel kernel = kernels.get(c);
            Arrays.setAll(inAnArm[c], draw -> {
                kernel.advance(rng);
                return Math.abs(kernel.position()[0] - kernel.position()[1]) > Math.log(20) ? 1 : 0;
            });
        }
        Trace trace = Trace.of(inAnArm);
        assertThat(trace.mean()).isCloseTo(Math.atan(0.05) / (Math.PI / 4), within(4.5 * trace.mcse()));
        assertThat(trace.diagnostics().ess()).isGreaterThan(2000);
        assertThat(kernels.get(0).evaluations()).isLessThan(6);
    }
}
