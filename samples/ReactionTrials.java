package samples;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Does a cue quicken answers? 30 subjects each answer 20 items, with and without it. The data are simulated. */
public class ReactionTrials {
    record Trial(int subject, int item, String cue, double age, double milliseconds) {}

    /** The cue saves 25 ms, give or take 10 from one subject to another. */
    static Table trials() {
        Rng rng = Rng.of(1);
        double[] difficulty =
                DoubleStream.generate(() -> rng.nextGaussian(0, 30)).limit(20).toArray();
        List<Trial> trials = new ArrayList<>();
        for (int subject = 0; subject < 30; subject++) {
            double age = rng.nextDouble(20, 80);
            double usual = rng.nextGaussian(500 + (age - 30) * (age - 30) / 10, 20);
            double saved = rng.nextGaussian(25, 10);
            for (int k = 0; k < 40; k++) {
                double time = rng.nextGaussian(usual + difficulty[k / 2] - k % 2 * saved, 40);
                trials.add(new Trial(subject, k / 2, k % 2 == 0 ? "none" : "shown", age, time));
            }
        }
        return Table.of(trials);
    }

    static Posterior fit(Table trials) {
        return Mcmc.auto()
                .seed(1)
                .sample(Regression.normal("milliseconds ~ cue + s(age) + (1 + cue | subject) + (1 | item)")
                        .model(trials));
    }

    public static void main(String[] args) {
        Posterior fit = fit(trials());
        System.out.println("The cue adds "
                + fit.contrast("milliseconds", "cue", "none", "shown").get(0).interval(0.9));
        Table stranger = Table.of(List.of(new Trial(99, 99, "shown", 70, Double.NaN)));
        System.out.println("A new subject of 70, on a new item: "
                + fit.on(stranger).predict("milliseconds").get(0).interval(0.9));
        Plots.effect(fit, "milliseconds", "age").save(Path.of("target/figures/trials.svg"));
    }
}
