package io.credence.io;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.posterior.Fit;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The draws of a posterior file: trace after trace, and each chain after chain. */
final class TraceCodec {
    private static final int BUFFERED_DRAWS = 8_192;

    private TraceCodec() {}

    static void write(Posterior posterior, OutputStream out) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFERED_DRAWS * Double.BYTES);
        for (List<Trace> traces : tracesOf(posterior)) {
            write(traces, out, buffer);
        }
    }

    /** Each quantity's traces, followed by any of its logs. */
    private static List<List<Trace>> tracesOf(Posterior posterior) {
        if (posterior instanceof ServedPosterior served) {
            return served.traces();
        }
        return Fit.of(posterior).draws().quantities().stream()
                .flatMap(quantity -> quantity.logs() == null
                        ? Stream.of(quantity.traces())
                        : Stream.of(quantity.traces(), quantity.logs().traces()))
                .toList();
    }

    private static void write(List<Trace> traces, OutputStream out, ByteBuffer buffer) throws IOException {
        for (double[] chain :
                traces.stream().flatMap(trace -> Arrays.stream(trace.chains())).toList()) {
            for (int from = 0; from < chain.length; from += BUFFERED_DRAWS) {
                int count = Math.min(BUFFERED_DRAWS, chain.length - from);
                buffer.asDoubleBuffer().put(chain, from, count);
                out.write(buffer.array(), buffer.arrayOffset(), count * Double.BYTES);
            }
        }
    }

    /** For each quantity its traces, followed by any of its logs. */
    static List<List<Trace>> read(DataInputStream in, Contents contents) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(BUFFERED_DRAWS * Double.BYTES);
        List<List<Trace>> all = new ArrayList<>();
        for (long size : contents.traces()) {
            List<Trace> traces = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                double[][] chains = new double[contents.chains()][contents.length()];
                for (double[] chain : chains) {
                    for (int from = 0; from < chain.length; from += BUFFERED_DRAWS) {
                        int count = Math.min(BUFFERED_DRAWS, chain.length - from);
                        in.readFully(buffer.array(), 0, count * Double.BYTES);
                        buffer.asDoubleBuffer().get(chain, from, count);
                    }
                }
                traces.add(Trace.of(chains, contents.essCap()));
            }
            all.add(traces);
        }
        return all;
    }
}
