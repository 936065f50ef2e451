package io.credence.internal.result.diagnostics;

import java.util.Locale;

/**
 * Why one quantity's draws cannot be trusted yet.
 *
 * @param quantity its index among the traces judged
 * @param value what was measured: an R-hat, an ESS, or a count of stuck chains or of draws in a chain
 * @param limit what that had to reach
 * @param shortfall how many times as long a sound run would have to be; infinite where length is no cure
 */
public record Flaw(int quantity, Kind kind, double value, double limit, double shortfall) {
    /** The measure that failed. */
    public enum Kind {
        NOT_FINITE,
        STUCK,
        R_HAT,
        BULK_ESS,
        TAIL_ESS,
        TOO_SHORT
    }

    /** A clause for an error message, such as "tau has an R-hat of 1.532, above the limit of 1.050". */
    public String describe(String name) {
        return name + " "
                + switch (kind) {
                    case NOT_FINITE -> "has draws that are NaN or infinite";
                    case STUCK -> String.format(Locale.ROOT, "never moved in %.0f of its chains", value);
                    case R_HAT ->
                        String.format(Locale.ROOT, "has an R-hat of %.3f, above the limit of %.3f", value, limit);
                    case BULK_ESS -> tooFew("effective draws");
                    case TAIL_ESS -> tooFew("effective draws in its tails");
                    case TOO_SHORT -> tooFew("draws in each chain");
                };
    }

    private String tooFew(String what) {
        return String.format(Locale.ROOT, "has %.0f %s, of the %.0f needed", Math.floor(value), what, limit);
    }
}
