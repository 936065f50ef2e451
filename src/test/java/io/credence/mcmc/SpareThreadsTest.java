package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.mat;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class SpareThreadsTest {
    private static final int ROWS = 40_000;

    private static Model logistic() {
        double[][] x = new double[ROWS][2];
        Arrays.stream(x).forEach(Rng.of(1)::fillGaussian);
        var m = Model.builder();
        Vec beta = m.prior("beta", normal(0, 1), 2);
        Vec effect = m.prior("effect", normal(0, 1), 5);
        Vec logit = mat(x).dot(beta).plus(effect.at(Rng.of(2).ints(ROWS, 0, 5).toArray()));
        return m.likelihood("y", bernoulliLogit(logit), bernoulli(0.4).sample(ROWS, 3))
                .build();
    }

    @Test
    void helpersJoinOneChainChangeNoDrawAndAreGoneAfterwards() {
        Model model = logistic();
        Mcmc engine = Mcmc.nuts().chains(1).warmup(10).draws(10).unchecked().seed(1);
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Set<Thread> helpers = ConcurrentHashMap.newKeySet();
        Mcmc watched = engine.threads(3).progress(now -> Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("credence-worker") && !before.contains(thread))
                .forEach(helpers::add));
        assertThat(watched.sample(model).get("effect[4]").draws())
                .containsExactly(
                        engine.threads(1).sample(model).get("effect[4]").draws());
        assertThat(helpers).hasSize(2).noneMatch(Thread::isAlive);
    }

    @Test
    void aSharedGradientAllocatesNothing() {
        Declarations model = Declarations.of(logistic());
        Node total = Objects.requireNonNull(((Likelihood) model.data("y")).logDensity())
                .sum();
        Routine gradient = Program.of(Gradient.of(total, model.variables())).bind(model.point(Rng.of(1)));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        try (Workers workers = new Workers(2).helping()) {
            for (int round = 0; round < 10; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int run = 0; run < 5; run++) {
                    workers.checkCancelled();
                    gradient.run();
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
        }
        assertThat(least).isZero();
    }
}
