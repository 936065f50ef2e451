package io.credence.io;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.History;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The chains in the Stan CSV files of one run, by column.
 *
 * @param stated the names that the files spell out, where the others come from Stan's numbering
 */
record StanRun(Map<String, Trace> traces, Set<String> stated, long seed) {
    static StanRun read(List<Path> files) throws IOException {
        if (files.isEmpty() || Set.copyOf(files).size() < files.size()) {
            throw new IllegalArgumentException("files is " + files + ". Name the file of each chain once.");
        }
        StanTable first = StanTable.read(files.get(0), 0);
        List<String> names = first.names();
        int length = first.chains().get(0).size();
        List<List<double[]>> chains = new ArrayList<>();
        for (Path file : files) {
            StanTable table =
                    chains.isEmpty() ? first : StanTable.read(file, (double) chains.size() * length * names.size());
            List<List<double[]>> added = table.chains();
            if (!table.names().equals(names) || added.stream().anyMatch(chain -> chain.size() != length)) {
                throw new IOException("Every chain must have the same columns and " + length
                        + " draws, like the first in " + files.get(0) + ", but one in " + file
                        + " does not. Use the files of one finished run.");
            }
            chains.addAll(added);
        }
        Map<String, Trace> traces = new LinkedHashMap<>();
        for (String name : names) {
            int column = traces.size();
            double[][] draws = chains.stream()
                    .map(chain -> chain.stream().mapToDouble(row -> row[column]).toArray())
                    .toArray(double[][]::new);
            traces.put(name, Trace.of(draws, first.settings().essCap()));
        }
        return new StanRun(traces, first.statedNames(), first.settings().seed());
    }

    History history() {
        double[] draws = traces.entrySet().stream()
                .filter(column -> column.getKey().equalsIgnoreCase(StanNames.DIVERGENT))
                .findFirst()
                .map(column -> column.getValue().draws())
                .orElse(new double[0]);
        BitSet divergent = new BitSet();
        for (int draw = 0; draw < draws.length; draw++) {
            divergent.set(draw, draws[draw] > 0);
        }
        return new History("", divergent);
    }
}
