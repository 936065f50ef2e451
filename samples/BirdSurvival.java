package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.MarkovChain;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** 200 birds are ringed in year 1, and looked for in each year up to 8. How many were alive? The data are simulated. */
public class BirdSurvival {
    static final int BIRDS = 200;
    static final int SEARCHES = 7;
    static final Levels BIRD = column(row -> row / SEARCHES);
    static final Levels YEAR = column(row -> 2 + row % SEARCHES);
    static final double[] SEEN = sightings(real(0.8), real(0.5)).sample(1, 1)[0];

    /** State 0 is dead, and 1 is alive. The dead stay so, and are never seen. */
    static VectorDistribution sightings(Real survival, Real detection) {
        Vec ifAlive = vec(survival.neg().plus(1), survival);
        return hiddenMarkov(MarkovChain.of(ifAlive, mat(vec(1, 0), ifAlive), BIRD), bernoulli(0), bernoulli(detection));
    }

    static Model model() {
        var m = Model.builder();
        Real survival = m.prior("survival", uniform(0, 1));
        Real detection = m.prior("detection", uniform(0, 1));
        return m.likelihood("seen", sightings(survival, detection), SEEN).build();
    }

    static List<Marginal> aliveByYear(Posterior posterior) {
        return posterior.states("seen", alive -> groupSums(alive, YEAR));
    }

    public static void main(String[] args) {
        Posterior posterior = Mcmc.auto().seed(1).sample(model());
        List<Marginal> alive = aliveByYear(posterior);
        System.out.println(posterior + "\n\nAlive in year 8: " + alive.get(6).interval(0.9));
        Plots.ribbon(new double[] {2, 3, 4, 5, 6, 7, 8}, alive)
                .titled("Birds alive in each year, of 200")
                .save(Path.of("target/figures/birds.svg"));
    }

    private static Levels column(IntUnaryOperator label) {
        return Levels.inOrder(IntStream.range(0, BIRDS * SEARCHES)
                .map(label)
                .mapToObj(Integer::toString)
                .toArray(String[]::new));
    }
}
