package io.credence.internal.mcmc.move;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.problem.Problem;
import io.credence.internal.step.Cargo;
import io.credence.internal.step.Target;
import io.credence.internal.step.Tuning;
import io.credence.internal.step.Walker;
import io.credence.internal.step.metropolis.MetropolisWalker;
import io.credence.internal.step.metropolis.Proposer;
import io.credence.internal.step.metropolis.RandomWalkTuning;
import io.credence.internal.step.metropolis.RandomWalker;
import io.credence.internal.step.mode.Summit;
import io.credence.internal.step.slice.SliceTuning;
import io.credence.internal.step.slice.SliceWalker;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves a block by a sampler that sees only a density over a vector, and needs no gradient. */
public final class WalkerMove<W extends Walker> implements Move {
    /** What sets one such sampler apart from another. */
    interface Method<W> {
        W walker(Target target, double[] start);

        default Optional<Tuning> tuning(List<W> walkers) {
            return Optional.empty();
        }

        default void expect(W walker, Summit.Peak mode) {}
    }

    /** A slice step takes about this many evaluations. */
    private static final int SLICE_EVALUATIONS = 6;

    private final BlockDensity density;
    private final String name;
    private final String reason;
    private final Method<W> method;
    private final int evaluations;
    private final @Nullable Supplier<List<Move>> forPilots;

    /** If no other move changes its density, the walker need not take that up again on each sweep. */
    private final boolean alone;

    /** Only a marginal density marks its breakdowns. */
    private final boolean marginal;

    private WalkerMove(
            Problem problem,
            BlockDensity density,
            String name,
            String reason,
            Method<W> method,
            int evaluations,
            @Nullable Supplier<List<Move>> forPilots) {
        this.density = density;
        this.name = name;
        this.reason = reason;
        this.method = method;
        this.evaluations = evaluations;
        this.forPilots = forPilots;
        this.marginal = problem.origin() != problem;
        this.alone = problem.joint().isIsolated(density.coordinates().block());
    }

    /** Slice steps and independence proposals, for a few numbers. */
    public static Move slices(Problem problem, Block block, String reason) {
        Method<SliceWalker> method = new Method<>() {
            @Override
            public SliceWalker walker(Target target, double[] start) {
                return new SliceWalker(target, start);
            }

            @Override
            public Optional<Tuning> tuning(List<SliceWalker> walkers) {
                return Optional.of(new SliceTuning(walkers));
            }

            @Override
            public void expect(SliceWalker walker, Summit.Peak mode) {
                walker.fit(mode.position(), mode.shape());
            }
        };
        return new WalkerMove<>(
                problem,
                problem.density(block, false),
                "slice steps along learnt axes",
                reason,
                method,
                SLICE_EVALUATIONS * block.dimension(),
                null);
    }

    /** A random walk that learns its covariance. It is too slow for pilot chains, which get Gibbs steps. */
    public static Move randomWalk(Problem problem, Block block, String reason) {
        Method<RandomWalker> method = new Method<>() {
            @Override
            public RandomWalker walker(Target target, double[] start) {
                return new RandomWalker(target, start);
            }

            @Override
            public Optional<Tuning> tuning(List<RandomWalker> walkers) {
                return Optional.of(new RandomWalkTuning(walkers));
            }
        };
        return new WalkerMove<>(
                problem,
                problem.density(block, false),
                "adaptive random-walk Metropolis",
                reason,
                method,
                1,
                () -> new Conditionals(problem.joint()).of(block, false));
    }

    /** A user's proposal, on the parameters' own scale. */
    public static Move proposing(Problem problem, Block block, Proposer proposal) {
        return new WalkerMove<MetropolisWalker>(
                problem,
                BlockDensity.of(problem.joint(), Coordinates.asDeclared(block)),
                "Metropolis-Hastings",
                "you gave the proposal",
                (target, start) -> new MetropolisWalker(target, proposal, start),
                1,
                null);
    }

    @Override
    public Block block() {
        return density.coordinates().block();
    }

    @Override
    public String method() {
        return name;
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public double cost() {
        return evaluations * (density.cost() + 10.0 * block().size());
    }

    @Override
    public List<Move> forPilots() {
        return forPilots == null ? List.of(this) : forPilots.get();
    }

    @Override
    public Updates bind(List<Point> points) {
        List<Walk> walks = points.stream().map(Walk::new).toList();
        Optional<Tuning> tuning =
                method.tuning(walks.stream().map(walk -> walk.walker).toList());
        return new Updates() {
            @Override
            public List<Walk> each() {
                return walks;
            }

            @Override
            public Optional<Tuning> tuning() {
                return tuning;
            }

            @Override
            public void expect(Summit.Peak mode) {
                walks.forEach(walk -> method.expect(walk.walker, mode));
            }

            @Override
            public Optional<String> fault() {
                return Breakdowns.fault(
                        walks.stream().map(walk -> walk.breakdowns).toList(), block());
            }

            @Override
            public Optional<String> trouble() {
                long undefined = walks.stream()
                        .mapToLong(walk -> walk.target.undefined())
                        .sum();
                return undefined == 0
                        ? Optional.empty()
                        : Optional.of("The log density was NaN or infinite at " + undefined + " proposals for "
                                + block() + ". A function that is negative somewhere, or grows without bound, is not"
                                + " a density.");
            }
        };
    }

    private final class Walk implements Update {
        private final Rng rng;
        private final BlockDensity.Conditional target;
        private final W walker;
        private final Breakdowns breakdowns = new Breakdowns();

        Walk(Point point) {
            rng = point.rng();
            target = density.at(point);
            walker = method.walker(target, target.load());
        }

        @Override
        public void advance() {
            if (!alone) {
                restart();
            }
            long infinite = target.infinite();
            walker.advance(rng);
            target.store(walker.position());
            breakdowns.addSweep();
            breakdowns.add(marginal ? target.infinite() - infinite : 0);
        }

        @Override
        public void restart() {
            walker.restart(target.load());
        }

        @Override
        public void freeze() {
            breakdowns.clear();
        }

        @Override
        public void carry(Cargo cargo) {
            walker.carry(cargo);
            target.carry(cargo);
            breakdowns.carry(cargo);
        }
    }
}
