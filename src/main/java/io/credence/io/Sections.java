package io.credence.io;

import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.DensityFingerprint;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.Provenance;
import io.credence.model.Model;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The named parts that end a table of contents. A reader skips those that it does not know, so a new one needs no new
 * version of the format.
 */
record Sections(Map<String, byte[]> byName, Optional<RecipeSection> recipe) {
    static final Sections NONE = new Sections(Map.of(), Optional.empty());

    private static final String PRIOR = "prior";
    private static final String LOGS = "logs";
    private static final String DENSITY = "density";
    private static final String RECIPE = "recipe";
    private static final int DENSITY_BYTES = 2 * DensityFingerprint.DRAWS * Double.BYTES;

    static Sections of(Fit fit) throws IOException {
        Map<String, byte[]> sections = new LinkedHashMap<>();
        if (fit.provenance() == Provenance.Sampled.PRIOR) {
            sections.put(PRIOR, new byte[0]);
        }
        fit.provenance().fingerprintFor(fit).ifPresent(fingerprint -> {
            ByteBuffer bytes = ByteBuffer.allocate(DENSITY_BYTES);
            fingerprint.ofPriors().forEach(bytes::putDouble);
            fingerprint.ofData().forEach(bytes::putDouble);
            sections.put(DENSITY, bytes.array());
        });
        List<Draws.Quantity> quantities = fit.draws().quantities();
        BitSet withLogs = new BitSet();
        IntStream.range(0, quantities.size())
                .forEach(k -> withLogs.set(k, quantities.get(k).logs() != null));
        if (!withLogs.isEmpty()) {
            sections.put(LOGS, withLogs.toByteArray());
        }
        Optional<RecipeSection> recipe = RecipeSection.of(fit);
        if (recipe.isPresent()) {
            sections.put(RECIPE, recipe.get().bytes());
        }
        return new Sections(sections, recipe);
    }

    /** The quantities whose draws are followed by their logs. */
    BitSet withLogs() {
        return BitSet.valueOf(byName.getOrDefault(LOGS, new byte[0]));
    }

    static Sections read(DataInputStream in) throws IOException {
        Map<String, byte[]> sections = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            sections.put(in.readUTF(), SectionCodec.readCounted(in));
        }
        byte[] density = sections.get(DENSITY);
        if (density != null && density.length != DENSITY_BYTES) {
            throw new IOException("a fingerprint of the wrong size");
        }
        byte[] recipe = sections.get(RECIPE);
        return new Sections(sections, recipe == null ? Optional.empty() : Optional.of(RecipeSection.read(recipe)));
    }

    void write(DataOutputStream out) throws IOException {
        out.writeInt(byName.size());
        for (Map.Entry<String, byte[]> section : byName.entrySet()) {
            out.writeUTF(section.getKey());
            SectionCodec.writeCounted(section.getValue(), out);
        }
    }

    Provenance.Sampled source() {
        return byName.containsKey(PRIOR) ? Provenance.Sampled.PRIOR : Provenance.Sampled.POSTERIOR;
    }

    /** What the sections say of the file's draws, once those are loaded against a model. */
    Provenance provenance(Model model, Draws draws) {
        byte[] density = byName.get(DENSITY);
        if (density == null) {
            return byName.containsKey(PRIOR) ? Provenance.Sampled.PRIOR : new Provenance.Unknown(model, draws);
        }
        ByteBuffer bytes = ByteBuffer.wrap(density);
        return new Provenance.Fingerprinted(model, draws, new DensityFingerprint(doubles(bytes), doubles(bytes)));
    }

    private static List<Double> doubles(ByteBuffer bytes) {
        return IntStream.range(0, DensityFingerprint.DRAWS)
                .mapToObj(k -> bytes.getDouble())
                .toList();
    }
}
