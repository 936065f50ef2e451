package io.credence.internal.numeric.file;

import static io.credence.distribution.Distributions.normal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.credence.io.PosteriorFile;
import io.credence.io.StanCsv;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.plot.Plots;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    private static final AtomicFile.Content NEW = out -> out.write("new".getBytes(UTF_8));

    @TempDir
    private Path folder;

    private Path file;

    @BeforeEach
    void writeTheOldFile() throws IOException {
        file = Files.writeString(folder.resolve("fit"), "old");
    }

    @Test
    void aFailedWriteLeavesTheOldFileAndNothingElse() {
        assertThatIOException()
                .isThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("The disk is full");
                }));
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("fit");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void permissionsAreKeptAndNeverWiderOnTheWay() throws IOException {
        for (String mode : List.of("rw-------", "rw-rw-rw-", "r--r-----")) {
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
            AtomicFile.write(file, out -> {
                try (Stream<Path> all = Files.list(folder)) {
                    Path partial =
                            all.filter(one -> !one.equals(file)).findAny().orElseThrow();
                    assertThat(modeOf(partial)).isEqualTo("rw-------");
                }
            });
            assertThat(modeOf(file)).isEqualTo(mode);
        }
        AtomicFile.write(folder.resolve("fresh"), NEW);
        assertThat(modeOf(folder.resolve("fresh"))).isEqualTo(modeOf(Files.createFile(folder.resolve("plain"))));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theOwnerAndGroupAreKept() throws IOException {
        assumeTrue(Files.getAttribute(file, "unix:uid").equals(0), "Only root can give a file away.");
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 4321);
        AtomicFile.write(file, NEW);
        assertThat(Files.readAttributes(file, "unix:uid,gid")).isEqualTo(Map.of("uid", 1234, "gid", 4321));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksAreWrittenThrough() throws IOException {
        Path links = Files.createDirectory(folder.resolve("links"));
        Path near = Files.createSymbolicLink(links.resolve("near"), Path.of("../fit"));
        Path far = Files.createSymbolicLink(links.resolve("far"), near);
        Path dangling = Files.createSymbolicLink(links.resolve("dangling"), Path.of("../later"));
        AtomicFile.write(far, NEW);
        AtomicFile.write(dangling, NEW);
        assertThat(List.of(near, far, dangling)).allMatch(Files::isSymbolicLink);
        assertThat(file).hasContent("new");
        assertThat(folder.resolve("later")).hasContent("new");

        Path circle = Files.createSymbolicLink(links.resolve("circle"), Path.of("circle"));
        assertThatIOException().isThrownBy(() -> AtomicFile.write(circle, NEW)).withMessageContaining("in a circle");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPipeIsWrittenToAndNotReplaced() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        FutureTask<String> heard = new FutureTask<>(() -> Files.readString(pipe));
        Thread reader = new Thread(heard);
        reader.setDaemon(true);
        reader.start();
        AtomicFile.write(pipe, NEW);
        assertThat(heard.get(1, TimeUnit.MINUTES)).isEqualTo("new");
        assertThat(Files.isRegularFile(pipe)).isFalse();
    }

    @Test
    void aMoveThatFailsForAMomentIsTriedAgainEvenAfterCancelling() throws IOException {
        AtomicInteger tries = new AtomicInteger();
        Thread.currentThread().interrupt();
        AtomicFile.write(file, NEW, (from, to) -> {
            if (tries.incrementAndGet() <= 3) {
                throw new AccessDeniedException(to.toString());
            }
            Files.move(from, to, StandardCopyOption.REPLACE_EXISTING);
        });
        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasContent("new");
    }

    @Test
    void everyKindOfFileIsWrittenAndReplacedInsideAZip() throws IOException {
        var m = Model.builder();
        m.prior("mu", normal(0, 1));
        Model model = m.build();
        Path zip = folder.resolve("fits.zip");
        Mcmc engine = Mcmc.auto().seed(1);
        Posterior fit = engine.sample(model);
        for (int turn = 0; turn < 2; turn++) {
            try (FileSystem inside = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
                engine.checkpoint(inside.getPath("run")).sample(model);
                PosteriorFile.save(fit, inside.getPath("fit"));
                Plots.trace(fit.get("mu")).save(inside.getPath("pictures/mu.svg"));
                assertThat(StanCsv.read(StanCsv.write(fit, inside.getPath("fit.csv")))
                                .get("mu")
                                .draws())
                        .isEqualTo(fit.get("mu").draws());
            }
        }
        try (FileSystem inside = FileSystems.newFileSystem(zip);
                Stream<Path> entries = Files.walk(inside.getPath("/"))) {
            assertThat(PosteriorFile.load(inside.getPath("fit"), model)
                            .get("mu")
                            .draws())
                    .isEqualTo(fit.get("mu").draws());
            assertThat(entries.map(Path::toString))
                    .contains("/run", "/pictures/mu.svg")
                    .noneMatch(name -> name.endsWith(".partial"));
        }
    }

    private static String modeOf(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
