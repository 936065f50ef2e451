package io.credence.abc;

import static io.credence.distribution.Distributions.gamma;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.expr.Real;
import io.credence.internal.abc.RemoteAbc;
import io.credence.internal.abc.task.RemoteRunner;
import io.credence.internal.run.Cluster;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AutoLongRunTest {
    private static final Abc ENGINE = Abc.auto().simulations(420).draws(100).seed(1);
    private static final int WITNESSES = 8;
    private static final AtomicLong CALLS = new AtomicLong();
    private static final Model MODEL = counts();
    private static final double[][] WHOLE = ENGINE.threads(1).sample(MODEL).particles();

    @TempDir
    private Path folder;

    private static Model counts() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(2, 0.1));
        return m.simulator(
                        "y",
                        (values, rng, out) -> {
                            CALLS.incrementAndGet();
                            Arrays.setAll(out, i -> rng.nextPoisson(values.get(rate)));
                        },
                        new double[] {13, 15, 9})
                .build();
    }

    @Test
    void otherThreadsAndMachinesGiveTheSameDraws() {
        UnaryOperator<byte[]> server = RemoteRunner.server(counts());
        Cluster backwards = (jobs, answered) -> {
            for (int i = jobs.size() - 1; i >= 0; i--) {
                answered.accept(server.apply(jobs.get(i)), i);
            }
        };
        assertThat(RemoteAbc.on(ENGINE.threads(3), backwards).sample(MODEL).particles())
                .isDeepEqualTo(WHOLE);
    }

    @Test
    void aRunThatDiesInTrainingLosesNoSimulation() {
        assertThat(resumedAfterDeath(engine -> engine.sample(MODEL)).particles())
                .isDeepEqualTo(WHOLE);
    }

    @Test
    void norDoesAnEstimator() {
        assertThat(resumedAfterDeath(engine -> engine.train(MODEL))
                        .posterior(Map.of())
                        .simulations())
                .isEqualTo(420);
    }

    /** Cancels the last training, and resumes from the file as it stood when that began. */
    private <T> T resumedAfterDeath(Function<Abc, T> run) {
        Path file = folder.resolve("run");
        Path left = folder.resolve("left");
        Thread caller = Thread.currentThread();
        Abc dying = ENGINE.checkpoint(file).progress(progress -> {
            if (progress.phase().equals("training") && progress.done() == 420) {
                copy(file, left);
                caller.interrupt();
            }
        });
        assertThatThrownBy(() -> run.apply(dying)).isInstanceOf(CancelledRunException.class);
        assertThat(Thread.interrupted()).isTrue();

        CALLS.set(0);
        T result = run.apply(ENGINE.checkpoint(left));
        assertThat(CALLS.get()).isEqualTo(WITNESSES);
        return result;
    }

    private static void copy(Path from, Path to) {
        try {
            Files.copy(from, to, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
