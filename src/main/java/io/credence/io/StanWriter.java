package io.credence.io;

import static io.credence.internal.language.expr.Nodes.hasGroups;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.file.AtomicFile;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.posterior.Fit;
import io.credence.posterior.Posterior;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/**
 * Writes a posterior in the form of CmdStan's {@code fixed_param} runs, which its tools take without a step size or a
 * metric. As there, {@code lp__} is 0.
 */
final class StanWriter {
    private static final CSVFormat FORMAT = CSVFormat.DEFAULT
            .builder()
            .setCommentMarker('#')
            .setRecordSeparator('\n')
            .get();

    private static final String SIGNATURE = "model = " + StanSettings.OWN_MODEL;

    /** rstan and cmdstanpy find the end of the draws by these lines. A posterior does not know its times. */
    private static final List<String> TRAILER = List.of(
            "",
            " Elapsed Time: 0 seconds (Warm-up)",
            "               0 seconds (Sampling)",
            "               0 seconds (Total)",
            "");

    /** {@code stated} is whether a comment must give the name, which the header alone would not. */
    private record Column(String header, String name, boolean stated, Trace trace) {}

    private final long seed;
    private final Draws draws;
    private final BitSet divergent;
    private final List<Column> columns;

    StanWriter(Posterior posterior) {
        this.seed = posterior.seed();
        this.draws = Fit.of(posterior).draws();
        this.divergent = Fit.of(posterior).history().divergent();
        this.columns = columnsOf(draws);
    }

    List<Path> write(Path file) throws IOException {
        List<Path> stale = furtherChains(file);
        for (int i = 0; i < draws.chains(); i++) {
            int chain = i;
            AtomicFile.write(fileOf(chain, file), out -> write(chain, out));
        }
        // From the last, so that a failure leaves no gap for the next call to stop at.
        for (int i = stale.size() - 1; i >= 0; i--) {
            Files.delete(stale.get(i));
        }
        return IntStream.range(0, draws.chains())
                .mapToObj(chain -> fileOf(chain, file))
                .toList();
    }

    private static Path fileOf(int chain, Path file) {
        String stem = String.valueOf(file.getFileName()).replaceFirst("\\.csv$", "");
        return file.resolveSibling(stem + "_" + (chain + 1) + ".csv");
    }

    /** The files that follow this run's in number, which a glob would take for more of its chains. */
    private List<Path> furtherChains(Path file) throws IOException {
        byte[] signature = ("# " + SIGNATURE + "\n").getBytes(StandardCharsets.UTF_8);
        List<Path> further = new ArrayList<>();
        for (int chain = draws.chains(); Files.isRegularFile(fileOf(chain, file)); chain++) {
            Path next = fileOf(chain, file);
            try (InputStream in = Files.newInputStream(next)) {
                if (!Arrays.equals(in.readNBytes(signature.length), signature)) {
                    throw new IOException(next + " would pass for a chain of this run, but another program wrote it."
                            + " Nothing was written. Move it away, or name another file.");
                }
            }
            further.add(next);
        }
        return further;
    }

    private void write(int chain, OutputStream out) throws IOException {
        CSVPrinter printer = FORMAT.print(new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
        for (String comment : comments(chain)) {
            printer.printComment(comment);
        }
        printer.print(StanNames.LOG_DENSITY);
        if (!divergent.isEmpty()) {
            printer.print(StanNames.DIVERGENT);
        }
        printer.printRecord(columns.stream().map(Column::header).toList());
        for (int draw = 0; draw < draws.length(); draw++) {
            printer.print(0);
            if (!divergent.isEmpty()) {
                printer.print(divergent.get(chain * draws.length() + draw) ? 1 : 0);
            }
            for (Column column : columns) {
                printer.print(text(column.trace().chains()[chain][draw]));
            }
            printer.println();
        }
        for (String comment : TRAILER) {
            printer.printComment(comment);
        }
        printer.flush();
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
                String header = StanNames.column(identifier, shape, offset);
                String name = quantity.elementName(offset);
                boolean stated = hasGroups(quantity.value())
                        || !StanNames.fromColumn(header).equals(name);
                columns.add(new Column(header, name, stated, quantity.traces().get(offset)));
            }
        }
        return columns;
    }

    private List<String> comments(int chain) {
        List<String> comments = new ArrayList<>(List.of(
                SIGNATURE,
                "method = sample",
                "num_samples = " + draws.length(),
                "num_warmup = 1", // cmdstanpy refuses 0.
                "save_warmup = 0",
                "thin = 1",
                "algorithm = fixed_param",
                "id = " + (chain + 1),
                "seed = " + seed));
        if (Double.isFinite(draws.essCap())) {
            comments.add(StanSettings.ESS_CAP + " = " + draws.essCap());
        }
        columns.stream()
                .filter(Column::stated)
                .forEach(column ->
                        comments.add(StanSettings.NAME_OF + column.header() + " = " + StanNames.escape(column.name())));
        return comments;
    }

    private static String text(double value) {
        return Double.isInfinite(value) ? (value > 0 ? "inf" : "-inf") : Notation.of(value);
    }
}
