package io.credence.internal.sampler.metropolis;

import io.credence.internal.numeric.kernel.Reductions;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.linear.Rows;
import io.credence.internal.sampler.StateCodec;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Optional;

/**
 * A Student t proposal for coordinates that have each had their skew taken out (Box and Cox 1964). The log of a scale
 * that may be 0 has a long tail, in which a chain would stick under any symmetric proposal. For one thread.
 */
public final class SkewedProposal implements Proposer {
    /** Halvings of the range of powers, which is ±1 for each sd. */
    private static final int HALVINGS = 5;

    /** A coordinate this little skewed is left as it is, which saves a log and an exponential. */
    private static final double SLIGHT = 0.3;

    /** A fit that chains can share. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Fit(double[] origins, double[] powers, double[] centre, LinearMap shape) {
        /** One that changes nothing. */
        public static Fit plain(int dimension) {
            return new Fit(
                    new double[dimension], new double[dimension], new double[dimension], LinearMap.unit(dimension));
        }

        public Fit persist(StateCodec codec) {
            double[][] rows = codec.persist(new double[][] {origins, powers, centre});
            return new Fit(rows[0], rows[1], rows[2], codec.persist(shape));
        }

        /** Empty if the offsets from the origins do not spread in every direction. */
        public static Optional<Fit> of(double[] origins, double[][] offsets) {
            double[][] columns = Rows.transpose(offsets);
            double[] powers = Arrays.stream(columns)
                    .mapToDouble(SkewedProposal::symmetricPower)
                    .toArray();
            Arrays.setAll(columns, i -> transformed(columns[i], powers[i]));
            double[][] symmetric = Rows.transpose(columns);
            double[] centre = Rows.centre(symmetric);
            return LinearMap.ofSpread(symmetric).map(shape -> new Fit(origins, powers, centre, shape));
        }
    }

    private final double[] origins;
    private final double[] powers;
    private final StudentProposal symmetric;
    private final double[] before;
    private final double[] after;

    public SkewedProposal(Fit fit) {
        this.origins = fit.origins;
        this.powers = fit.powers;
        this.symmetric = new StudentProposal(fit.centre, fit.shape);
        this.before = new double[powers.length];
        this.after = new double[powers.length];
    }

    private static double symmetricPower(double[] values) {
        Moments plain = Moments.of(values);
        double power = 0;
        double skewness = plain.skewness;
        for (int halving = 1; halving <= HALVINGS && Math.abs(plain.skewness) > SLIGHT; halving++) {
            power -= Math.scalb(Math.signum(skewness), -halving) / plain.sd;
            skewness = Moments.of(transformed(values, power)).skewness;
        }
        return power;
    }

    private record Moments(double sd, double skewness) {
        static Moments of(double[] values) {
            double mean = Reductions.sum(values) / values.length;
            double squares = 0;
            double cubes = 0;
            for (double value : values) {
                squares += (value - mean) * (value - mean) / values.length;
                cubes += (value - mean) * (value - mean) * (value - mean) / values.length;
            }
            return new Moments(Math.sqrt(squares), cubes / squares / Math.sqrt(squares));
        }
    }

    private static double[] transformed(double[] values, double power) {
        double[] result = new double[values.length];
        Arrays.setAll(result, i -> transformed(values[i], power));
        return result;
    }

    private static double transformed(double offset, double power) {
        return power == 0 ? offset : (Math.exp(power * offset) - 1) / power;
    }

    /** The t is cut off where a transform ends, which changes its density by a constant. */
    @Override
    public void propose(double[] from, double[] candidate, Rng rng) {
        do {
            symmetric.propose(from, after, rng);
            for (int i = 0; i < powers.length; i++) {
                candidate[i] =
                        origins[i] + (powers[i] == 0 ? after[i] : Math.log(1 + powers[i] * after[i]) / powers[i]);
            }
        } while (!Rows.isFinite(candidate));
    }

    @Override
    public double logHastings(double[] from, double[] candidate) {
        double logJacobians = 0;
        for (int i = 0; i < powers.length; i++) {
            before[i] = transformed(from[i] - origins[i], powers[i]);
            logJacobians += powers[i] * (from[i] - candidate[i]);
        }
        return symmetric.logHastings(before, after) + logJacobians;
    }
}
