package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Distributions;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A user's own copies of the normal and the gamma beside the built-in ones, in whole runs and in bulk draws. */
public final class CustomFamilies {
    private record MyNormal(Expr mean, Expr sd) implements Distribution {
        public List<Argument> arguments() {
            return List.of(Argument.real("mean", mean), Argument.positive("sd", sd));
        }

        public Support support() {
            return Support.real();
        }

        public Expr logDensity(Expr x) {
            Expr z = x.minus(mean).div(sd);
            return z.times(z).times(-0.5).minus(log(sd)).minus(0.5 * Math.log(2 * Math.PI));
        }

        public Expr draw(Noise noise) {
            return mean.plus(sd.times(noise.normal()));
        }
    }

    private record MyGamma(Expr shape, Expr rate) implements Distribution {
        public List<Argument> arguments() {
            return List.of(Argument.positive("shape", shape), Argument.positive("rate", rate));
        }

        public Support support() {
            return Support.positive();
        }

        public Expr logDensity(Expr x) {
            return shape.times(log(rate))
                    .minus(logGamma(shape))
                    .plus(xlogy(shape.minus(1), x))
                    .minus(rate.times(x));
        }

        public Expr draw(Noise noise) {
            return noise.gamma(shape).div(rate);
        }
    }

    private interface Maker extends BiFunction<Expr, Expr, Distribution> {}

    private static final int[] GROUPS =
            IntStream.range(0, 2000).map(row -> row % 50).toArray();
    private static final double[] DATA = gamma(3, 1).sample(GROUPS.length, 1);

    private CustomFamilies() {}

    public static void main(String[] args) {
        System.out.println("| Family | Work | Built in, ms | A user's copy, ms | Ratio |\n|---|---|--:|--:|--:|");
        compare("normal", Distributions::normal, MyNormal::new);
        compare("gamma", Distributions::gamma, MyGamma::new);
    }

    private static void compare(String family, Maker builtIn, Maker copy) {
        Mcmc gibbs = Mcmc.gibbs().seed(1).threads(1).draws(2000).unchecked();
        Mcmc nuts = Mcmc.nuts().seed(1).threads(1).warmup(300).draws(500).unchecked();
        Map<String, Function<Maker, Runnable>> work = new LinkedHashMap<>();
        work.put("Gibbs", maker -> () -> gibbs.sample(hierarchy(maker)));
        // Rounding sends the two runs along different paths, so each is averaged over seeds.
        work.put(
                "NUTS",
                maker -> () ->
                        IntStream.range(0, 6).forEach(seed -> nuts.seed(seed).sample(hierarchy(maker))));
        work.put("a million draws", maker -> () -> maker.apply(real(2), real(3)).sample(1_000_000, 1));
        work.forEach((name, piece) -> {
            double[] seconds = Stopwatch.secondsOf(piece.apply(builtIn), piece.apply(copy));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.1f | %.1f | %.2f |%n",
                    family,
                    name,
                    1e3 * seconds[0],
                    1e3 * seconds[1],
                    seconds[1] / seconds[0]);
        });
    }

    /** The family is both the groups' prior and the likelihood. */
    private static Model hierarchy(Maker family) {
        var m = Model.builder();
        Vec first = m.prior("first", family.apply(m.prior("centre", gamma(3, 1)), real(1)), 50);
        return m.likelihood("y", family.apply(first.at(GROUPS), m.prior("second", exponential(1))), DATA)
                .build();
    }
}
