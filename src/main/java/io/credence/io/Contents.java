package io.credence.io;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a posterior file holds, short of the draws themselves.
 *
 * @param partial whether the run kept only some of its parameters
 */
record Contents(
        long seed,
        double essCap,
        int chains,
        int length,
        boolean partial,
        List<Entry> entries,
        History history,
        Appendix appendix,
        Sections sections) {
    /** One quantity, with each element's subscript. */
    record Entry(String name, boolean parameter, Shape shape, List<String> subscripts) {}

    static Contents of(Posterior posterior) throws IOException {
        if (posterior instanceof ServedPosterior served) {
            return served.contents();
        }
        Draws draws = Fit.of(posterior).draws();
        Map<String, Node> parameters = Declarations.of(posterior.model()).priors().stream()
                .collect(Collectors.toMap(Prior::name, Prior::node));
        List<Entry> entries = new ArrayList<>();
        for (Quantity quantity : draws.quantities()) {
            Node node = nodeOf(quantity.value());
            entries.add(new Entry(
                    quantity.name(),
                    parameters.get(quantity.name()) == node,
                    node.shape(),
                    subscripts(quantity.value())));
        }
        boolean partial = entries.stream().filter(Entry::parameter).count() < parameters.size();
        return new Contents(
                posterior.seed(),
                draws.essCap(),
                draws.chains(),
                draws.length(),
                partial,
                entries,
                Fit.of(posterior).history(),
                Appendix.of(posterior),
                Sections.of(Fit.of(posterior)));
    }

    Contents withoutAppendix() {
        return new Contents(seed, essCap, chains, length, partial, entries, history, new NoAppendix(), sections);
    }

    static List<String> subscripts(Expr value) {
        return IntStream.range(0, nodeOf(value).size())
                .mapToObj(i -> subscriptOf(value, i))
                .toList();
    }

    /** For each quantity, the traces that the file holds: one for each element, or two with its logs. */
    long[] traces() {
        BitSet withLogs = sections.withLogs();
        return IntStream.range(0, entries.size())
                .mapToLong(k ->
                        (withLogs.get(k) ? 2L : 1L) * entries.get(k).shape().size())
                .toArray();
    }

    long elements() {
        return Arrays.stream(traces()).sum();
    }

    long parameterElements() {
        return entries.stream()
                .filter(Entry::parameter)
                .mapToLong(entry -> entry.shape().size())
                .sum();
    }

    /** Where each saved element of a parameter comes in a model that fits, which may declare them in another order. */
    int[] placesOfParameters(Model model) {
        Map<String, Integer> starts = new HashMap<>();
        int start = 0;
        for (Prior prior : Declarations.of(model).priors()) {
            starts.put(prior.name(), start);
            start += prior.node().size();
        }
        return entries.stream()
                .filter(Entry::parameter)
                .flatMapToInt(entry -> IntStream.range(0, entry.shape().size())
                        .map(i -> Objects.requireNonNull(starts.get(entry.name())) + i))
                .toArray();
    }

    void write(DataOutputStream out) throws IOException {
        out.writeLong(seed);
        out.writeDouble(essCap);
        out.writeInt(chains);
        out.writeInt(length);
        out.writeBoolean(partial);
        out.writeInt(entries.size());
        for (Entry entry : entries) {
            out.writeUTF(entry.name());
            out.writeBoolean(entry.parameter());
            out.writeByte(entry.shape().rank());
            out.writeInt(entry.shape().rows());
            out.writeInt(entry.shape().columns());
            for (int i = 0; i < entry.shape().size(); i++) {
                out.writeUTF(entry.subscripts().get(i));
            }
        }
        SectionCodec.writeCounted(history.plan().getBytes(StandardCharsets.UTF_8), out);
        SectionCodec.writeCounted(history.divergent().toByteArray(), out);
        appendix.write(out);
        sections.write(out);
    }

    /** Lists grow as bytes arrive, so no count in the file can make this allocate more than the file backs. */
    static Contents read(DataInputStream in, int version) throws IOException {
        long seed = in.readLong();
        double essCap = in.readDouble();
        int chains = in.readInt();
        int length = in.readInt();
        boolean partial = in.readBoolean();
        List<Entry> entries = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            Entry entry = new Entry(
                    in.readUTF(),
                    in.readBoolean(),
                    new Shape(in.readByte(), in.readInt(), in.readInt()),
                    new ArrayList<>());
            for (int i = 0; i < entry.shape().size(); i++) {
                entry.subscripts().add(in.readUTF());
            }
            entries.add(entry);
        }
        String plan = new String(SectionCodec.readCounted(in), StandardCharsets.UTF_8);
        History history = new History(plan, BitSet.valueOf(SectionCodec.readCounted(in)));
        Appendix appendix = Appendix.read(in);
        Sections sections = version == 1 ? Sections.NONE : Sections.read(in);
        return new Contents(seed, essCap, chains, length, partial, entries, history, appendix, sections);
    }

    boolean isPossible() {
        return chains > 0
                && length > 0
                && (long) chains * length < Integer.MAX_VALUE
                && essCap > 0
                && elements() > 0
                && (!partial || appendix instanceof NoAppendix)
                && history.divergent().length() <= chains * length;
    }
}
