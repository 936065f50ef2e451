package io.credence.internal.sampler.nuts;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.linear.Spectrum;
import java.util.ArrayList;
import java.util.List;

/** The eigenvectors of the covariance Σ that solves Σ·Cov(g)·Σ = Cov(x), within the subspace that matters. */
final class FisherDirections {
    private static final double[][] NONE = {};
    private static final int POWER_ITERATIONS = 2;
    private static final int MAX_SUBSPACE = 40;
    private static final double DRAWS_FOR_EACH_DIRECTION = 1.5;

    private FisherDirections() {}

    /** As many orthonormal directions as the budget and the degrees of freedom of the centred rows allow. */
    static double[][] of(double[][] x, double[][] g, int degreesOfFreedom, double flopBudget) {
        int dimension = x[0].length;
        int rank = Math.min(dimension, (int) (degreesOfFreedom / DRAWS_FOR_EACH_DIRECTION));
        while (rank > 0 && flops(x.length, dimension, rank) > flopBudget) {
            rank = rank * 3 / 4;
        }
        if (rank == dimension) {
            return solve(x, g);
        }
        double[][] basis = rank < 2 ? NONE : worstSubspace(x, g, Math.min(MAX_SUBSPACE, rank));
        if (basis.length == 0) {
            return NONE;
        }
        double[][] projection = Rows.transpose(basis);
        return Rows.product(solve(Rows.product(x, projection), Rows.product(g, projection)), basis);
    }

    private static double flops(int draws, int dimension, double rank) {
        double passes = rank == dimension ? 2 : 4 * POWER_ITERATIONS + 4;
        return passes * draws * dimension * rank + 30 * rank * rank * rank;
    }

    /** With Cov(g) = R·Rᵀ, Σ = R⁻ᵀ·(Rᵀ·Cov(x)·R)^½·R⁻¹. */
    private static double[][] solve(double[][] x, double[][] g) {
        Spectrum gradients = Spectrum.of(Rows.covariance(g)).orElse(null);
        if (gradients == null) {
            return NONE;
        }
        double[][] inverseRoot = gradients.axes(-0.5);
        return Spectrum.of(Rows.covariance(Rows.product(x, Rows.transpose(gradients.axes(0.5)))))
                .flatMap(inner -> Spectrum.of(Rows.covariance(Rows.product(inner.axes(0.25), inverseRoot))))
                .map(Spectrum::vectors)
                .orElse(NONE);
    }

    /**
     * Subspace iteration on Cov(x) − Cov(g), which is large in both the widest and the stiffest directions. Where the
     * scales already fit, g ≈ −x, and the sampling noise of the two terms cancels.
     */
    private static double[][] worstSubspace(double[][] x, double[][] g, int rank) {
        double[][] basis = new double[rank][];
        for (int j = 0; j < rank; j++) {
            int row = j * x.length / rank;
            basis[j] = x[row].clone();
            Blocks.addScaled(g[row], 1, basis[j]);
        }
        double[][] xColumns = Rows.transpose(x);
        double[][] gColumns = Rows.transpose(g);
        for (int iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
            double[][] stiff = Rows.product(Rows.product(basis, gColumns), g);
            basis = Rows.product(Rows.product(basis, xColumns), x);
            for (int j = 0; j < basis.length; j++) {
                Blocks.addScaled(stiff[j], -1, basis[j]);
            }
            basis = orthonormal(basis);
        }
        return basis;
    }

    /** Gram–Schmidt, twice for accuracy. Unlike a QR decomposition, it drops the rows that add nothing. */
    private static double[][] orthonormal(double[][] rows) {
        List<double[]> basis = new ArrayList<>();
        for (double[] row : rows) {
            double before = Reductions.dot(row, row);
            for (int pass = 0; pass < 2; pass++) {
                for (double[] earlier : basis) {
                    Blocks.addScaled(earlier, -Reductions.dot(earlier, row), row);
                }
            }
            double after = Reductions.dot(row, row);
            if (after > 1e-24 * before) {
                basis.add(Rows.scaled(1 / Math.sqrt(after), row));
            }
        }
        return basis.toArray(NONE);
    }
}
