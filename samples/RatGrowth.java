package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.nio.file.Path;

/** Thirty young rats, weighed weekly. Each grows along its own line, and the lines come from one population. */
public class RatGrowth {
    /** The days of the weighings, counted from the middle one, at the age of 22 days. */
    static final double[] DAYS = {-14, -7, 0, 7, 14};

    /** Grams, with a row for each rat: Gelfand, Hills, Racine-Poon and Smith (1990), JASA 85, 972-985. */
    static final double[][] WEIGHTS = {
        {151, 199, 246, 283, 320},
        {145, 199, 249, 293, 354},
        {147, 214, 263, 312, 328},
        {155, 200, 237, 272, 297},
        {135, 188, 230, 280, 323},
        {159, 210, 252, 298, 331},
        {141, 189, 231, 275, 305},
        {159, 201, 248, 297, 338},
        {177, 236, 285, 350, 376},
        {134, 182, 220, 260, 296},
        {160, 208, 261, 313, 352},
        {143, 188, 220, 273, 314},
        {154, 200, 244, 289, 325},
        {171, 221, 270, 326, 358},
        {163, 216, 242, 281, 312},
        {160, 207, 248, 288, 324},
        {142, 187, 234, 280, 316},
        {156, 203, 243, 283, 317},
        {157, 212, 259, 307, 336},
        {152, 203, 246, 286, 321},
        {154, 205, 253, 298, 334},
        {139, 190, 225, 267, 302},
        {146, 191, 229, 272, 302},
        {157, 211, 250, 285, 323},
        {132, 185, 237, 286, 331},
        {160, 207, 257, 303, 345},
        {169, 216, 261, 295, 333},
        {157, 205, 248, 289, 316},
        {137, 180, 219, 258, 291},
        {153, 200, 244, 286, 324}
    };

    static Model model() {
        var m = Model.builder();
        Real meanWeight = m.prior("meanWeight", normal(0, 1000));
        Real meanGrowth = m.prior("meanGrowth", normal(0, 1000));
        Vec weight = m.prior("weight", normal(meanWeight, sd(m, "weight")), WEIGHTS.length);
        Vec growth = m.prior("growth", normal(meanGrowth, sd(m, "growth")), WEIGHTS.length);
        m.track("birthWeight", meanWeight.minus(meanGrowth.times(22)));

        Mat days = repeatRows(vec(DAYS), WEIGHTS.length);
        Mat expected = repeatColumns(weight, DAYS.length)
                .plus(repeatColumns(growth, DAYS.length).times(days));
        return m.likelihood("grams", normal(expected, sd(m, "noise")), WEIGHTS).build();
    }

    /** A standard deviation whose precision has the classic vague prior. */
    private static Real sd(Model.Builder m, String name) {
        return pow(m.prior(name + "Precision", gamma(0.001, 0.001)), -0.5);
    }

    public static void main(String[] args) {
        Model model = model();
        System.out.println(Mcmc.gibbs().plan(model) + "\n");
        Posterior posterior = Mcmc.gibbs().seed(1).sample(model);
        System.out.println(posterior);
        Plots.forest(posterior.get(model.vec("growth"))).titled("Grams a day").save(Path.of("target/figures/rats.png"));
    }
}
