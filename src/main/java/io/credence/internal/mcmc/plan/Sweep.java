package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a chain does in one step.
 *
 * @param completions exact draws of what the sections never read, which are needed only where a draw is stored
 */
public record Sweep(List<Section> sections, List<Move> completions) {
    /** Moves that together sample a problem that shares no term with any other section's. */
    public record Section(Problem problem, List<Move> moves) {}

    static Sweep of(Problem problem, List<Move> moves) {
        return new Sweep(List.of(new Section(problem, moves)), List.of());
    }

    static Sweep together(List<Sweep> parts) {
        return new Sweep(
                parts.stream().flatMap(part -> part.sections.stream()).toList(),
                parts.stream().flatMap(part -> part.completions.stream()).toList());
    }

    Sweep then(List<Move> draws) {
        return together(List.of(this, new Sweep(List.of(), draws)));
    }

    /** The same, with further moves at the end of each section. */
    Sweep with(Function<Problem, Stream<Move>> further) {
        return new Sweep(
                sections.stream()
                        .map(section -> new Section(
                                section.problem,
                                Stream.concat(section.moves.stream(), further.apply(section.problem))
                                        .toList()))
                        .toList(),
                completions);
    }

    /** Every move, in order. */
    public List<Move> moves() {
        return Stream.concat(sections.stream().flatMap(section -> section.moves.stream()), completions.stream())
                .toList();
    }

    /** One line for each move. */
    @Override
    public String toString() {
        return moves().stream()
                .map(move -> Move.describe(move.block().names(), move.method(), move.reason()))
                .collect(Collectors.joining("\n"));
    }
}
