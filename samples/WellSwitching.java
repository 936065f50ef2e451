package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.plot.Report;
import io.credence.posterior.Loo;
import io.credence.posterior.LooComparison;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.PredictiveCheck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/** A whole analysis: fit, check, compare, predict and report. Who leaves an unsafe well for a safe one further off? */
public class WellSwitching {
    static final List<CSVRecord> HOUSEHOLDS = read(Path.of("samples/data/wells.csv"));
    static final double[] SWITCHED = column("switched");
    static final double[] METRES = column("metres");
    static final double[] ARSENIC = column("arsenic");

    /** A logistic regression on the distance, and on some measure of the dose. */
    static Posterior fit(Vec dose) {
        var m = Model.builder();
        Real base = m.prior("base", normal(0, 2.5));
        Real per100Metres = m.prior("per100Metres", normal(0, 2.5));
        Real perDose = m.prior("perDose", normal(0, 2.5));
        Vec logOdds = base.plus(per100Metres.times(METRES).div(100)).plus(perDose.times(dose));
        return Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("switched", bernoulliLogit(logOdds), SWITCHED)
                        .build());
    }

    /** Does the model reproduce how seldom people switch when their well is only just unsafe? */
    static PredictiveCheck checkLowDoses(Posterior posterior) {
        return posterior.replicate("switched").check(switched -> IntStream.range(0, switched.length)
                .filter(i -> ARSENIC[i] < 0.6)
                .mapToDouble(i -> switched[i])
                .average()
                .orElseThrow());
    }

    public static void main(String[] args) {
        Posterior linear = fit(vec(ARSENIC));
        Posterior logged = fit(log(vec(ARSENIC)));
        System.out.println(logged);

        PredictiveCheck check = checkLowDoses(linear);
        System.out.println("\nLinear in arsenic, at low doses: " + check);
        LooComparison comparison = Loo.compare(Map.of("arsenic", linear.loo(), "log arsenic", logged.loo()));
        System.out.println("\n" + comparison);

        Model model = logged.model();
        Real logOdds = model.real("base")
                .plus(model.real("per100Metres").times(0.5))
                .plus(model.real("perDose").times(Math.log(3)));
        Marginal ofTwenty = logged.predict(binomialLogit(20, logOdds)).get(0);
        System.out.println("\nOf 20 households with arsenic at 3, and 50 metres to walk, this many switch: "
                + ofTwenty.interval(0.9));

        Report.of(logged)
                .titled("Switching wells in Araihazar")
                .with("Two measures of the dose, by leave-one-out cross-validation", comparison)
                .with(Plots.check(check).titled("The linear model expects too much switching at low doses"))
                .with(Plots.pairs(logged, "base", "per100Metres", "perDose"))
                .save(Path.of("target/figures/wells.html"));
        System.out.println("The report is target/figures/wells.html.");
    }

    private static double[] column(String name) {
        return HOUSEHOLDS.stream()
                .mapToDouble(row -> Double.parseDouble(row.get(name)))
                .toArray();
    }

    private static List<CSVRecord> read(Path file) {
        try (var rows = CSVFormat.DEFAULT
                .builder()
                .setHeader()
                .setCommentMarker('#')
                .get()
                .parse(Files.newBufferedReader(file))) {
            return rows.getRecords();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
