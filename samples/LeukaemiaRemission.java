package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.posterior.Posterior;

/**
 * Survival times with censoring: weeks in remission from leukaemia, on the drug 6-MP or on a placebo. The data are from
 * Freireich et al. (1963), as given by Gehan (1965), Biometrika 52.
 */
public class LeukaemiaRemission {
    static final double[] PLACEBO = {1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23};
    static final double[] DRUG = {6, 6, 6, 6, 7, 9, 10, 10, 11, 13, 16, 17, 19, 20, 22, 23, 25, 32, 32, 34, 35};

    /** False for a patient on the drug who was still in remission when last seen. All on the placebo relapsed. */
    static final boolean[] RELAPSED = {
        true, true, true, false, true, false, true, false, false, true, true, false, false, false, true, true, false,
        false, false, false, false
    };

    static Model model() {
        var m = Model.builder();
        Real shape = m.prior("shape", logNormal(0, 1));
        Real scale = m.prior("scale", logNormal(2, 2));
        Real stretch = m.prior("stretch", logNormal(0, 2)); // how many times as long remission lasts on the drug
        m.track("hazardRatio", pow(stretch, shape.neg()));
        return m.likelihood("placebo", weibull(shape, scale), PLACEBO)
                .likelihood("drug", weibull(shape, scale.times(stretch)), Observed.rightCensored(DRUG, RELAPSED))
                .build();
    }

    public static void main(String[] args) {
        Model model = model();
        Posterior posterior = Mcmc.auto().seed(1).showProgress().sample(model);
        System.out.println(posterior);
        System.out.println("Chance that the drug at least halves the hazard: "
                + posterior.estimate(model.real("hazardRatio").le(0.5)));
    }
}
