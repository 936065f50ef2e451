package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * When did British coal mines become safer? Disasters come at one Poisson rate before an unknown year, and at another
 * from then on.
 */
public class CoalMining {
    static final int FIRST_YEAR = 1851;

    /** Explosions that killed ten or more, in each year from 1851 to 1962: Jarrett (1979), Biometrika 66, 191-193. */
    static final int[] DISASTERS = {
        4, 5, 4, 1, 0, 4, 3, 4, 0, 6, 3, 3, 4, 0, 2, 6, 3, 3, 5, 4, 5, 3, 1, 4, 4, 1, 5, 5, 3, 4, 2, 5, 2, 2, 3, 4, 2,
        1, 3, 2, 2, 1, 1, 1, 1, 3, 0, 0, 1, 0, 1, 1, 0, 0, 3, 1, 0, 3, 2, 2, 0, 1, 1, 1, 0, 1, 0, 1, 0, 0, 0, 2, 1, 0,
        0, 0, 1, 1, 0, 2, 3, 3, 1, 1, 2, 1, 1, 1, 1, 2, 3, 3, 0, 0, 0, 1, 4, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1
    };

    static Model model() {
        var m = Model.builder();
        Real early = m.prior("early", exponential(1));
        Real late = m.prior("late", exponential(1));
        Real change = m.prior("change", discreteUniform(1, DISASTERS.length - 1));
        m.track("year", change.plus(FIRST_YEAR));

        Vec index = vec(IntStream.range(0, DISASTERS.length).toArray());
        return m.likelihood("disasters", poisson(where(index.lt(change), early, late)), DISASTERS)
                .build();
    }

    public static void main(String[] args) {
        Model model = model();
        Mcmc gibbs = Mcmc.gibbs().seed(1);
        Posterior posterior = gibbs.sample(model);

        System.out.println(model + "\n\n" + gibbs.plan(model) + "\n\n" + posterior + "\n");
        System.out.println("90% interval for the first safer year: "
                + posterior.get("year").interval(0.9));
        Real fellByTwoThirds = model.real("late").lt(model.real("early").div(3));
        System.out.printf(
                "Chance that the rate fell by two thirds or more: %.2f%n", posterior.probability(fellByTwoThirds));

        Plots.histogram(posterior.get("year"))
                .titled("The first safer year")
                .save(Path.of("target/figures/coal-year.png"));
        System.out.println("The figure is in target/figures.");
    }
}
