package samples;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.plot.Plots;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** ABC for the mean of 100 normal points. As the threshold falls, the posterior's sd falls to the exact 0.1. */
public class AbcNormalMean {
    static final double[] DATA = normal(0.3, 1).sample(100, 1);
    static final double[] THRESHOLDS = {1, 0.05, 0.001};

    static Model model() {
        var m = Model.builder();
        Real mu = m.prior("mu", uniform(-2, 2));
        return m.likelihood("y", normal(mu, 1), DATA)
                .summary("y", Summaries.mean())
                .build();
    }

    static AbcPosterior fit(double threshold) {
        return Abc.rejection().threshold(threshold).draws(1000).seed(1).sample(model());
    }

    public static void main(String[] args) {
        List<AbcPosterior> fits =
                Arrays.stream(THRESHOLDS).mapToObj(AbcNormalMean::fit).toList();
        fits.forEach(fit -> System.out.println(fit + "\n"));
        Plots.thresholds("mu", fits).save(Path.of("target/figures/abc-mean.png"));
    }
}
