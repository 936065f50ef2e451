package io.credence.internal.plan;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Joint;
import io.credence.internal.gibbs.Conditionals;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.step.Cargo;
import io.credence.internal.step.Target;
import io.credence.internal.step.Tuning;
import io.credence.internal.step.Walker;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Moves a block by a sampler that sees only a density over a vector, such as Metropolis–Hastings or NUTS. */
class WalkerMove<W extends Walker> implements Move {
    private final Joint joint;
    private final BlockDensity density;
    private final List<W> walkers = new ArrayList<>();
    private final List<BlockDensity.Conditional> targets = new ArrayList<>();
    /** If no other move changes its density, the walker need not take that up again on each sweep. */
    private final boolean alone;

    private final String method;
    private final String reason;
    private final BiFunction<Target, double[], W> newWalker;
    private final Function<List<W>, Optional<Tuning>> newTuning;

    WalkerMove(
            Joint joint,
            BlockDensity density,
            String method,
            String reason,
            BiFunction<Target, double[], W> newWalker,
            Function<List<W>, Optional<Tuning>> newTuning) {
        this.joint = joint;
        this.density = density;
        this.alone = joint.isIsolated(density.coordinates().block());
        this.method = method;
        this.reason = reason;
        this.newWalker = newWalker;
        this.newTuning = newTuning;
    }

    @Override
    public Block block() {
        return density.coordinates().block();
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public double cost() {
        return density.cost() + 10.0 * block().size();
    }

    /** A random walk is too slow to scout. */
    @Override
    public List<Move> forScouts() {
        return new Conditionals(joint).of(block().priors(), false);
    }

    /** The same move, with no chains yet. */
    Move copy() {
        return new WalkerMove<>(joint, density, method, reason, newWalker, newTuning);
    }

    @Override
    public Update bind(Point point) {
        BlockDensity.Conditional target = density.at(point);
        W walker = newWalker.apply(target, target.load());
        targets.add(target);
        walkers.add(walker);
        return new Update() {
            @Override
            public void advance() {
                if (!alone) {
                    restart();
                }
                walker.advance(point.rng());
                target.store(walker.position());
            }

            @Override
            public void carry(Cargo cargo) {
                walker.carry(cargo);
                target.carry(cargo);
            }

            @Override
            public void restart() {
                walker.restart(target.load());
            }
        };
    }

    @Override
    public Optional<Tuning> tuning() {
        return newTuning.apply(walkers);
    }

    @Override
    public Optional<String> trouble() {
        long undefined =
                targets.stream().mapToLong(BlockDensity.Conditional::undefined).sum();
        return undefined == 0
                ? Optional.empty()
                : Optional.of("The log density was NaN or infinite at " + undefined + " proposals for " + block()
                        + ". A function that is negative somewhere, or grows without bound, is not a density.");
    }
}
