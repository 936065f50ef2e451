package io.credence.internal.abc.simulation;

import io.credence.random.Rng;
import java.util.Arrays;
import java.util.BitSet;

/**
 * One thread's maps between a {@link Space} that is not centred and the one that is. A hierarchy is a funnel in one of
 * the two, and which depends on how much the data say.
 */
public final class CentringMaps {
    private final BitSet differing;
    private final ProbitCoordinates own;
    private final ProbitCoordinates centred;
    private final double[] parameters;
    private final Rng unused = Rng.of(0);

    CentringMaps(BitSet differing, ProbitCoordinates own, ProbitCoordinates centred, int elements) {
        this.differing = differing;
        this.own = own;
        this.centred = centred;
        this.parameters = new double[elements];
    }

    /** Fills the centred coordinates, and returns the log of the factor by which volumes grow on the way. */
    public double centre(double[] point, double[] out) {
        return convert(own, point, centred, out);
    }

    /** The same, the other way. */
    public double uncentre(double[] point, double[] out) {
        return convert(centred, point, own, out);
    }

    private double convert(ProbitCoordinates from, double[] point, ProbitCoordinates to, double[] out) {
        double logPrior = from.constrain(point, parameters);
        to.unconstrain(parameters, unused, out);
        Arrays.setAll(out, j -> differing.get(j) ? out[j] : point[j]);
        return logPrior - to.constrain(out, parameters);
    }
}
