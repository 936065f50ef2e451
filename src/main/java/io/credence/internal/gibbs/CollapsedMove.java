package io.credence.internal.gibbs;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.step.Cargo;
import io.credence.internal.step.Target;
import io.credence.internal.step.Tuning;
import io.credence.internal.step.slice.SliceTuning;
import io.credence.internal.step.slice.SliceWalker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Integrates a Gaussian block out, updates a few other parameters under what is left, and then draws the block given
 * them. No funnel remains between a scale and the values that it spreads.
 */
public final class CollapsedMove implements Move {
    private final GaussianBlock gaussian;
    private final Coordinates continuous;
    private final List<Prior> discrete;
    private final Block block;
    private final boolean alone;
    private final List<SliceWalker> walkers = new ArrayList<>();
    private final Breakdowns breakdowns = new Breakdowns();

    private CollapsedMove(
            GaussianBlock gaussian, Coordinates continuous, List<Prior> discrete, Block block, boolean alone) {
        this.gaussian = gaussian;
        this.continuous = continuous;
        this.discrete = discrete;
        this.block = block;
        this.alone = alone;
    }

    /** Null if one evaluation would take more work than this. The discrete others must be finite, with fixed bounds. */
    public static @Nullable CollapsedMove of(Joint joint, Block integrated, List<Prior> others, double mostWork) {
        Block block = integrated.after(others);
        Coordinates continuous = Coordinates.unconstrained(
                new Block(others.stream().filter(prior -> !prior.isDiscrete()).toList()));
        Node logDensity = Term.total(joint.touching(block.priors())).plus(Term.total(continuous.density(List.of())));
        GaussianBlock gaussian =
                GaussianBlock.of(integrated, joint.touching(integrated.priors()), logDensity, mostWork);
        return gaussian == null || gaussian.cost() > mostWork
                ? null
                : new CollapsedMove(
                        gaussian,
                        continuous,
                        others.stream().filter(Prior::isDiscrete).toList(),
                        block,
                        joint.isIsolated(block));
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "gradient-free steps with " + gaussian.block() + " integrated out, then a " + gaussian.method();
    }

    @Override
    public String reason() {
        return "the log density is quadratic in " + gaussian.block() + ", and few other parameters remain";
    }

    @Override
    public double cost() {
        return gaussian.cost() * (3 + continuous.dimension() + 2.0 * new Block(discrete).size());
    }

    @Override
    public Optional<String> trouble() {
        return gaussian.trouble();
    }

    @Override
    public Optional<String> fault() {
        return breakdowns.fault(gaussian.block());
    }

    @Override
    public Optional<Tuning> tuning() {
        return walkers.isEmpty() ? Optional.empty() : Optional.of(new SliceTuning(walkers));
    }

    @Override
    public List<Move> forScouts() {
        return List.of(new CollapsedMove(gaussian, continuous, discrete, block, alone));
    }

    @Override
    public Update bind(Point point) {
        return new Collapsed(point);
    }

    private final class Collapsed implements Update, Target {
        private final Point point;
        private final GaussianBlock.Conditional conditional;
        private final Coordinates.Chart chart;
        private final Breakdowns.Count count = breakdowns.newChain();
        private final double[] position = new double[continuous.dimension()];
        private final @Nullable SliceWalker walker;
        private double latest;

        Collapsed(Point point) {
            this.point = point;
            chart = continuous.at(point);
            conditional = gaussian.at(point);
            walker = position.length == 0 ? null : new SliceWalker(this, load());
            if (walker != null) {
                walkers.add(walker);
            }
        }

        private double[] load() {
            chart.load(position);
            return position;
        }

        @Override
        public void carry(Cargo cargo) {
            count.carry(cargo);
            if (walker != null) {
                walker.carry(cargo);
            }
        }

        @Override
        public void freeze() {
            count.clear();
        }

        @Override
        public void restart() {
            if (walker != null) {
                walker.restart(load().clone());
            }
        }

        @Override
        public void advance() {
            count.sweeps++;
            if (!alone || !discrete.isEmpty()) {
                logDensity(load());
                for (int i = 0; i < discrete.size(); i++) {
                    enumerate(discrete.get(i).node());
                }
                if (walker != null) {
                    walker.restart(position);
                }
            }
            if (walker != null) {
                walker.advance(point.rng());
            }
            if (walker == null || !Arrays.equals(position, walker.position())) {
                logDensity(walker == null ? position : walker.position());
            }
            if (latest > Double.NEGATIVE_INFINITY) {
                conditional.drawIntegrated();
            }
        }

        /**
         * Draws each element from its collapsed conditional, as the value whose log density plus Gumbel noise is
         * largest.
         */
        private void enumerate(Node variable) {
            double[] values = point.array(variable);
            double present = latest;
            for (int i = 0; i < values.length; i++) {
                double old = values[i];
                double oldLogDensity = present;
                double chosen = old;
                double best = Double.NEGATIVE_INFINITY;
                for (double value = variable.range().lower();
                        value <= variable.range().upper();
                        value++) {
                    values[i] = value;
                    double logDensity = value == old ? oldLogDensity : logDensity(position);
                    double score = logDensity - Math.log(point.rng().nextExponential());
                    if (score > best) {
                        best = score;
                        chosen = value;
                        present = logDensity;
                    }
                }
                values[i] = chosen;
            }
            latest = present;
        }

        @Override
        public int dimension() {
            return position.length;
        }

        @Override
        public double logDensity(double[] at) {
            System.arraycopy(at, 0, position, 0, position.length);
            chart.store(position);
            latest = BlockDensity.finiteOrZeroDensity(conditional.integrate());
            if (latest == Double.NEGATIVE_INFINITY && conditional.isPossible()) {
                count.breakdowns++;
            }
            return latest;
        }
    }
}
