package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.sampler.MarkovKernel;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.metropolis.MetropolisKernel;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.internal.sampler.metropolis.RandomWalkKernel;
import io.credence.internal.sampler.metropolis.RandomWalkTuning;
import io.credence.internal.sampler.mode.Summit;
import io.credence.internal.sampler.slice.SliceKernel;
import io.credence.internal.sampler.slice.SliceTuning;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves a block by a sampler that sees only a density over a vector, and needs no gradient. */
public final class KernelMove<W extends MarkovKernel> implements Move {
    /** What sets one such sampler apart from another. */
    interface Method<W> {
        W kernel(Target target, double[] start);

        default Optional<Tuning> tuning(List<W> kernels) {
            return Optional.empty();
        }

        default void expect(W kernel, Summit.Peak mode) {}

        /** In each sweep, as it has been tuned. */
        default double evaluations(W kernel) {
            return 1;
        }
    }

    private final BlockDensity density;
    private final String name;
    private final String reason;
    private final Method<W> method;
    private final int evaluations;
    private final @Nullable Supplier<List<Move>> forPilots;

    /** If no other move changes its density, the kernel need not take that up again on each sweep. */
    private final boolean alone;

    /** Only a marginal density marks its breakdowns. */
    private final boolean marginal;

    private KernelMove(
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
        Block block = density.coordinates().block();
        this.alone = problem.leavesAlone(block) && !block.isHierarchy(); // A NonCentredMove may follow.
    }

    /** Slice steps and independence proposals, for a few numbers. */
    public static Move slices(Problem problem, Block block, String reason) {
        BlockDensity density = problem.density(block, false);
        Method<SliceKernel> method = new Method<>() {
            @Override
            public SliceKernel kernel(Target target, double[] start) {
                return new SliceKernel(target, start, density.cost());
            }

            @Override
            public Optional<Tuning> tuning(List<SliceKernel> kernels) {
                return Optional.of(new SliceTuning(kernels));
            }

            @Override
            public void expect(SliceKernel kernel, Summit.Peak mode) {
                kernel.fit(mode.position(), mode.shape());
            }

            @Override
            public double evaluations(SliceKernel kernel) {
                return kernel.evaluations();
            }
        };
        return new KernelMove<>(
                problem,
                density,
                "slice steps along learnt axes",
                reason,
                method,
                SliceKernel.SLICE_EVALUATIONS * block.dimension(),
                null);
    }

    /** A random walk that learns its covariance. It is too slow for pilot chains, which get Gibbs steps. */
    public static Move randomWalk(Problem problem, Block block, String reason) {
        Method<RandomWalkKernel> method = new Method<>() {
            @Override
            public RandomWalkKernel kernel(Target target, double[] start) {
                return new RandomWalkKernel(target, start);
            }

            @Override
            public Optional<Tuning> tuning(List<RandomWalkKernel> kernels) {
                return Optional.of(new RandomWalkTuning(kernels));
            }
        };
        return new KernelMove<>(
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
        return new KernelMove<MetropolisKernel>(
                problem,
                BlockDensity.of(problem.joint(), Coordinates.asDeclared(block)),
                "Metropolis-Hastings",
                "you gave the proposal",
                (target, start) -> new MetropolisKernel(target, proposal, start),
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
                method.tuning(walks.stream().map(walk -> walk.kernel).toList());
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
                walks.forEach(walk -> method.expect(walk.kernel, mode));
            }

            @Override
            public void recall(Recollection earlier) {
                if (tuning.orElse(null) instanceof SliceTuning slices) {
                    slices.recall(earlier.positions(block(), points.get(0), walks.get(0).target::load));
                    walks.get(0).restart();
                }
            }

            @Override
            public double effort() {
                return method.evaluations(walks.get(0).kernel) / evaluations;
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
        private final W kernel;
        private final Breakdowns breakdowns = new Breakdowns();

        Walk(Point point) {
            rng = point.rng();
            target = density.at(point);
            kernel = method.kernel(target, target.load());
        }

        @Override
        public void advance() {
            if (!alone) {
                restart();
            }
            long infinite = target.infinite();
            kernel.advance(rng);
            target.store(kernel.position());
            breakdowns.addSweep();
            breakdowns.add(marginal ? target.infinite() - infinite : 0);
        }

        @Override
        public void restart() {
            kernel.restart(target.load());
        }

        @Override
        public void freeze() {
            breakdowns.clear();
        }

        @Override
        public void persist(StateCodec codec) {
            kernel.persist(codec);
            target.persist(codec);
            breakdowns.persist(codec);
        }

        @Override
        public void persistTuning(StateCodec codec) {
            kernel.persistTuning(codec);
        }
    }
}
