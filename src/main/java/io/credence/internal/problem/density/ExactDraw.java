package io.credence.internal.problem.density;

import io.credence.internal.graph.Range;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.graph.constraint.LogSimplex;
import io.credence.internal.graph.constraint.Simplex;
import io.credence.internal.problem.fold.Term;
import java.util.List;
import java.util.Optional;

/** A conditional that is a known distribution, apart perhaps from bounds. */
public interface ExactDraw {
    /** One point's draws. */
    @FunctionalInterface
    interface Source {
        /**
         * Overwrites the block with a fresh draw, or returns false where the distribution is not proper. Neither the
         * draw nor the failure depends on the block's own present values.
         */
        boolean draw();

        /** Why some draws failed, as a sentence. */
        default Optional<String> trouble() {
            return Optional.empty();
        }
    }

    Block block();

    String method();

    String reason();

    double cost();

    /** What a draw can be, before any bounds. */
    Range range();

    Source at(Point point);

    /** Terms that stand for the block's own once it is integrated out, with no regard to bounds. */
    List<Term> marginal();

    /** True unless the block's supports or some guard cut the distribution. */
    default boolean isWhole(Joint joint) {
        return joint.touching(block()).stream().noneMatch(Term::isGuard)
                && block().parameters().stream().allMatch(parameter -> covers(parameter.support(), range()));
    }

    private static boolean covers(Constraint support, Range drawn) {
        if (support instanceof Bounds bounds) {
            return bounds.lower().range().upper() <= drawn.lower()
                    && bounds.upper().range().lower() >= drawn.upper();
        }
        return (support == Simplex.SIMPLEX || support == LogSimplex.LOG_SIMPLEX) && drawn.equals(support.range());
    }
}
