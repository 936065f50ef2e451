package samples;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** What five channels of advertising return, and how to split a budget. The three years of weeks are simulated. */
public class AdvertisingSpend {
    static final Levels CHANNELS = Levels.inOrder("tv", "search", "social", "radio", "print");
    static final Vec YEARS = vec(IntStream.range(0, 156).toArray()).div(52);
    /** A row for each channel, as a share of its highest spend. A third of the weeks have none. */
    static final Mat SPEND = max(
            mat(IntStream.range(0, 5)
                    .mapToObj(c -> uniform(-0.5, 1).sample(156, c))
                    .toArray(double[][]::new)),
            0);

    /** For each channel: the share carried over, the spend of half the effect, the steepness, and the top effect. */
    record Response(Vec carried, Vec half, Vec steepness, Vec top) {
        Vec steady(int c, Vec spend) {
            Vec power = pow(spend, steepness.at(c));
            return top.at(c).times(power.div(power.plus(pow(half.at(c), steepness.at(c)))));
        }

        Mat weekly() {
            return mat(IntStream.range(0, 5)
                    .mapToObj(c -> steady(c, stock(SPEND.row(c), carried.at(c))))
                    .toArray(Vec[]::new));
        }
    }

    static final Response TRUTH = new Response(
            vec(.7, .2, .3, .5, .5), vec(.4, .3, .4, .3, .4), vec(1.8, 1.2, 1, 1.4, 1.5), vec(.4, .2, .15, .08, .02));

    static Vec stock(Vec spend, Real carried) {
        return scan(real(0), spend, (last, now) -> carried.times(last).plus(now.times(real(1).minus(carried))));
    }

    static Vec sales(Vec base, Response response) {
        Vec angle = YEARS.times(2 * Math.PI);
        return base.dot(mat(pow(YEARS, 0), YEARS, sin(angle), cos(angle))).plus(columnSums(response.weekly()));
    }

    static Model model() {
        var noisy = multivariateNormalCholesky(
                sales(vec(.5, .02, .05, 0), TRUTH), identity(156).times(0.02));
        var m = Model.builder();
        Response response = new Response(
                m.prior("carried", beta(2, 2), CHANNELS), m.prior("half", beta(2, 3), CHANNELS),
                m.prior("steepness", gamma(6, 4), CHANNELS), m.prior("top", halfNormal(0.3), CHANNELS));
        m.track("return", groupSums(rowSums(response.weekly()).div(rowSums(SPEND)), CHANNELS));
        Vec expected = sales(m.prior("base", normal(vec(0.5, 0, 0, 0), 0.3), 4), response);
        return m.likelihood("sales", normal(expected, m.prior("sigma", halfNormal(0.1))), noisy.sample(1, 9)[0])
                .build();
    }

    /** Of all ways to share out a steady weekly budget of 1 in eighths, the one with the most expected sales. */
    static int[] bestSplit(Posterior fit) {
        Model m = fit.model();
        Response response = new Response(m.vec("carried"), m.vec("half"), m.vec("steepness"), m.vec("top"));
        Vec eighths = vec(IntStream.rangeClosed(0, 8).toArray()).div(8);
        var gains = IntStream.range(0, 5)
                .mapToObj(c -> fit.get(response.steady(c, eighths)))
                .toList();
        return IntStream.range(0, 9 * 9 * 9 * 9 * 9)
                .mapToObj(code -> IntStream.iterate(code, i -> i / 9)
                        .limit(5)
                        .map(i -> i % 9)
                        .toArray())
                .filter(split -> Arrays.stream(split).sum() == 8)
                .max(Comparator.comparingDouble(split -> IntStream.range(0, 5)
                        .mapToDouble(c -> gains.get(c).get(split[c]).mean())
                        .sum()))
                .orElseThrow();
    }

    public static void main(String[] args) {
        Posterior fit = Mcmc.auto().seed(1).sample(model());
        System.out.println(fit + "\n\nEighths of the budget for " + CHANNELS + ": " + Arrays.toString(bestSplit(fit)));
        Plots.forest(fit.get(fit.model().vec("return")))
                .titled("Sales for each unit spent")
                .save(Path.of("target/figures/spend.svg"));
    }
}
