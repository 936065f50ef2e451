package io.credence.io;

import static io.credence.internal.expr.Nodes.nodeOf;
import static io.credence.internal.expr.Nodes.subscriptOf;

import io.credence.internal.diagnostics.Trace;
import io.credence.internal.draws.Draws;
import io.credence.internal.draws.Draws.Quantity;
import io.credence.internal.draws.History;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Shape;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.internal.posterior.Fit;
import io.credence.internal.posterior.Marginals;
import io.credence.internal.run.AtomicFile;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Draws as CmdStan writes them, for {@code stansummary} and R. Stan counts from 1, so {@code L[1,0]} here is {@code
 * L.2.1} there. Names that Stan's tools cannot take get a plain stand-in, and a comment keeps the real one.
 */
public final class StanCsv {
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setCommentMarker('#')
            .setRecordSeparator('\n')
            .get();

    private record Column(String header, String name, Trace trace) {}

    private record Loaded(Map<String, Trace> traces, long seed) {}

    private StanCsv() {}

    /** Writes a file for each chain, and returns them: for {@code fit.csv}, {@code fit_1.csv} and so on. */
    public static List<Path> write(Posterior posterior, Path file) throws IOException {
        Draws draws = Fit.of(posterior).draws();
        List<Column> columns = columnsOf(draws);
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\.csv$", "");
        List<Path> files = new ArrayList<>();
        for (int i = 0; i < draws.chains(); i++) {
            int chain = i;
            files.add(file.resolveSibling(stem + "_" + (chain + 1) + ".csv"));
            AtomicFile.write(files.get(chain), out -> {
                CSVPrinter printer =
                        FORMAT.print(new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
                for (String comment : comments(posterior, columns, chain)) {
                    printer.printComment(comment);
                }
                printer.printRecord(columns.stream().map(Column::header).toList());
                for (int draw = 0; draw < draws.length(); draw++) {
                    for (Column column : columns) {
                        printer.print(text(column.trace().chains()[chain][draw]));
                    }
                    printer.println();
                }
                printer.flush();
            });
        }
        return List.copyOf(files);
    }

    /**
     * Reads every column, the sampler's own too, with indices from 0. The files are CmdStan's, one for each chain, or
     * a {@code draws_df} that R wrote with {@code write.csv}. Saved warmup is dropped.
     */
    public static Map<String, Marginal> read(List<Path> files) throws IOException {
        Map<String, Marginal> marginals = new LinkedHashMap<>();
        load(files).traces().forEach((name, trace) -> marginals.put(name, Marginals.of(name, trace)));
        return Collections.unmodifiableMap(marginals);
    }

    /**
     * Reads the columns of this model's parameters as a posterior of it, and computes its tracked quantities. Where the
     * files number a group that the model names, the groups are taken to be in the model's order.
     */
    public static Posterior read(List<Path> files, Model model) throws IOException {
        Loaded loaded = load(files);
        Map<String, Trace> left = new LinkedHashMap<>(loaded.traces());
        Restored restored = new Restored(model);
        for (Prior prior : Declarations.of(model).priors()) {
            List<Trace> traces = new ArrayList<>();
            for (int i = 0; i < prior.node().size(); i++) {
                traces.add(take(left, prior, i, files));
            }
            restored.addDeclared(prior.name(), traces);
        }
        Set<String> parameters =
                Declarations.of(model).priors().stream().map(Prior::name).collect(Collectors.toSet());
        for (String name : left.keySet()) {
            if (name.contains("[") && parameters.contains(name.substring(0, name.indexOf('[')))) {
                throw new IllegalArgumentException(files.get(0) + " has " + name + ", counting from 0, but the model"
                        + " does not. Give the parameter the same size in both.");
            }
        }
        return restored.posterior(loaded.seed(), false, History.UNKNOWN);
    }

    private static Trace take(Map<String, Trace> traces, Prior prior, int offset, List<Path> files) {
        String name = prior.name() + subscriptOf(prior.value(), offset);
        String numbered = prior.name() + prior.node().shape().subscript(offset);
        // Labels that are themselves numbers, as those of missing rows are, must never be taken for positions.
        Trace trace = traces.remove(traces.containsKey(name) || name.matches("(?s).*\\[[\\d,]+]") ? name : numbered);
        if (trace == null) {
            throw new IllegalArgumentException(files.get(0) + " has no column for " + name
                    + ", counting from 0. Give the parameter the same name and size in both, or read without a model.");
        }
        return trace;
    }

    private static Loaded load(List<Path> files) throws IOException {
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
            if (!table.names().equals(names) || table.chains().stream().anyMatch(chain -> chain.size() != length)) {
                throw new IOException("Every chain must have the same columns and " + length
                        + " draws, like the first in " + files.get(0) + ", but one in " + file
                        + " does not. Use the files of one finished run.");
            }
            chains.addAll(table.chains());
        }
        Map<String, Trace> traces = new LinkedHashMap<>();
        for (String name : names) {
            int column = traces.size();
            double[][] draws = chains.stream()
                    .map(chain -> chain.stream().mapToDouble(row -> row[column]).toArray())
                    .toArray(double[][]::new);
            traces.put(name, Trace.of(draws, first.settings().essCap()));
        }
        return new Loaded(traces, first.settings().seed());
    }

    /** Matrices go column by column, as Stan's tools expect. */
    private static List<Column> columnsOf(Draws draws) {
        Set<String> taken = new HashSet<>();
        List<Column> columns = new ArrayList<>();
        for (Quantity quantity : draws.quantities()) {
            String identifier = StanNames.identifier(quantity.name(), taken);
            Shape shape = nodeOf(quantity.value()).shape();
            for (int i = 0; i < shape.size(); i++) {
                int offset = i % shape.rows() * shape.columns() + i / shape.rows();
                columns.add(new Column(
                        StanNames.column(identifier, shape, offset),
                        quantity.elementName(offset),
                        quantity.traces().get(offset)));
            }
        }
        return columns;
    }

    private static List<String> comments(Posterior posterior, List<Column> columns, int chain) {
        Draws draws = Fit.of(posterior).draws();
        List<String> comments = new ArrayList<>(List.of(
                "model = credence",
                "method = sample",
                "num_samples = " + draws.length(),
                "num_warmup = 0",
                "save_warmup = 0",
                "thin = 1",
                "id = " + (chain + 1),
                "seed = " + posterior.seed()));
        if (Double.isFinite(draws.essCap())) {
            comments.add(StanSettings.ESS_CAP + " = " + draws.essCap());
        }
        columns.stream()
                .filter(column -> !StanNames.fromColumn(column.header()).equals(column.name()))
                .forEach(column ->
                        comments.add(StanSettings.NAME_OF + column.header() + " = " + StanNames.escape(column.name())));
        return comments;
    }

    private static String text(double value) {
        return Double.isInfinite(value) ? (value > 0 ? "inf" : "-inf") : Notation.of(value);
    }
}
