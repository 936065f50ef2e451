package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.result.draws.History;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.Tuning;
import io.credence.internal.sampler.WarmupTrace;
import io.credence.internal.sampler.mode.Summit;
import io.credence.internal.sampler.nuts.NutsKernel;
import io.credence.internal.sampler.nuts.NutsTuning;
import io.credence.internal.sampler.nuts.NutsTuning.Purpose;
import io.credence.random.Rng;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** NUTS on a block, with hierarchies recentred in warm-up, and more careful steps after divergences. */
public final class NutsMove implements Move {
    /** A gradient costs about this many densities. */
    public static final int GRADIENT_COST = 3;

    private static final int USUAL_GRADIENTS = 16;
    private static final int BYTES_PER_ELEMENT = 800;

    private final BlockDensity density;
    private final String reason;
    private final boolean alone;
    private final Purpose purpose;

    public NutsMove(Problem problem, Block block, String reason) {
        this(problem.density(block, true), reason, problem.leavesAlone(block), Purpose.SAMPLING);
    }

    private NutsMove(BlockDensity density, String reason, boolean alone, Purpose purpose) {
        this.density = density;
        this.reason = reason;
        this.alone = alone;
        this.purpose = purpose;
    }

    /** Roughly the arithmetic in one leapfrog step, given that in a density. */
    public static double stepCost(double densityCost, int dimension) {
        return GRADIENT_COST * densityCost + 20.0 * dimension + 200;
    }

    @Override
    public List<Move> forPilots() {
        return List.of(new NutsMove(density, reason, alone, Purpose.PILOT));
    }

    @Override
    public Block block() {
        return density.coordinates().block();
    }

    @Override
    public String method() {
        return isRecentred() ? "NUTS, with each group centred as far as its data call for" : "NUTS";
    }

    private boolean isRecentred() {
        return !density.coordinates().centrings().isEmpty();
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public double cost() {
        return USUAL_GRADIENTS * stepCost(density.cost(), block().size());
    }

    @Override
    public int bytesPerElement() {
        return BYTES_PER_ELEMENT;
    }

    @Override
    public Updates bind(List<Point> points) {
        return new Chains(points);
    }

    /** A hierarchy's chains begin non-centred. They then learn how far to centre it, and their tuning starts again. */
    private final class Chains implements Updates, Tuning {
        private static final int TRIAL_SWEEPS = 80;
        private static final int LONGEST_TRIAL = 400;

        private final boolean hasWalls = density.terms().stream().anyMatch(Term::isGuard);
        private final List<Chain> chains;
        private @Nullable Recentring recentring = isRecentred() ? new Recentring(density.coordinates()) : null;
        private long trialEnd = TRIAL_SWEEPS;
        private NutsTuning tuning;

        Chains(List<Point> points) {
            chains = points.stream().map(Chain::new).toList();
            tuning = newTuning();
        }

        private NutsTuning newTuning() {
            return new NutsTuning(
                    chains.stream().map(chain -> chain.kernel).toList(), GRADIENT_COST * density.cost(), purpose);
        }

        @Override
        public List<Chain> each() {
            return chains;
        }

        @Override
        public Optional<Tuning> tuning() {
            return Optional.of(this);
        }

        @Override
        public void expect(Summit.Peak mode) {
            tuning.seed(mode.shape());
        }

        /** The earlier draws, with their gradients under this density, replace the sweeps that find a metric. */
        @Override
        public void recall(Recollection earlier) {
            List<IntConsumer> placings = chains.stream()
                    .flatMap(chain -> earlier.placing(block(), chain.point).stream())
                    .toList();
            if (placings.isEmpty() || !alone) {
                return;
            }
            double[][] starts = new double[chains.size()][block().size()];
            IntStream.range(0, starts.length)
                    .forEach(c -> block().at(chains.get(c).point).readInto(starts[c]));
            double floor = level() - WarmupTrace.normalGap(density.coordinates().dimension());
            IntStream.range(0, starts.length).forEach(c -> chains.get(c).visit(placings.get(c), c));
            // Draws that lie far below the starts are of another posterior.
            boolean relevant = level() > floor;
            for (int next = 0;
                    relevant && next < earlier.size() && (recentring != null || tuning.isShaping());
                    learn()) {
                for (int left = sweepsWanted() * chains.size(); left > 0; left--, next++) {
                    Chain chain = chains.get(next % chains.size());
                    chain.visit(placings.get(next % chains.size()), next);
                    chain.kernel.note();
                    chain.count();
                }
            }
            IntStream.range(0, starts.length)
                    .forEach(c -> block().at(chains.get(c).point).writeFrom(starts[c]));
            chains.forEach(Chain::restart);
        }

        private double level() {
            return chains.stream()
                    .mapToDouble(chain -> chain.kernel.logDensity())
                    .average()
                    .orElseThrow();
        }

        @Override
        public double effort() {
            long sweeps = total(chain -> chain.sweeps);
            long gradients = total(chain -> chain.kernel.evaluations() - chain.evaluationsInWarmup);
            return sweeps == 0 ? 1 : (double) gradients / sweeps / USUAL_GRADIENTS;
        }

        private long total(ToLongFunction<Chain> count) {
            return chains.stream().mapToLong(count).sum();
        }

        @Override
        public int sweepsWanted() {
            return tuning.sweepsWanted();
        }

        @Override
        public void learn() {
            tuning.learn();
            if (recentring == null || chains.get(0).sweeps < trialEnd) {
                return;
            }
            if (!recentring.findLeaders(trialEnd >= LONGEST_TRIAL)) {
                trialEnd = chains.get(0).sweeps + TRIAL_SWEEPS / 2;
                return;
            }
            if (recentring.apply()) {
                chains.forEach(chain -> chain.kernel = new NutsKernel(chain.target, chain.target.load()));
                tuning = newTuning();
            }
            recentring = null;
        }

        @Override
        public boolean settled() {
            return recentring == null && tuning.settled();
        }

        @Override
        public void freeze() {
            recentring = null;
            tuning.freeze();
        }

        @Override
        public Optional<String> fault() {
            long sweeps = total(chain -> chain.sweeps);
            long divergences = total(chain -> chain.divergences);
            return History.areStray(divergences, sweeps)
                    ? Optional.empty()
                    : Optional.of(divergences + " of " + sweeps + " trajectories of " + block()
                            + " diverged, so part of the posterior may have been missed."
                            + " Give scales more informative priors, or use Mcmc.gibbs()");
        }

        @Override
        public boolean repair() {
            return tuning.repair();
        }

        @Override
        public boolean retune(int sweeps) {
            tuning.reopen(sweeps);
            return true;
        }

        private final class Chain implements Update {
            private final Point point;
            private final Rng rng;
            private final BlockDensity.Conditional target;
            private final Recentring.@Nullable Tally tally;
            private NutsKernel kernel;
            private long sweeps;
            private long divergences;
            private long divergencesTaken;
            private long evaluationsInWarmup;

            Chain(Point point) {
                this.point = point;
                rng = point.rng();
                target = density.at(point);
                kernel = new NutsKernel(target, target.load());
                tally = recentring == null ? null : recentring.tally(point, target);
            }

            @Override
            public void restart() {
                kernel.restart(target.load());
            }

            @Override
            public void advance() {
                if (!alone) {
                    restart();
                }
                long excluded = target.excluded();
                kernel.advance(rng);
                // Being turned back at the edge of the support is no sign of curvature that the steps cannot follow.
                divergences += kernel.diverged() && !(hasWalls && target.excluded() > excluded) ? 1 : 0;
                target.store(kernel.position());
                count();
            }

            void visit(IntConsumer placing, int draw) {
                placing.accept(draw);
                restart();
            }

            void count() {
                if (++sweeps > TRIAL_SWEEPS / 2 && recentring != null && tally != null) {
                    tally.add(kernel.position());
                }
            }

            @Override
            public boolean takeDivergence() {
                boolean fresh = divergences > divergencesTaken;
                divergencesTaken = divergences;
                return fresh;
            }

            @Override
            public void persist(StateCodec codec) {
                kernel.persist(codec);
                target.persist(codec);
                sweeps = codec.persist(sweeps);
                divergences = codec.persist(divergences);
                divergencesTaken = codec.persist(divergencesTaken);
            }

            @Override
            public void persistTuning(StateCodec codec) {
                density.coordinates().centrings().values().stream()
                        .flatMap(centring -> centring.learnt().stream())
                        .forEach(learnt -> codec.persist(point.array(learnt)));
                target.prepare();
                kernel.persistTuning(codec);
                evaluationsInWarmup = codec.persist(evaluationsInWarmup);
            }

            @Override
            public void freeze() {
                sweeps = 0;
                divergences = 0;
                divergencesTaken = 0;
                evaluationsInWarmup = kernel.evaluations();
            }
        }
    }
}
