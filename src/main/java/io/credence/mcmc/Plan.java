package io.credence.mcmc;

import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.density.Block;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What a run would do in each sweep, and why.
 *
 * @param parts the updates, in the order in which they run
 * @param alternatives what {@link Mcmc#auto()} passed over, and falls back on in this order
 */
public record Plan(List<Part> parts, List<Alternative> alternatives) {
    /**
     * A method that lost.
     *
     * @param parameters the names of the parameters that it would sample
     * @param method what it would do
     * @param relativeWork its estimated work for an effective draw, as a multiple of the plan's
     */
    public record Alternative(List<String> parameters, String method, double relativeWork) {
        @Override
        public String toString() {
            return String.format(
                    Locale.ROOT,
                    "%s: not %s, which would take about %,.1f times the work",
                    Block.listing(parameters),
                    method,
                    relativeWork);
        }
    }
    /**
     * One update.
     *
     * @param parameters the names of the parameters that it moves
     * @param method what it does
     * @param reason why it was chosen
     */
    public record Part(List<String> parameters, String method, String reason) {
        @Override
        public String toString() {
            return Move.describe(parameters, method, reason);
        }
    }

    /** Copies the lists. */
    public Plan {
        parts = List.copyOf(parts);
        alternatives = List.copyOf(alternatives);
    }

    /** One line for each update. */
    @Override
    public String toString() {
        return parts.stream().map(Part::toString).collect(Collectors.joining("\n"));
    }
}
