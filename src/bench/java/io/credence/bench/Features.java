package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.abc.Abc;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.io.PosteriorFile;
import io.credence.io.StanCsv;
import io.credence.mcmc.Mcmc;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.montecarlo.MonteCarlo;
import io.credence.plot.Plots;
import io.credence.plot.Report;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.testing.Calibration;
import io.credence.testing.DistributionChecker;
import io.credence.testing.PosteriorAssertions;
import io.credence.testing.Recovery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times every public feature but the MCMC engines, on a small input and a large one. An argument is a regular
 * expression that picks rows. "First" is the first use in this JVM, after the rows above it: pick one row alone to see
 * it cold.
 */
public final class Features {
    private static final double SECONDS = 0.3;

    @FunctionalInterface
    private interface Work<T> {
        Object on(T input) throws IOException;
    }

    /** A hierarchical regression, with 10 rows a group. */
    private record Size(int groups, int draws) {
        Model model() {
            double[] x = normal(0, 1).sample(10 * groups, 1);
            var m = Model.builder();
            Vec theta = m.prior("theta", normal(m.prior("mu", normal(0, 1)), 0.3), groups);
            Vec mean = theta.at(
                            IntStream.range(0, x.length).map(i -> i % groups).toArray())
                    .plus(vec(x).times(m.prior("beta", normal(0, 1))));
            return m.likelihood(
                            "y",
                            normal(mean, m.prior("sigma", gamma(2, 2))),
                            normal(0, 1).sample(x.length, 2))
                    .build();
        }

        Posterior fit() {
            return Mcmc.gibbs().warmup(100).draws(draws / 4).seed(1).unchecked().sample(model());
        }
    }

    private final Predicate<String> chosen;
    private final Path folder;
    private final List<Size> sizes = List.of(new Size(10, 4_000), new Size(1_000, 4_000));
    private final List<Posterior> fits = sizes.stream().map(Size::fit).toList();

    private Features(Predicate<String> chosen, Path folder) {
        this.chosen = chosen;
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException {
        Predicate<String> chosen =
                Pattern.compile(args.length == 0 ? "" : args[0]).asPredicate();
        FamilyCosts.print(chosen);
        System.out.println("\n| Feature | Small and large input | First, ms | Small, ms | Large, ms | Large, MB"
                + " allocated |\n|---|---|--:|--:|--:|--:|");
        Path folder = Files.createTempDirectory("credence");
        try {
            Features features = new Features(chosen, folder);
            features.models();
            features.questions();
            features.plots();
            features.files();
            features.engines();
            features.checks();
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(file -> file.toFile().delete());
            }
            Files.delete(folder);
        }
    }

    private void models() {
        row("build, in vectors", "rows", 100, 1_000_000, n -> new Size(n / 10, 0).model());
        row("build, in a loop", "statements", 100, 10_000, n -> {
            var m = Model.builder();
            Real mu = m.prior("mu", normal(0, 1));
            IntStream.range(0, n / 2)
                    .forEach(i -> m.likelihood("y" + i, normal(m.prior("t" + i, normal(mu, 1)), 1), 0.5));
            return m.build();
        });
        row(
                "multivariateNormal, 1,000 draws",
                "dimensions",
                3,
                100,
                n -> prior(m -> m.prior(
                        "x", multivariateNormal(new double[n], identity(n).plus(0.5)))));
        row(
                "dirichlet, 1,000 draws",
                "dimensions",
                3,
                1_000,
                n -> prior(m -> m.prior("x", dirichlet(vec(new double[n]).plus(2)))));
        row(
                "wishart, 1,000 draws",
                "dimensions",
                3,
                30,
                n -> prior(m -> m.prior("x", wishart(real(n + 1), identity(n)))));
        row("lkjCholesky, 1,000 draws", "dimensions", 3, 30, n -> prior(m -> m.prior("x", lkjCholesky(n, real(2)))));
    }

    private static Posterior prior(Consumer<Model.Builder> statements) {
        var m = Model.builder();
        statements.accept(m);
        return MonteCarlo.draws(1_000).seed(1).sample(m.build());
    }

    private void questions() {
        ofFit("get of a number", p -> p.get(exp(number(p, "beta")).times(number(p, "sigma")))
                .mean());
        ofFit("get of a vector", p -> p.get(exp(theta(p))));
        ofFit(
                "names of a vector",
                p -> p.get(theta(p)).stream().map(Marginal::name).toList());
        ofFit("probability", p -> p.probability(mean(theta(p)).gt(0)));
        ofFit("estimate", p -> p.estimate(number(p, "beta").gt(0)));
        ofFit("predict", p -> p.predict(normal(theta(p), number(p, "sigma"))));
        ofFit("extend", p -> p.extend(m -> m.prior("next", normal(theta(p), 1), theta(p).length())));
        ofFit("predictive check", p -> p.replicate("y").check(y -> y[0]));
        ofFit("replicates' marginals", p -> p.replicate("y").marginals());
        ofFit("logLikelihood", p -> p.logLikelihood("y"));
        ofFit("loo", Posterior::loo);
        ofFreshFit("summary", Posterior::summary);
        ofFreshFit("toString", Posterior::toString);
        ofFreshFit(
                "intervals",
                p -> p.get(theta(p)).stream().map(one -> one.interval(0.9)).toList());
        ofFreshFit(
                "ess, one by one",
                p -> p.get(theta(p)).stream().map(Marginal::ess).toList());
        ofDraws("diagnostics", Marginal::toString);
        ofDraws("hdi", one -> one.hdi(0.9));
    }

    private void plots() {
        ofDraws("plot trace", one -> Plots.trace(one).svg());
        ofDraws("plot trace, as PNG", one -> Plots.trace(one).png());
        ofDraws("plot rank", one -> Plots.rank(one).svg());
        ofDraws("plot autocorrelation", one -> Plots.autocorrelation(one).svg());
        ofDraws("plot histogram", one -> Plots.histogram(one, normal(0, 1)).svg());
        ofDraws("plot density", one -> Plots.density(one, normal(0, 1)).svg());
        ofDraws("plot joint", one -> Plots.joint(one, one.map(Math::abs)).svg());
        ofDraws("plot contours", one -> Plots.contours((x, y) -> -x * x - y * y, one, one.map(x -> -x), 50)
                .svg());
        ofFit("plot pairs", p -> Plots.pairs(p, "mu", "beta", "sigma").svg());
        ofFit(
                "plot forest",
                p -> Plots.forest(p.get(theta(p)).stream().limit(400).toList()).svg());
        ofFit("plot check", p -> Plots.check(p.replicate("y").check(y -> y[0])).svg());
        ofFit("report", p -> Report.of(p).html());
    }

    private void files() {
        ofFit("save", p -> saved(p, "save"));
        Map<Posterior, Path> saved = new HashMap<>();
        Map<Posterior, List<Path>> written = new HashMap<>();
        time(
                "load",
                "groups",
                i -> {
                    Path file = saved.computeIfAbsent(fits.get(i), p -> unchecked(() -> saved(p, "load" + i)));
                    return () ->
                            unchecked(() -> PosteriorFile.load(file, fits.get(i).model()));
                },
                10,
                1_000);
        ofFit("Stan CSV, writing", p -> StanCsv.write(p, folder.resolve("write.csv")));
        time(
                "Stan CSV, reading",
                "groups",
                i -> {
                    List<Path> files = written.computeIfAbsent(
                            fits.get(i), p -> unchecked(() -> StanCsv.write(p, folder.resolve("read" + i + ".csv"))));
                    return () -> unchecked(() -> StanCsv.read(files, fits.get(i).model()));
                },
                10,
                1_000);
    }

    private Path saved(Posterior posterior, String name) throws IOException {
        PosteriorFile.save(posterior, folder.resolve(name));
        return folder.resolve(name);
    }

    private void engines() {
        row("MonteCarlo.expectation", "draws", 1_000, 10_000_000, n -> MonteCarlo.draws(n)
                .expectation(normal(0, 1), x -> x * x));
        row("MonteCarlo.integral", "draws", 1_000, 10_000_000, n -> MonteCarlo.draws(n)
                .integral(x -> x * x, 0, 1));
        row("MonteCarlo.sample", "draws", 1_000, 1_000_000, n -> MonteCarlo.draws(n)
                .sample(fits.get(0).model()));
        var m = Model.builder();
        Model model = m.likelihood(
                        "y",
                        normal(m.prior("mu", normal(0, 3)), m.prior("sd", gamma(2, 1))),
                        normal(1, 2).sample(50, 1))
                .summary("y", Summaries.mean(), Summaries.sd())
                .build();
        Model whole = m.distance(Distances.learnt()).build();
        row("Abc.rejection", "simulations", 10_000, 1_000_000, n -> Abc.rejection()
                .simulations(n)
                .seed(1)
                .sample(model));
        row("Abc.smc", "particles", 1_000, 10_000, n -> smc(n).sample(model));
        row("Abc.smc, learnt distance", "particles", 1_000, 10_000, n -> smc(n).sample(whole));
        row("Abc.smc, adjusted and smoothed", "particles", 1_000, 10_000, n -> smc(n).sample(model)
                .adjusted()
                .smoothed(n));
        row("Abc.mcmc", "effective draws", 400, 2_000, n -> Abc.mcmc()
                .draws(n)
                .seed(1)
                .sample(model));
        row("Abc.syntheticLikelihood", "effective draws", 400, 2_000, n -> Abc.syntheticLikelihood(30)
                .draws(n)
                .seed(1)
                .sample(model));
        row("Abc table and coverage", "simulations", 10_000, 100_000, n -> Abc.rejection()
                .simulations(n)
                .seed(1)
                .table(model)
                .coverage(100));
        row("Abc, Wasserstein distance", "points", 50, 1_000, n -> {
            var points = Model.builder();
            points.likelihood(
                    "y",
                    normal(points.prior("mu", normal(0, 3)), 1),
                    normal(1, 1).sample(n, 1));
            return Abc.rejection()
                    .simulations(10_000)
                    .seed(1)
                    .sample(points.distance(Distances.wasserstein()).build());
        });
    }

    private static Abc smc(int particles) {
        return Abc.smc().draws(particles).simulations(50L * particles).seed(1);
    }

    private void checks() {
        Model model = fits.get(0).model();
        row("Calibration", "simulations", 50, 500, n -> Calibration.of(model, Mcmc.auto())
                .simulations(n)
                .seed(1)
                .run());
        row("Recovery", "groups", 10, 1_000, n -> Recovery.of(new Size(n, 0).model(), Mcmc.auto())
                .seed(1)
                .check());
        row("DistributionChecker", "degrees of freedom", 3, 300, n -> {
            DistributionChecker.check(studentT(n, 0, 1), 1);
            return n;
        });
        ofDraws("assert follows", one -> PosteriorAssertions.assertThat(one).follows(normal(0, 1)));
        ofFit("assert agreesWith", p -> PosteriorAssertions.assertThat(p).agreesWith(p));
    }

    private static Real number(Posterior posterior, String name) {
        return posterior.model().real(name);
    }

    private static Vec theta(Posterior posterior) {
        return posterior.model().vec("theta");
    }

    private void row(String name, String unit, int small, int large, Work<Integer> work) {
        time(name, unit, i -> () -> unchecked(() -> work.on(i == 0 ? small : large)), small, large);
    }

    private void ofFit(String name, Work<Posterior> work) {
        time(name, "groups", i -> () -> unchecked(() -> work.on(fits.get(i))), 10, 1_000);
    }

    /** For answers that a posterior remembers. */
    private void ofFreshFit(String name, Work<Posterior> work) {
        time(
                name,
                "groups",
                i -> {
                    Posterior fresh =
                            MonteCarlo.draws(4_000).seed(1).sample(fits.get(i).model());
                    return () -> unchecked(() -> work.on(fresh));
                },
                10,
                1_000);
    }

    private void ofDraws(String name, Work<Marginal> work) {
        time(
                name,
                "draws",
                i -> {
                    double[][] chains = new double[4][];
                    Arrays.setAll(chains, chain -> normal(0, 1).sample(i == 0 ? 1_000 : 250_000, chain));
                    Marginal fresh = Marginal.of(chains);
                    return () -> unchecked(() -> work.on(fresh));
                },
                4_000,
                1_000_000);
    }

    /** {@code fresh} makes the work for the small input, given 0, or for the large, given 1. */
    private void time(String name, String unit, IntFunction<Runnable> fresh, int smallSize, int largeSize) {
        if (chosen.test(name)) {
            Timing small = Timing.of(SECONDS, () -> fresh.apply(0));
            Timing large = Timing.of(SECONDS, () -> fresh.apply(1));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d and %,d %s | %,.1f | %,.2f | %,.1f | %,.0f |%n",
                    name,
                    smallSize,
                    largeSize,
                    unit,
                    1e3 * small.firstSeconds(),
                    1e3 * small.seconds(),
                    1e3 * large.seconds(),
                    large.bytes() / 1e6);
        }
    }

    @FunctionalInterface
    private interface Action<T> {
        T run() throws IOException;
    }

    private static <T> T unchecked(Action<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
