package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.mode.Summit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One move's updates of some chains, with what they learn together and what went wrong in them. */
@FunctionalInterface
public interface Updates {
    /** For a move whose chains share nothing. */
    static Updates of(List<Point> points, Function<Point, Update> update) {
        List<Update> each = points.stream().map(update).toList();
        return () -> each;
    }

    /** The warm-ups of those that have one. */
    static List<Tuning> tunings(List<Updates> all) {
        return all.stream().map(Updates::tuning).flatMap(Optional::stream).toList();
    }

    /** Chain by chain. */
    List<? extends Update> each();

    default Optional<Tuning> tuning() {
        return Optional.empty();
    }

    /** Before warm-up, takes note of the only mode of the block's unconstrained density. */
    default void expect(Summit.Peak mode) {}

    /** Before warm-up, learns what it can from an earlier fit. That may be of any model, so it must be tested. */
    default void recall(Recollection earlier) {}

    /** How many times its planned cost an update has taken since warm-up. */
    default double effort() {
        return 1;
    }

    /** A reason to distrust the draws whatever their diagnostics say, as a clause. */
    default Optional<String> fault() {
        return Optional.empty();
    }

    /** Reopens the tuning so as to mend a fault; false if it has nothing left to try. */
    default boolean repair() {
        return false;
    }

    /**
     * Reopens the tuning for about so many sweeps, since the run will be long; false if that would teach it nothing.
     */
    default boolean retune(int sweeps) {
        return false;
    }

    /** What went wrong, as a sentence to add if the run fails. */
    default Optional<String> trouble() {
        return each().stream().map(Update::trouble).flatMap(Optional::stream).findFirst();
    }
}
