package io.credence.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls the scripts that run other libraries and score draws. They live outside the project, in ../shared. */
final class PeerKit {
    static final Path SHARED = Path.of("..", "shared");

    private PeerKit() {}

    /** Runs a peer, as in {@code run("numba", "gauss_mean", "--seed", "2")}, and returns its figures. */
    static JsonNode run(String... args) {
        return json("peers/run", args);
    }

    /** A model's data: each field a Double, or an array of doubles of any depth. */
    static Map<String, Object> data(String model) throws IOException {
        var json = new ObjectMapper();
        Map<String, Object> data = new HashMap<>();
        for (Map.Entry<String, JsonNode> field : json.readTree(
                        Path.of(lastLine("peers/run", "data", model)).toFile())
                .properties()) {
            JsonNode value = field.getValue();
            Class<?> type = value.isArray() ? arrayType(value) : Double.class;
            data.put(field.getKey(), json.treeToValue(value, type));
        }
        return data;
    }

    private static Class<?> arrayType(JsonNode array) {
        return (array.get(0).isArray() ? arrayType(array.get(0)) : double.class).arrayType();
    }

    /** The effective draws a second, by the peers' own scorer. It throws if the draws are wrong. */
    static double score(String model, Posterior posterior, double seconds) throws IOException {
        List<double[][]> columns = posterior.names().stream()
                .map(column -> posterior.get(column).chains())
                .toList();
        String header = posterior.names().stream().map(name -> '"' + name + '"').collect(Collectors.joining(","));
        List<Path> files = new ArrayList<>();
        try {
            for (int c = 0; c < columns.get(0).length; c++) {
                int chain = c;
                Stream<String> rows = IntStream.range(0, columns.get(0)[chain].length)
                        .mapToObj(draw -> columns.stream()
                                .map(column -> Double.toString(column[chain][draw]))
                                .collect(Collectors.joining(",")));
                files.add(Files.createTempFile("chain", ".csv"));
                Files.write(
                        files.get(chain), Stream.concat(Stream.of(header), rows).toList());
            }
            String[] args = Stream.concat(
                            Stream.of(model, Double.toString(seconds)),
                            files.stream().map(Path::toString))
                    .toArray(String[]::new);
            return json("peers/score", args).get("ess_per_s").asDouble();
        } finally {
            for (Path file : files) {
                Files.delete(file);
            }
        }
    }

    /** The last line that a script prints, as JSON. */
    static JsonNode json(String script, String... args) {
        try {
            return new ObjectMapper().readTree(lastLine(script, args));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last line that a script prints. What it writes to standard error is passed on. */
    static String lastLine(String script, String... args) {
        List<String> command = new ArrayList<>(List.of(SHARED.resolve(script).toString()));
        command.addAll(List.of(args));
        try {
            Process process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            List<String> lines = process.inputReader().lines().toList();
            if (process.waitFor() != 0 || lines.isEmpty()) {
                throw new IllegalStateException(command + " ended with status " + process.exitValue() + ": " + lines);
            }
            return lines.get(lines.size() - 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + command, e);
        }
    }
}
