package io.credence.internal.gibbs;

import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.constraint.Bounds;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.constraint.Simplex;
import io.credence.internal.density.Block;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Range;
import io.credence.internal.step.Cargo;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Draws from a known conditional, cut to the parameters' supports and to the bounds that their children set. If a few
 * draws all fall outside, general steps take the turn. The chance of that does not depend on the block's present
 * values, so the mixture is exact.
 */
final class ExactMove implements Move {
    private static final int ATTEMPTS = 4;

    private final ExactDraw draw;
    private final @Nullable Restrictions restrictions;
    private final Supplier<List<Move>> planFallback;
    private @Nullable List<Move> fallback;

    ExactMove(ExactDraw draw, Joint joint, Supplier<List<Move>> planFallback) {
        this.draw = draw;
        this.planFallback = planFallback;
        List<Term> guards = joint.touching(draw.block().priors()).stream()
                .filter(Term::isGuard)
                .toList();
        boolean narrower = draw.block().priors().stream()
                .anyMatch(prior -> isNarrower(prior.law().constraint(), draw.range()));
        this.restrictions = narrower || !guards.isEmpty() ? new Restrictions(draw.block(), guards) : null;
    }

    private static boolean isNarrower(Constraint support, Range drawn) {
        if (support instanceof Bounds bounds) {
            return bounds.lower().range().upper() > drawn.lower()
                    || bounds.upper().range().lower() < drawn.upper();
        }
        return support != Simplex.SIMPLEX || !drawn.equals(Range.UNIT);
    }

    @Override
    public Block block() {
        return draw.block();
    }

    @Override
    public String method() {
        return draw.method() + (restrictions == null ? "" : ", within bounds");
    }

    @Override
    public String reason() {
        return draw.reason();
    }

    @Override
    public double cost() {
        return draw.cost();
    }

    @Override
    public Optional<String> trouble() {
        return draw.trouble();
    }

    /** Most runs never need the fallback, so it is compiled when one first does. */
    private synchronized List<Update> bindFallback(Point point) {
        if (fallback == null) {
            fallback = planFallback.get();
        }
        return fallback.stream().map(move -> move.bind(point)).toList();
    }

    @Override
    public Update bind(Point point) {
        return new Attempts(point);
    }

    private final class Attempts implements Update {
        private final Point point;
        private final BooleanSupplier exact;
        private final @Nullable BooleanSupplier allowed;
        private final Arrayed values;
        private final double[] before;
        private @Nullable List<Update> general;
        private boolean frozen;

        Attempts(Point point) {
            this.point = point;
            this.exact = draw.bind(point);
            this.allowed = restrictions == null ? null : restrictions.at(point);
            this.values = block().at(point);
            this.before = new double[allowed == null ? 0 : values.size()];
        }

        @Override
        public void advance() {
            if (allowed == null ? exact.getAsBoolean() : drawsWithin(allowed)) {
                return;
            }
            List<Update> updates = fallback();
            for (int i = 0; i < updates.size(); i++) {
                updates.get(i).advance();
            }
        }

        private List<Update> fallback() {
            if (general == null) {
                general = bindFallback(point);
                if (frozen) {
                    freeze();
                }
            }
            return general;
        }

        @Override
        public void carry(Cargo cargo) {
            if (cargo.carry(general != null)) {
                fallback().forEach(update -> update.carry(cargo));
            }
        }

        private boolean drawsWithin(BooleanSupplier bounds) {
            values.readInto(before);
            for (int attempt = 0; attempt < ATTEMPTS && exact.getAsBoolean(); attempt++) {
                if (bounds.getAsBoolean()) {
                    return true;
                }
                values.writeFrom(before);
            }
            return false;
        }

        @Override
        public void freeze() {
            frozen = true;
            if (general != null) {
                general.forEach(Update::freeze);
            }
        }
    }
}
