package io.credence.internal.run;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** A digest of all that can be seen of a model: its statements and its numbers, but not the code of its lambdas. */
public final class Fingerprint {
    private Fingerprint() {}

    public static String of(Model model, double... more) {
        MessageDigest digest = sha256();
        String distance =
                Declarations.of(model).distance().orElse(null) instanceof Enum<?> builtIn ? builtIn.name() : "";
        digest.update(distance.getBytes(StandardCharsets.UTF_8));
        for (List<Declaration> some : Declarations.of(model).inBatches()) {
            some.forEach(statement -> digest.update((statement + "\n").getBytes(StandardCharsets.UTF_8)));
            Graphs.order(some.stream().flatMap(Fingerprint::nodes).toList())
                    .forEach(node -> add(digest, numbers(node)));
        }
        add(digest, more);
        return HexFormat.of().formatHex(digest.digest());
    }

    private static Stream<Node> nodes(Declaration statement) {
        if (statement instanceof Stochastic stochastic) {
            return Stream.concat(Stream.of(nodeOf(stochastic.value())), Stream.ofNullable(stochastic.logDensity()));
        }
        if (statement instanceof Simulated simulated) {
            return Stream.of(nodeOf(simulated.observed()));
        }
        if (statement instanceof Tracked tracked) {
            return Stream.of(nodeOf(tracked.value()));
        }
        return statement instanceof Factor factor ? Stream.of(nodeOf(factor.logWeight())) : Stream.empty();
    }

    private static double[] numbers(Node node) {
        if (node.op() instanceof Gather gather) {
            return Arrays.stream(gather.indices().array()).asDoubleStream().toArray();
        }
        return node.isConstant() ? node.values() : new double[] {node.size()};
    }

    private static void add(MessageDigest digest, double[] values) {
        ByteBuffer word = ByteBuffer.allocate(Double.BYTES);
        for (double value : values) {
            digest.update(word.putLong(0, Double.doubleToLongBits(value)).array());
        }
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256.", e);
        }
    }
}
