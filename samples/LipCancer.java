package samples;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.plot.Plots;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Which districts of Scotland have a risk of lip cancer 20% above the nation's? The files name their source. */
public class LipCancer {
    static Table districts() throws IOException {
        return Table.read(Path.of("samples/data/lip-cancer.csv"));
    }

    static Posterior fit(Table districts) throws IOException {
        Table borders = Table.read(Path.of("samples/data/districts.csv"));
        Regression cases = Regression.poisson("cases ~ offset(log(expected)) + outdoors + spatial(district)")
                .neighbours(whole(borders.numbers("from")), whole(borders.numbers("to")));
        return Mcmc.auto().seed(1).sample(cases.model(districts));
    }

    /** A district's relative risk is the cases that it would have if one were expected. */
    static List<Marginal> risks(Posterior fit, Table districts) {
        double[] ones = DoubleStream.generate(() -> 1).limit(districts.size()).toArray();
        return fit.on(districts.with("expected", ones)).expected("cases");
    }

    public static void main(String[] args) throws IOException {
        Table districts = districts();
        List<Marginal> risks = risks(fit(districts), districts);
        for (int row = 0; row < risks.size(); row++) {
            double chance = risks.get(row).map(risk -> risk > 1.2 ? 1 : 0).mean();
            System.out.printf("District %2d exceeds 1.2 with a chance of %.2f%n", row + 1, chance);
        }
        Plots.forest(risks).titled("Relative risk of lip cancer").save(Path.of("target/figures/lip-cancer.svg"));
    }

    private static int[] whole(double[] numbers) {
        return Arrays.stream(numbers).mapToInt(number -> (int) number).toArray();
    }
}
