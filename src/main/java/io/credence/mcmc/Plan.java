package io.credence.mcmc;

import io.credence.internal.gibbs.Move;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a run would do in each sweep, and why.
 *
 * @param parts the updates, in the order in which they run
 */
public record Plan(List<Part> parts) {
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

    /** Copies the list. */
    public Plan {
        parts = List.copyOf(parts);
    }

    /** One line for each update. */
    @Override
    public String toString() {
        return parts.stream().map(Part::toString).collect(Collectors.joining("\n"));
    }
}
