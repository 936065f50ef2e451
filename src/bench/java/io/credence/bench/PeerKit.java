package io.credence.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Calls the scripts that run other libraries and score draws. They live outside the project, in ../shared. */
final class PeerKit {
    static final Path SHARED = Path.of("..", "shared");

    private PeerKit() {}

    /** Runs a peer, as in {@code run("numba", "gauss_mean", "--seed", "2")}, and returns its figures. */
    static JsonNode run(String... args) {
        return json("peers/run", args);
    }

    /** A model's data: each field a Double, a double[] or a double[][]. */
    static Map<String, Object> data(String model) throws IOException {
        var json = new ObjectMapper();
        Map<String, Object> data = new HashMap<>();
        for (Map.Entry<String, JsonNode> field : json.readTree(
                        Path.of(lastLine("peers/run", "data", model)).toFile())
                .properties()) {
            JsonNode value = field.getValue();
            Class<?> type =
                    !value.isArray() ? Double.class : value.get(0).isArray() ? double[][].class : double[].class;
            data.put(field.getKey(), json.treeToValue(value, type));
        }
        return data;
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
