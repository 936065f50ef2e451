package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;

/** Two overlapping populations, with no label to say which one an observation came from. */
public class NormalMixture {
    /** The lengths in cm of 300 fish from two year classes. Simulated. */
    static final double[] LENGTHS =
            mixture(vec(0.65, 0.35), normal(20, 2), normal(30, 3)).sample(300, 1);

    static Model model() {
        var m = Model.builder();
        Vec share = m.prior("share", dirichlet(vec(2, 2)));
        // Without the order, the two classes could swap names, and no summary of either would mean anything.
        Vec mean = m.prior("mean", ordered(normal(25, 10), 2));
        Vec sd = m.prior("sd", logNormal(1, 0.5), 2);
        return m.likelihood(
                        "length", mixture(share, normal(mean.at(0), sd.at(0)), normal(mean.at(1), sd.at(1))), LENGTHS)
                .build();
    }

    public static void main(String[] args) {
        System.out.println(Mcmc.auto().seed(1).showProgress().sample(model()));
    }
}
