package samples;

import static io.credence.distribution.Distributions.logNormal;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.random.Rng;

/**
 * A stochastic SIR epidemic, simulated event by event, fitted to an influenza outbreak among the 763 boys of an English
 * boarding school. The boys in bed stand for the infectious ones, as is usual with these data.
 *
 * <p>Source: "Influenza in a boarding school", British Medical Journal 1978, 1:587, as tabulated in the R package
 * outbreaks (influenza_england_1978_school).
 */
public class SchoolInfluenza {
    static final int BOYS = 763;
    /** Boys confined to bed on each day from 22 January to 4 February 1978. */
    static final double[] IN_BED = {3, 8, 26, 76, 225, 298, 258, 233, 189, 128, 68, 29, 14, 4};

    /** Writes the number infected on each day, starting from one case on the day before the first count. */
    static void outbreak(double contactRate, double recoveryRate, Rng rng, double[] out) {
        int susceptible = BOYS - 1;
        int infected = 1;
        double time = 0;
        int day = 0;
        while (day < out.length) {
            double infection = contactRate * susceptible * infected / BOYS;
            double total = infection + recoveryRate * infected;
            time += rng.nextExponential() / total; // infinite once nobody is infected
            for (; day < out.length && day + 1 < time; day++) {
                out[day] = infected;
            }
            if (rng.nextDouble() * total < infection) {
                susceptible--;
                infected++;
            } else {
                infected--;
            }
        }
    }

    static AbcPosterior fit() {
        var m = Model.builder();
        Real contactRate = m.prior("contactRate", logNormal(0.5, 0.7));
        Real recoveryRate = m.prior("recoveryRate", logNormal(-1, 0.7));
        m.track("R0", contactRate.div(recoveryRate));
        m.simulator(
                        "inBed",
                        (values, rng, out) -> outbreak(values.get(contactRate), values.get(recoveryRate), rng, out),
                        IN_BED)
                .distance(Distances.euclidean());

        return Abc.smc().draws(500).simulations(50_000).seed(1).showProgress().sample(m.build());
    }

    public static void main(String[] args) {
        System.out.println(fit());
    }
}
