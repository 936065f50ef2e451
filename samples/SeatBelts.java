package samples;

import io.credence.data.Table;
import io.credence.mcmc.Mcmc;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import io.credence.regression.Regression;
import java.io.IOException;
import java.nio.file.Path;

/** Did the seat-belt law of February 1983 save drivers, and what will 1984 bring? The file names its source. */
public class SeatBelts {
    static final Regression CASUALTIES =
            Regression.negativeBinomial("drivers ~ trend(month) + season(month, 12) + law");

    /** The months up to the end of 1983. */
    static final int KNOWN = 180;

    static Table months() throws IOException {
        return Table.read(Path.of("samples/data/drivers.csv"));
    }

    public static void main(String[] args) throws IOException {
        Table months = months();
        Posterior fit = Mcmc.auto().seed(1).sample(CASUALTIES.model(months.rows(0, KNOWN)));
        System.out.println("The law multiplied casualties by "
                + fit.get("b[law]").map(Math::exp).interval(0.9));
        Plots.ribbon(fit.on(months), "drivers", "month")
                .titled("Drivers killed or seriously injured; 1984 is a forecast")
                .save(Path.of("target/figures/drivers.svg"));

        Posterior inJanuary = Mcmc.auto().seed(1).startingFrom(fit).sample(CASUALTIES.model(months.rows(0, KNOWN + 1)));
        Table february = months.rows(KNOWN + 1, KNOWN + 2);
        System.out.println("February 1984, given January: "
                + inJanuary.on(february).predict("drivers").get(0).interval(0.9));
    }
}
