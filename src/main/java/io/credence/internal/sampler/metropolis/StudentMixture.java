package io.credence.internal.sampler.metropolis;

import io.credence.internal.numeric.kernel.Logs;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** An even mixture of a Student t on each of some ellipsoids. For one thread. */
public final class StudentMixture {
    private final List<Ellipsoid> ellipsoids;
    private final List<StudentProposal> parts;
    private final double logConstant;
    private final double[] logDensities;
    private final double[] weights;

    public StudentMixture(List<Ellipsoid> ellipsoids) {
        this.ellipsoids = ellipsoids;
        this.parts = ellipsoids.stream()
                .map(one -> new StudentProposal(one.centre(), one.shape()))
                .toList();
        this.logConstant = parts.get(0).logConstant() - Math.log(parts.size());
        this.logDensities = new double[parts.size()];
        this.weights = new double[parts.size()];
    }

    public void draw(double[] position, Rng rng) {
        parts.get(rng.nextInt(parts.size())).propose(position, position, rng);
    }

    /** It leaves each part's share of the density in {@code logDensities}. */
    public double logDensity(double[] position) {
        double total = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < logDensities.length; k++) {
            logDensities[k] = logConstant
                    + parts.get(k).logKernel(position)
                    - ellipsoids.get(k).logDeterminant();
            total = Logs.logAddExp(total, logDensities[k]);
        }
        return total;
    }

    /** The part in whose core a position lies, where nearly all of a normal's mass does; −1 if none. */
    public int coreOf(double[] position) {
        double reach = position.length + 3 * Math.sqrt(2.0 * position.length);
        return IntStream.range(0, parts.size())
                .filter(k -> parts.get(k).square(position) < reach)
                .findFirst()
                .orElse(-1);
    }

    /**
     * Proposals that cross between the parts (Pompe, Holmes and Łatuszyński 2020). Half are draws from the mixture. The
     * rest carry the position to its own place in another part, or to the mirror image of that, which works in many
     * dimensions too.
     */
    public Proposer jumps() {
        return new Proposer() {
            private double logDensityFrom;

            @Override
            public void propose(double[] from, double[] candidate, Rng rng) {
                logDensityFrom = logDensity(from);
                if (parts.size() == 1 || rng.nextBoolean()) {
                    draw(candidate, rng);
                    return;
                }
                Arrays.setAll(weights, k -> Math.exp(logDensities[k] - logDensityFrom));
                int own = rng.nextCategorical(weights);
                int other = (own + 1 + rng.nextInt(parts.size() - 1)) % parts.size();
                parts.get(other).place(parts.get(own).whiten(from), rng.nextBoolean() ? 1 : -1, candidate);
            }

            /** For a carried position, the parts' shares and the Jacobian reduce to the same ratio as for a draw. */
            @Override
            public double logHastings(double[] from, double[] candidate) {
                return logDensityFrom - logDensity(candidate);
            }
        };
    }
}
