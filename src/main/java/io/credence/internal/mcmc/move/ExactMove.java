package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.ExactDraw;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Restrictions;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.sampler.StateCodec;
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
    /** Most runs never need it, so it is compiled when one first does. */
    private final Lazy<List<Move>> fallback;

    ExactMove(ExactDraw draw, Joint joint, Supplier<List<Move>> planFallback) {
        this.draw = draw;
        this.fallback = Lazy.of(planFallback);
        List<Term> guards =
                joint.touching(draw.block()).stream().filter(Term::isGuard).toList();
        this.restrictions = draw.isWhole(joint) ? null : new Restrictions(draw.block(), guards);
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
    public boolean isExact() {
        return restrictions == null;
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Attempts::new);
    }

    private final class Attempts implements Update {
        private final Point point;
        private final ExactDraw.Source exact;
        private final @Nullable BooleanSupplier allowed;
        private final JoinedArrays values;
        private final double[] before;
        private @Nullable List<Update> general;
        private boolean frozen;

        Attempts(Point point) {
            this.point = point;
            this.exact = draw.at(point);
            this.allowed = restrictions == null ? null : restrictions.at(point);
            this.values = block().at(point);
            this.before = new double[allowed == null ? 0 : values.size()];
        }

        @Override
        public void advance() {
            if (allowed == null ? exact.draw() : drawsWithin(allowed)) {
                return;
            }
            List<Update> updates = fallback();
            for (int i = 0; i < updates.size(); i++) {
                updates.get(i).advance();
            }
        }

        private List<Update> fallback() {
            if (general == null) {
                general = fallback.get().stream()
                        .<Update>map(move -> move.bind(List.of(point)).each().get(0))
                        .toList();
                if (frozen) {
                    freeze();
                }
            }
            return general;
        }

        @Override
        public void persist(StateCodec codec) {
            if (codec.persist(general != null)) {
                fallback().forEach(update -> update.persist(codec));
            }
        }

        @Override
        public void persistTuning(StateCodec codec) {
            if (codec.persist(general != null)) {
                fallback().forEach(update -> update.persistTuning(codec));
            }
        }

        @Override
        public Optional<String> trouble() {
            return exact.trouble();
        }

        private boolean drawsWithin(BooleanSupplier bounds) {
            values.readInto(before);
            for (int attempt = 0; attempt < ATTEMPTS && exact.draw(); attempt++) {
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
