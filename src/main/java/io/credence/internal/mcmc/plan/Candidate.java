package io.credence.internal.mcmc.plan;

import io.credence.internal.mcmc.move.Move;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One way to sample a problem.
 *
 * @param method a few words on it
 * @param work roughly the arithmetic for one effective draw
 */
record Candidate(String method, double work, Supplier<Sweep> sweep) {

    /** Moves of some of a problem's unknowns, in turn with the best way to sample the rest given those. */
    static Optional<Candidate> moving(
            Problem problem, Block block, String method, double work, Supplier<List<Move>> own) {
        Block rest = problem.unknowns().without(block);
        if (block.isEmpty() || rest.isEmpty()) {
            return block.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Candidate(method, work, () -> Sweep.of(problem, own.get())));
        }
        return Rules.best(problem.restrictedTo(rest), Double.POSITIVE_INFINITY)
                .map(others -> new Candidate(method, Work.inTurn(problem, work + others.work), () -> {
                    List<Move> moves = new ArrayList<>(own.get());
                    moves.addAll(others.sweep.get().moves());
                    return Sweep.of(problem, moves);
                }));
    }

    /** The best way to sample a smaller problem, and then a draw of what was removed from it. */
    static Optional<Candidate> removing(Problem smaller, String how, List<Move> draws, double toBeat) {
        double work = draws.stream().mapToDouble(Move::cost).sum();
        List<String> names =
                draws.stream().flatMap(draw -> draw.block().names().stream()).toList();
        return Rules.best(smaller, toBeat - work)
                .map(rest -> new Candidate(
                        smaller.unknowns().isEmpty()
                                ? draws.get(0).method()
                                : rest.method + " with " + Block.listing(names) + " " + how,
                        rest.work + work,
                        () -> rest.sweep
                                .get()
                                .then(
                                        smaller.unknowns().isEmpty()
                                                ? draws
                                                : draws.stream()
                                                        .<Move>map(draw -> new Completion(draw, how))
                                                        .toList())));
    }

    /** Candidates for problems that share no term, as one. */
    static Candidate together(List<Candidate> parts) {
        return new Candidate(
                parts.stream().map(Candidate::method).distinct().collect(Collectors.joining(" and ")),
                parts.stream().mapToDouble(Candidate::work).sum(),
                () -> Sweep.together(
                        parts.stream().map(part -> part.sweep.get()).toList()));
    }
}
