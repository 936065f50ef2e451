package io.credence.abc;

import io.credence.internal.abc.learning.Amortised;
import io.credence.internal.numeric.file.AtomicFile;
import io.credence.internal.run.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * What an estimator's file holds: a magic word that ends in the format's version, these fields, and a checksum.
 *
 * @param model the fingerprint of the model that was trained
 */
record EstimatorFile(String model, long seed, int draws, boolean checked, Amortised trained) {
    private static final byte[] MAGIC = "CREDEST2".getBytes(StandardCharsets.US_ASCII);
    static final Layout<EstimatorFile> LAYOUT = new Layout<>(EstimatorFile.class);

    void write(Path file) throws IOException {
        byte[] body = LAYOUT.encode(this);
        AtomicFile.write(file, out -> {
            out.write(MAGIC);
            out.write(ByteBuffer.allocate(Long.BYTES).putLong(checksum(body)).array());
            out.write(body);
        });
    }

    static EstimatorFile read(Path file) throws IOException {
        try (var in = Files.newInputStream(file)) {
            if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw new IOException(
                        file + " is not an estimator that this release can read. Estimator.save writes them.");
            }
            byte[] sum = in.readNBytes(Long.BYTES);
            byte[] body = in.readAllBytes();
            if (body.length == 0 || ByteBuffer.wrap(sum).getLong() != checksum(body)) {
                throw new IOException(file + " is damaged: its checksum does not match. Save the estimator again.");
            }
            return LAYOUT.decode(body);
        }
    }

    private static long checksum(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        return checksum.getValue();
    }
}
