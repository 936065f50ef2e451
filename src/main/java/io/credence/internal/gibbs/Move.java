package io.credence.internal.gibbs;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.step.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/** One planned part of a sweep. It belongs to one run, and makes an update for each of that run's chains. */
public interface Move {
    /** The line that tells users of a move. */
    static String describe(List<String> parameters, String method, String reason) {
        return Block.listing(parameters) + ": " + method + ", because " + reason;
    }

    /** The warm-ups of those of these moves that have one. */
    static List<Tuning> tunings(List<Move> moves) {
        return moves.stream().map(Move::tuning).flatMap(Optional::stream).toList();
    }

    /** The parameters that it moves. */
    Block block();

    /** What it does, in a few words. */
    String method();

    /** Why it was chosen. */
    String reason();

    /** Roughly the arithmetic in one update, which bounds how long a failing run goes on. */
    double cost();

    /**
     * Moves the chains to better starts, if it can find some, and says whether it has looked for all the modes. {@code
     * placeStart} puts a numbered start into a point.
     */
    default boolean relocate(List<Point> points, ObjIntConsumer<Point> placeStart) {
        return false;
    }

    /** Whether it only draws, exactly, what no other move reads. Its parameters then need no start. */
    default boolean follows() {
        return false;
    }

    /** Moves of the same block for other chains, which this one's warm-up and faults must not count. */
    default List<Move> forScouts() {
        return List.of(this);
    }

    /** A reason to distrust the draws whatever their diagnostics say, as a clause. */
    default Optional<String> fault() {
        return Optional.empty();
    }

    /** Reopens its tuning so as to mend a fault; false if it has nothing left to try. */
    default boolean repair() {
        return false;
    }

    /** What it found in the posterior that no other move could overcome, as a sentence to add if the run fails. */
    default Optional<String> obstacle() {
        return Optional.empty();
    }

    /** The update of one chain, whose point holds its starting values. Called chain after chain, on one thread. */
    Update bind(Point point);

    /** The warm-up of all the updates bound so far, if they share one. */
    default Optional<Tuning> tuning() {
        return Optional.empty();
    }

    /** What went wrong in this run's updates, as a sentence to add if the run fails. */
    default Optional<String> trouble() {
        return Optional.empty();
    }
}
