package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.Random;

/** Each shop's sales follow a line of its own. Do the shops that start high also grow fast? */
public class CorrelatedSlopes {
    static final String[] SHOPS = {
        "Bath", "Cork", "Derby", "Ely", "Fife", "Hull", "Leeds", "Luton", "Perth", "Ripon", "Truro", "York"
    };
    static final int YEARS = 6;

    /** A table with a row for each shop and year. */
    record Table(String[] shop, double[] year, double[] sales) {}

    /** Simulated, with a correlation of 0.6 between intercepts and slopes. */
    static Table table() {
        var random = new Random(1);
        int rows = SHOPS.length * YEARS;
        var table = new Table(new String[rows], new double[rows], new double[rows]);
        int row = 0;
        for (String shop : SHOPS) {
            double size = random.nextGaussian();
            double slope = 2 + 0.6 * size + 0.8 * random.nextGaussian();
            for (int year = 0; year < YEARS; year++, row++) {
                table.shop[row] = shop;
                table.year[row] = year;
                table.sales[row] = 20 + 4 * size + slope * year + 1.5 * random.nextGaussian();
            }
        }
        return table;
    }

    static Model model(Table table) {
        Levels shop = Levels.of(table.shop);
        var m = Model.builder();
        Vec mean = m.prior("mean", normal(0, 50), 2);
        Vec sd = m.prior("sd", halfNormal(5), 2);
        Mat factor = m.prior("L", lkjCholesky(2, 2));
        m.track("correlation", factor.at(1, 0));
        Mat line = m.prior("line", multivariateNormalCholesky(mean, diagonal(sd).dot(factor)), shop);
        Real noise = m.prior("noise", halfNormal(5));

        Mat byRow = line.selectRows(shop);
        Vec expected = byRow.column(0).plus(byRow.column(1).times(table.year));
        return m.likelihood("sales", normal(expected, noise), table.sales).build();
    }

    public static void main(String[] args) {
        Model model = model(table());
        Posterior posterior = Mcmc.auto().seed(1).sample(model);
        System.out.println(posterior);

        Vec slope = model.mat("line").column(1);
        System.out.println("Chance that York grows faster than Hull: "
                + posterior.estimate(slope.at("York").gt(slope.at("Hull"))));
    }
}
