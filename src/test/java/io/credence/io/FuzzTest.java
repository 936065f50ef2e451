package io.credence.io;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.credence.abc.Abc;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.posterior.Progress;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged files whose checksums have been put right, so that the damage reaches the readers. Each must be read, or
 * refused with a message. {@code -Dfuzz=100} tries a hundred times as many, and {@code -Dseeds=7} others.
 */
class FuzzTest {
    private static final int SCALE = Integer.getInteger("fuzz", 1);
    private static final int[] EDGES = {0, 1, -1, 2, 1 << 16, Integer.MAX_VALUE, Integer.MIN_VALUE};
    private static final String[] TOKENS = {
        "", ",", "\n", "\"", "#", ".", "[", "]", "=", "%", "-", "0", "e999", "99999999999", " "
    };

    private final Rng rng = Rng.of(Long.getLong("seeds", 1));
    private final Model model = model();
    private final Map<String, Throwable> crashes = new TreeMap<>();

    @TempDir
    private Path folder;

    private static Model model() {
        var m = Model.builder();
        Real rate = m.prior("rate", gamma(4, 2));
        Vec shares = m.prior("share", beta(2, 2), Levels.of("a", "b"));
        return m.likelihood("y", poisson(shares.times(rate)), new int[] {1, 2}).build();
    }

    private byte[] damaged(byte[] original, int from, int to) {
        ByteBuffer bytes = ByteBuffer.wrap(original.clone());
        // Sizes and counts, which do the most harm, lie thick at the start.
        int at = from + (int) (Math.pow(rng.nextDouble(), 1 + 2 * rng.nextInt(2)) * (to - from - 3));
        return switch (rng.nextInt(3)) {
            case 0 -> bytes.put(at, (byte) (original[at] ^ 1 << rng.nextInt(8))).array();
            case 1 -> bytes.putInt(at, bytes.getInt(at) + rng.nextInt(-2, 3)).array();
            default -> bytes.putInt(at, EDGES[rng.nextInt(EDGES.length)]).array();
        };
    }

    private static byte[] sealed(byte[] bytes, int... checksums) {
        for (int at : checksums) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, at);
            ByteBuffer.wrap(bytes).putInt(at, (int) checksum.getValue());
        }
        return bytes;
    }

    private void read(ThrowingCallable reading) {
        Throwable thrown = catchThrowable(reading);
        boolean explained = thrown == null
                || thrown instanceof ConvergenceException
                || thrown instanceof CancellationException
                || ((thrown instanceof IOException || thrown.getClass() == IllegalArgumentException.class)
                        && String.valueOf(thrown.getMessage()).endsWith("."));
        if (!explained) {
            crashes.putIfAbsent(
                    Arrays.stream(thrown.getStackTrace())
                            .map(Object::toString)
                            .filter(frame -> frame.contains("credence"))
                            .limit(3)
                            .toList()
                            .toString(),
                    thrown);
        }
    }

    @Test
    void posteriorFiles() throws IOException {
        Path file = folder.resolve("fit");
        for (Posterior fit :
                List.of(Fits.of(model, 4), Abc.rejection().draws(10).seed(1).sample(model))) {
            PosteriorFile.save(fit, file);
            byte[] original = Files.readAllBytes(file);
            int contents = 16 + ByteBuffer.wrap(original).getInt(12);
            for (int trial = 0; trial < 200 * SCALE; trial++) {
                Files.write(file, sealed(damaged(original, 8, original.length - 4), contents, original.length - 4));
                read(() -> PosteriorFile.load(file, model).toString());
            }
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void stanFiles() throws IOException {
        Path written =
                StanCsv.write(Fits.of(model, 4), folder.resolve("fit.csv")).get(0);
        Path file = folder.resolve("damaged.csv");
        for (Path sample : List.of(written, Path.of("src/test/resources/io/cmdstan.csv"))) {
            String original = Files.readString(sample);
            for (int trial = 0; trial < 200 * SCALE; trial++) {
                StringBuilder text = new StringBuilder(original);
                for (int edits = 1 + rng.nextInt(3); edits > 0; edits--) {
                    int at = rng.nextInt(text.length());
                    text.replace(at, at + rng.nextInt(4), TOKENS[rng.nextInt(TOKENS.length)]);
                }
                Files.writeString(file, text);
                read(() -> StanCsv.read(List.of(file)).values().toString());
                read(() -> StanCsv.read(List.of(file), model).toString());
            }
        }
        assertThat(crashes).isEmpty();
    }

    @Test
    void checkpoints() throws IOException {
        Path file = folder.resolve("run");
        List<Function<Consumer<Progress>, Sampler>> engines = new ArrayList<>();
        for (Mcmc engine : List.of(Mcmc.gibbs(), Mcmc.nuts(), Mcmc.metropolis())) {
            engines.add(engine.chains(2).warmup(20).draws(10).unchecked().checkpoint(file)::progress);
        }
        for (Abc engine : List.of(
                Abc.rejection().simulations(600),
                Abc.smc().simulations(600),
                Abc.mcmc(),
                Abc.syntheticLikelihood(10))) {
            engines.add(engine.draws(10).checkpoint(file)::progress);
        }
        for (var engine : engines) {
            long[] whole = {0};
            Files.deleteIfExists(file);
            read(() -> engine.apply(now -> whole[0] = now.done())
                    .seed(1)
                    .threads(1)
                    .sample(model));
            for (int trial = 0; trial < 5 * SCALE; trial++) {
                Files.delete(file);
                runUpTo(rng.nextLong(whole[0]), engine);
                byte[] original = Files.readAllBytes(file);
                int state = new String(original, StandardCharsets.ISO_8859_1).lastIndexOf(")\0");
                Files.write(file, sealed(damaged(original, state, original.length - 4), original.length - 4));
                runUpTo(10 * whole[0], engine);
            }
        }
        assertThat(crashes).isEmpty();
    }

    private void runUpTo(long work, Function<Consumer<Progress>, Sampler> engine) {
        Thread caller = Thread.currentThread();
        Sampler stopping = engine.apply(now -> {
            if (now.done() > work) {
                caller.interrupt();
            }
        });
        read(() -> stopping.seed(1).threads(1).sample(model).toString());
        Thread.interrupted();
    }
}
