package samples;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.sqrt;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.plot.Plots;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * ABC for the variance of 100 normal points. The sample variance forgets that the mean is known, so as the threshold
 * falls the posterior tends to v^(−(n−1)/2)·exp(−Σ(y − ȳ)²/2v), not to the posterior given all the data.
 */
public class AbcNormalVariance {
    static final double[] DATA = normal(0, 1.2).sample(100, 1);
    static final double[] THRESHOLDS = {1, 0.05, 0.005};

    static AbcPosterior fit(double threshold) {
        var m = Model.builder();
        Real variance = m.prior("variance", uniform(0, 4));
        m.likelihood("y", normal(0, sqrt(variance)), DATA).summary("y", Summaries.variance());
        return Abc.rejection().threshold(threshold).draws(1000).seed(1).sample(m.build());
    }

    public static void main(String[] args) {
        List<AbcPosterior> fits =
                Arrays.stream(THRESHOLDS).mapToObj(AbcNormalVariance::fit).toList();
        fits.forEach(fit -> System.out.println(fit + "\n"));
        Plots.thresholds("variance", fits).save(Path.of("target/figures/abc-variance.png"));
    }
}
