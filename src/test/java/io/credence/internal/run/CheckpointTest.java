package io.credence.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.internal.numeric.file.AtomicFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointTest {
    private sealed interface Pet {}

    private record Dog(int age) implements Pet {}

    private record Cat(String name, boolean asleep) implements Pet {}

    private record Home(List<Pet> pets, @Nullable Dog guard, double[] sizes) {}

    private static final Layout<Home> HOME = new Layout<>(Home.class);
    private static final Home STATE = new Home(List.of(new Dog(3), new Cat("é", true)), null, new double[] {-2});
    private static final Checkpoint.Identity RUN = new Checkpoint.Identity("settings", "model", 7, true);

    private Path file;
    private byte[] sound;

    @BeforeEach
    void save(@TempDir Path folder) throws IOException {
        file = folder.resolve("run");
        Checkpoint.open(file, HOME, RUN).changed(() -> STATE);
        sound = Files.readAllBytes(file);
    }

    @Test
    void valuesAreLaidOutAsTheManualSays() {
        assertThat(HOME).hasToString("""
                Home(Pet[] pets, Dog? guard, double[] sizes)
                Pet = Cat | Dog
                Cat(String name, boolean asleep)
                Dog(int age)""");
        assertThat(HexFormat.of().formatHex(HOME.encode(STATE)))
                .isEqualTo("00000002" + "01" + "0000000000000003" + "00" + "00000002c3a9" + "01" + "00"
                        + "00000001c000000000000000");
        assertThat(Checkpoint.open(file, HOME, RUN).takeSaved().orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(STATE);
    }

    @Test
    void everyFlippedByteAndEveryTruncationIsRefusedAndLeftAlone() throws IOException {
        for (int i = 0; i < sound.length; i++) {
            byte[] flipped = sound.clone();
            flipped[i] ^= (byte) (1 << i % 8);
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(sound, i))) {
                Files.write(file, damaged);
                assertThatThrownBy(() -> Checkpoint.open(file, HOME, RUN))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining("left as it is");
                assertThat(file).hasBinaryContent(damaged);
            }
        }
    }

    @Test
    void aSoundChecksumExcusesNeitherALaterVersionNorAnImpossibleLength() throws IOException {
        overwrite(8, 2);
        assertThatThrownBy(() -> Checkpoint.open(file, HOME, RUN)).hasMessageContaining("format version 2");
        overwrite(sound.length - 16, Integer.MAX_VALUE);
        assertThatThrownBy(() -> Checkpoint.open(file, HOME, RUN)).hasMessageContaining("cannot be read");
    }

    private void overwrite(int offset, int value) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(sound.clone()).putInt(offset, value);
        CRC32 checksum = new CRC32();
        checksum.update(bytes.array(), 0, sound.length - 4);
        Files.write(
                file, bytes.putInt(sound.length - 4, (int) checksum.getValue()).array());
    }

    @Test
    void stateOfAnotherLayoutIsRefused() {
        assertThatThrownBy(() -> Checkpoint.open(file, new Layout<>(Dog.class), RUN))
                .hasMessageContaining("another release");
    }

    @Test
    void whatAKilledWriterLeftIsRemovedByTheNextSave() throws IOException {
        List<Path> partial = new ArrayList<>();
        AtomicFile.write(file, out -> {
            try (Stream<Path> files = Files.list(file.getParent())) {
                files.filter(other -> !other.equals(file)).forEach(partial::add);
            }
            out.write(sound);
        });
        Files.writeString(partial.get(0), "half");
        Checkpoint.open(file, HOME, RUN).changed(() -> STATE);
        assertThat(partial.get(0)).doesNotExist();
    }
}
