package io.credence.io;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code key = value} comments above the header of a Stan CSV file. */
final class StanSettings {
    static final String OWN_MODEL = "credence";
    static final String ESS_CAP = "credence_ess_cap";
    static final String NAME_OF = "credence_name_of_";

    private final Map<String, String> values = new HashMap<>();
    private final double essCap;
    private final long seed;

    StanSettings(@Nullable String comments) {
        for (String line :
                comments == null ? List.<String>of() : comments.lines().toList()) {
            int sign = line.indexOf('=');
            if (sign > 0) {
                // A spreadsheet pads comment lines with commas.
                String value = line.substring(sign + 1).strip().split("[ ,]", 2)[0];
                values.putIfAbsent(line.substring(0, sign).strip(), value);
            }
        }
        this.essCap = values.containsKey(ESS_CAP) ? Double.parseDouble(values.get(ESS_CAP)) : Double.POSITIVE_INFINITY;
        if (!(essCap > 0)) {
            throw new IllegalArgumentException(ESS_CAP + " is " + essCap + ", but must be positive");
        }
        this.seed = whole("seed", 0);
        String method = values.getOrDefault("method", values.containsKey("output_samples") ? "variational" : "sample");
        if (method.equals("optimize") || method.equals("variational")) {
            throw new IllegalArgumentException(
                    "it comes from method=" + method + ", whose rows are not all draws. Use method=sample");
        }
    }

    /** The rows of warmup that stand before the draws. */
    long warmupRows() {
        boolean saved = List.of("1", "true").contains(values.getOrDefault("save_warmup", "0"))
                && !"fixed_param".equals(values.get("algorithm"));
        return saved ? thinned(whole("num_warmup", whole("warmup", 0))) : 0;
    }

    /** The draws that a finished run has written; 0 if the file does not say. */
    long promisedRows() {
        return thinned(isFromRstan() ? whole("iter", 0) - whole("warmup", 0) : whole("num_samples", 0));
    }

    /** The comment that makes that promise. */
    String promise() {
        return isFromRstan() ? "iter" : "num_samples";
    }

    private boolean isFromRstan() {
        return values.containsKey("iter") && values.containsKey("warmup");
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    /** Whether this library wrote the file. */
    boolean isOwn() {
        return OWN_MODEL.equals(values.get("model"));
    }

    long seed() {
        return seed;
    }

    double essCap() {
        return essCap;
    }

    String nameOf(String column) {
        String original = values.get(NAME_OF + column);
        return original == null ? StanNames.fromColumn(column) : StanNames.unescape(original);
    }

    /** Whether a column's name is spelled out, here or in the header, and not worked out from Stan's numbering. */
    boolean statesNameOf(String column) {
        return values.containsKey(NAME_OF + column) || nameOf(column).equals(column);
    }

    private long thinned(long iterations) {
        return -Math.floorDiv(-iterations, Math.max(1, whole("thin", 1)));
    }

    private long whole(String key, long otherwise) {
        try {
            return values.containsKey(key) ? Long.parseLong(values.get(key)) : otherwise;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("the comment on " + key + " does not give a whole number", e);
        }
    }
}
