package io.credence.internal.sampler.metropolis;

import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.numeric.linear.Spectrum;
import io.credence.internal.sampler.Pool;
import io.credence.internal.sampler.StateCodec;
import java.util.Arrays;
import java.util.Optional;

/** Directions along which a target is thought to be uncorrelated, each about one standard deviation long. */
sealed interface Axes {
    /** Adds a multiple of one axis to a position. */
    void shift(int axis, double distance, double[] position);

    /** Saves these axes, or gives back the saved ones. */
    default Axes persist(StateCodec codec, int dimension) {
        Optional<LinearMap> shape =
                this instanceof Principal principal ? Optional.of(principal.shape) : Optional.empty();
        return codec.persist(shape, () -> LinearMap.unit(dimension), codec::persist)
                .<Axes>map(fitted -> new Principal(fitted, dimension))
                .orElse(this);
    }

    /** The coordinate axes, at unit length. */
    record Standard() implements Axes {
        @Override
        public void shift(int axis, double distance, double[] position) {
            position[axis] += distance;
        }
    }

    /** The columns of a square root of the covariance. */
    final class Principal implements Axes {
        private static final double MAX_RATIO = 2;

        private final LinearMap shape;
        private final double[][] columns;

        private Principal(LinearMap shape, int dimension) {
            this.shape = shape;
            columns = shape.columns(dimension);
        }

        /** Fits the draws' covariance; empty if they are too few, or some coordinate has not moved. */
        static Optional<Principal> of(Pool pool, int dimension) {
            if (pool.size() < 2 * dimension + 8) {
                return Optional.empty();
            }
            return LinearMap.ofSpread(pool.positions()).map(shape -> new Principal(shape, dimension));
        }

        @Override
        public void shift(int axis, double distance, double[] position) {
            Blocks.addScaled(columns[axis], distance, position);
        }

        /** Whether no axis of another fit is much longer or shorter than this fit would have it. */
        boolean agreesWith(Principal other) {
            return covers(other) && other.covers(this);
        }

        private boolean covers(Principal other) {
            double[][] white = shape.whitenAll(other.columns);
            return Spectrum.of(Rows.covariance(white))
                    .filter(ratios -> Arrays.stream(ratios.values()).allMatch(v -> v * white.length < MAX_RATIO))
                    .isPresent();
        }
    }
}
