package io.credence.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Effective draws per second beside other libraries, in one run, as a Markdown table. Every figure is the median of
 * three seeds, and counts only if the scorer finds the draws right.
 *
 * <p>Arguments: {@code gibbs} (against JAGS, diagnostics timed on neither side) or {@code auto} (against the best of
 * Stan, JAGS and NumPyro, our diagnostics timed; also from a cold start), then any models' names.
 * With none, it runs both, in about half an hour.
 */
public final class McmcSpeed {
    private static final List<String> GIBBS_MODELS = List.of("rats", "pumps", "coal", "kidiq", "radon");
    private static final List<String> ALL_MODELS = List.of(
            "eight_schools",
            "kidiq",
            "diamonds",
            "radon",
            "wells",
            "gauss_mix",
            "garch",
            "irt",
            "rats",
            "pumps",
            "coal",
            "logistic_big");
    private static final Set<String> NOT_IN_JAGS = Set.of("gauss_mix", "garch", "irt", "logistic_big");
    private static final long WARMING_NANOS = 5_000_000_000L;
    private static final Map<String, Result> KNOWN = new HashMap<>();

    /** @param draws the draws in each chain, where the peer says */
    private record Result(String peer, double rate, double ess, int draws, double coldSeconds) {}

    private McmcSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        for (String engine : (args.length > 0 ? args[0] : "gibbs,auto").split(",")) {
            boolean gibbs = engine.equals("gibbs");
            compare(gibbs, args.length > 1 ? List.of(args).subList(1, args.length) : gibbs ? GIBBS_MODELS : ALL_MODELS);
        }
    }

    private static void compare(boolean gibbs, List<String> models) throws IOException, InterruptedException {
        List<String> peers = gibbs ? List.of("jags") : List.of("stan", "jags", "numpyro");
        System.out.println("| Model | Credence | " + String.join(" | ", peers) + " | Ratio to the best |\n|---|--:|"
                + "--:|".repeat(peers.size() + 1));
        double logRatios = 0;
        double logColdRatios = 0;
        StringBuilder cold = new StringBuilder("| Model | Credence, cold s | " + String.join(" | ", peers)
                + " |\n|---|--:|" + "--:|".repeat(peers.size()));
        for (String name : models) {
            List<Result> theirs = peers.stream()
                    .map(peer -> KNOWN.computeIfAbsent(peer + name, key -> peer(peer, name)))
                    .toList();
            Result best = Collections.max(theirs, Comparator.comparingDouble(Result::rate));
            Mcmc engine = gibbs
                    ? Mcmc.gibbs().warmup(1000).draws(best.draws).unchecked()
                    : Mcmc.auto().effectiveDraws((int) best.ess);
            double ours = ours(name, engine);
            logRatios += Math.log(ours / best.rate);
            if (!gibbs) {
                double seconds = ColdRun.seconds(name, PeerKit.data(name));
                logColdRatios += Math.log(theirs.get(0).coldSeconds / seconds);
                cold.append("\n| " + name + " | " + seconds(seconds) + " | "
                        + theirs.stream()
                                .map(result -> seconds(result.coldSeconds))
                                .collect(Collectors.joining(" | ")) + " |");
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %s | %.1f |%n",
                    name,
                    rounded(ours),
                    theirs.stream().map(result -> rounded(result.rate)).collect(Collectors.joining(" | ")),
                    ours / best.rate);
        }
        System.out.printf(Locale.ROOT, "%nGeometric mean of the ratios: %.1f%n", Math.exp(logRatios / models.size()));
        if (!gibbs) {
            System.out.printf(
                    Locale.ROOT,
                    "%n%s%n%nGeometric mean of the cold ratios to %s: %.1f%n",
                    cold,
                    peers.get(0),
                    Math.exp(logColdRatios / models.size()));
        }
    }

    private static Result peer(String peer, String model) {
        if (peer.equals("jags") && NOT_IN_JAGS.contains(model)) {
            return new Result(peer, 0, 0, 0, Double.POSITIVE_INFINITY);
        }
        List<Result> runs = new ArrayList<>();
        for (int seed = 1; seed <= 3; seed++) {
            JsonNode run = PeerKit.run(peer, model, "--seed", Integer.toString(seed));
            int draws = peer.equals("jags")
                    ? Integer.parseInt(run.get("variant").asText().split(":")[1])
                    : 0;
            runs.add(new Result(
                    peer,
                    run.get("right").asBoolean() ? run.get("ess_per_s").asDouble() : 0,
                    run.get("ess").asDouble(),
                    draws,
                    run.get("cold_s").asDouble()));
        }
        runs.sort(Comparator.comparingDouble(Result::rate));
        Result middle = runs.get(1);
        return new Result(
                peer,
                middle.rate,
                middle.ess,
                middle.draws,
                Stopwatch.median(runs.stream().mapToDouble(Result::coldSeconds).toArray()));
    }

    private static double ours(String name, Mcmc engine) throws IOException {
        PeerModels source = new PeerModels(name, PeerKit.data(name));
        long warm = System.nanoTime() + WARMING_NANOS;
        for (int seed = 100; System.nanoTime() < warm; seed++) {
            engine.seed(seed).sample(source.build());
        }
        List<Posterior> posteriors = new ArrayList<>();
        double[] rates = new double[3];
        double[] seconds = new double[3];
        for (int run = 0; run < 3; run++) {
            long start = System.nanoTime();
            posteriors.add(engine.seed(run + 1).sample(source.build()));
            seconds[run] = (System.nanoTime() - start) / 1e9;
        }
        for (int run = 0; run < 3; run++) {
            rates[run] = PeerKit.score(name, posteriors.get(run), seconds[run]);
        }
        return Stopwatch.median(rates);
    }

    private static String seconds(double seconds) {
        return Double.isFinite(seconds) ? String.format(Locale.ROOT, "%.2f", seconds) : "";
    }

    private static String rounded(double rate) {
        return rate == 0 ? "" : String.format(Locale.ROOT, "%,.0f", new BigDecimal(rate).round(new MathContext(3)));
    }
}
