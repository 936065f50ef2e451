package io.credence.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.model.Summaries;
import io.credence.posterior.Marginal;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Simulations a second of ABC rejection, keeping the nearest 1,000, beside hand-written Numba and NumPy: the median of
 * three seeds on two threads. Arguments name the tasks to run; {@code billion} runs a billion idle simulations instead.
 */
public final class AbcSpeed {
    private static final int SEEDS = 3;
    private static final Abc ENGINE = Abc.rejection().threads(2);

    private AbcSpeed() {}

    public static void main(String[] args) {
        List<String> chosen = List.of(args);
        if (chosen.contains("billion")) {
            System.out.println(ENGINE.simulations(1_000_000_000).seed(1).sample(AbcTasks.idle()));
            System.out.println("Heap limit: " + (Runtime.getRuntime().maxMemory() >> 20) + " MB");
            return;
        }
        System.out.println("| Task | Credence | Numba | NumPy | × Numba | × best peer |\n|---|--:|--:|--:|--:|--:|");
        Map<String, List<JsonNode>> peerRuns = new HashMap<>();
        for (AbcTasks.Task task : AbcTasks.ALL) {
            if (chosen.isEmpty() || chosen.contains(task.peerTask())) {
                compare(
                        task,
                        peer -> peerRuns.computeIfAbsent(peer + task.peerTask(), key -> IntStream.rangeClosed(1, SEEDS)
                                .mapToObj(seed -> PeerKit.run(peer, task.peerTask(), "--seed", Integer.toString(seed)))
                                .toList()));
            }
        }
        System.out.printf(
                Locale.ROOT, "%nOverhead, with a simulator that does nothing: %.0f ns a simulation%n", overhead());
    }

    private static void compare(AbcTasks.Task task, Function<String, List<JsonNode>> runsOf) {
        ENGINE.simulations(task.simulations()).seed(0).sample(task.model().get());
        double[] rates = new double[SEEDS];
        for (int seed = 1; seed <= SEEDS; seed++) {
            long start = System.nanoTime();
            AbcPosterior posterior = ENGINE.simulations(task.simulations())
                    .seed(seed)
                    .sample(task.model().get());
            rates[seed - 1] = 1e9 * posterior.simulations() / (System.nanoTime() - start);
            requireAgreement(task, posterior, runsOf.apply("numba").get(seed - 1));
        }
        double ours = median(rates);
        double[] peers = task.peers().stream()
                .mapToDouble(peer -> median(runsOf.apply(peer).stream()
                        .mapToDouble(run -> run.get("simulations_per_s").asDouble())
                        .toArray()))
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "| %s | %,.0f | %,.0f | %s | %.1f | %.1f |%n",
                task.name(),
                ours,
                peers[0],
                peers.length > 1 ? String.format(Locale.ROOT, "%,.0f", peers[1]) : "",
                ours / peers[0],
                ours / Arrays.stream(peers).max().orElseThrow());
    }

    /** A rate counts only if both sides found the same posterior, within five standard errors of their difference. */
    private static void requireAgreement(AbcTasks.Task task, AbcPosterior posterior, JsonNode peer) {
        for (int j = 0; j < posterior.names().size(); j++) {
            Marginal ours = posterior.get(posterior.names().get(j));
            if (Math.abs(ours.mean() - peer.get("mean").get(j).asDouble()) > 5 * Math.sqrt(2) * ours.mcse()) {
                throw new IllegalStateException(task.name() + " disagrees with " + peer + ":\n" + posterior);
            }
        }
    }

    private static double overhead() {
        Abc engine = Abc.rejection().threads(1).simulations(10_000_000);
        return median(IntStream.rangeClosed(1, SEEDS)
                .mapToDouble(seed -> {
                    long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    long simulations = engine.seed(seed).sample(AbcTasks.idle()).simulations();
                    return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start)
                            / simulations;
                })
                .toArray());
    }

    private static double median(double[] values) {
        return Summaries.median().of(values)[0];
    }
}
