package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.data.Table;
import io.credence.expr.Dynamics;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.IntStream;

/** How twelve people absorb and clear a dose of a drug, and what five would do. The file has its source. */
public class Theophylline {
    /** A drug passes from the gut to the blood, and leaves it. {@code own} has the two rates, and a volume. */
    static Vec concentration(Mat own, Levels dosed, double[] when, Vec amounts, Levels subject, double[] hours) {
        Dynamics body = Dynamics.of(vec(0, 0), 0, own, (time, drug, rates) -> {
            Real absorbed = rates.at(0).times(drug.at(0));
            return vec(absorbed.neg(), absorbed.minus(rates.at(1).times(drug.at(1))));
        });
        return body.doses(0, dosed, when, amounts)
                .at(subject, hours)
                .column(1)
                .div(own.column(2).at(subject));
    }

    static Model model(Table samples) {
        Levels subject = samples.levels("subject");
        double[] hours = samples.numbers("hours");
        var m = Model.builder();
        Vec typical = m.prior("typical", normal(vec(0.5, -2.5, -0.7), 0.5), 3);
        Mat spread = diagonal(m.prior("sd", halfNormal(0.5), 3)).dot(m.prior("L", lkjCholesky(3, 2)));
        Mat own = exp(m.prior("own", multivariateNormalCholesky(typical, spread), subject));
        Vec given = vec(samples.numbers("dose")).times(vec(hours).eq(0));
        Vec level = concentration(own, subject, new double[hours.length], given, subject, hours);
        Vec error = m.prior("additive", halfNormal(1))
                .plus(m.prior("proportional", halfNormal(0.3)).times(level));
        return m.likelihood("concentration", normal(level, error), samples.numbers("concentration"))
                .build();
    }

    public static void main(String[] args) throws IOException {
        Model model = model(Table.read(Path.of("samples/data/theophylline.csv")));
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        System.out.println(posterior);

        double[] doses = {0, 12, 24, 36, 48};
        double[] hours = IntStream.rangeClosed(0, 144).mapToDouble(i -> i / 2.0).toArray();
        Vec course = concentration(exp(model.mat("own")), first(5), doses, vec(4, 4, 4, 4, 4), first(145), hours);
        Plots.ribbon(hours, posterior.get(course))
                .titled("Subject 1 on 4 mg/kg every 12 hours, in mg/L")
                .save(Path.of("target/figures/theophylline.svg"));
    }

    static Levels first(int rows) {
        return Levels.of(Collections.nCopies(rows, "1").toArray(String[]::new));
    }
}
