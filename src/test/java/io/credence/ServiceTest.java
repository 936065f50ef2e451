package io.credence;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.abc.Abc;
import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Values;
import io.credence.posterior.Sampler;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The library inside a long-lived program that has threads of its own. */
class ServiceTest {
    /** A different graph for each number: its digits in base 4 choose a chain of functions. */
    static Model structure(int number) {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 1));
        Real mean = x;
        for (int digits = number; digits > 0; digits /= 4) {
            mean = List.of(tanh(mean), softplus(mean), invLogit(mean), mean.plus(x))
                    .get(digits % 4);
        }
        return m.likelihood("y", normal(mean, m.prior("sd", gamma(4, 2))), new double[] {0.5, 1, -0.3})
                .build();
    }

    private static double[] fit(int number) {
        Sampler engine = List.<Sampler>of(
                        Mcmc.auto().effectiveDraws(200),
                        Mcmc.gibbs().effectiveDraws(200),
                        Mcmc.metropolis().effectiveDraws(200),
                        Abc.rejection().simulations(5000).draws(100))
                .get(number % 4);
        return engine.seed(number).sample(structure(number)).get("x").draws();
    }

    private static List<Thread> workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("credence"))
                .toList();
    }

    @Test
    void thirtyTwoThreadsGetTheDrawsThatTheyWouldAlone() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(32);
        List<Future<double[]>> together = pool.invokeAll(IntStream.range(0, 32)
                .<Callable<double[]>>mapToObj(number -> () -> fit(number))
                .toList());
        pool.shutdown();
        for (int number = 0; number < 32; number++) {
            assertThat(together.get(number).get()).isEqualTo(fit(number));
        }
        assertThat(workers()).isEmpty();
    }

    private static Model withFactor(ToDoubleFunction<Values> factor) {
        var m = Model.builder();
        m.prior("x", normal(0, 1));
        return m.factor("mine", factor).build();
    }

    @Test
    void aUsersExceptionComesThroughAndLeavesNothingRunning() {
        var calls = new AtomicInteger();
        Model model = withFactor(values -> {
            if (calls.incrementAndGet() > 3000) {
                throw new ArithmeticException("mine");
            }
            return 0;
        });
        assertThatThrownBy(() -> Mcmc.gibbs().threads(4).sample(model))
                .isInstanceOf(ArithmeticException.class)
                .hasMessage("mine");
        assertThat(workers()).isEmpty();
    }

    @Test
    void anInterruptEndsARunAndLeavesNothingRunning() throws Exception {
        var running = new CountDownLatch(5000);
        Model model = withFactor(values -> {
            running.countDown();
            return 0;
        });
        var run = new FutureTask<>(
                () -> Mcmc.gibbs().threads(4).warmup(Integer.MAX_VALUE).sample(model));
        Thread caller = new Thread(run);
        caller.start();
        running.await();
        caller.interrupt();
        assertThatThrownBy(() -> run.get(1, TimeUnit.MINUTES)).hasCauseInstanceOf(CancellationException.class);
        assertThat(workers()).isEmpty();
    }
}
