package io.credence.internal.evidence;

import io.credence.internal.chain.Stacked;
import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.kernel.Blocks;
import io.credence.internal.kernel.Logs;
import io.credence.internal.model.Declarations;
import io.credence.internal.plan.Planner;
import io.credence.internal.start.Modes;
import io.credence.internal.start.Starts;
import io.credence.internal.step.mode.ModeSearch;
import io.credence.internal.step.mode.Summit.Peak;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The highest mode that dispersed climbs find, and the normal that has its curvature. Immutable. */
public final class LaplaceFit {
    /** Differences over this many sds give an expression's slope, whatever its units. */
    private static final double STEP = 1e-3;

    private final Model model;
    private final Coordinates coordinates;
    private final Peak highest;
    private final int modes;
    private final double logEvidence;

    /** With {@code jacobian}, the density is that of the unconstrained coordinates; without, of the declared values. */
    public LaplaceFit(Model model, boolean jacobian) {
        this.model = model;
        Joint joint = Joint.of(Stacked.withDataMerged(model));
        Block block = Block.of(model);
        Planner.requireGradient(joint, Declarations.of(model).priors(), "The search for a mode");
        this.coordinates = Coordinates.unconstrained(block);
        if (coordinates.dimension() > ModeSearch.MAX_EXAMINED_DIMENSION) {
            throw new IllegalArgumentException("The model has " + coordinates.dimension()
                    + " free numbers, but the search for a mode takes at most " + ModeSearch.MAX_EXAMINED_DIMENSION
                    + ". Use Mcmc.auto().");
        }
        Point point = new Point(model, Rng.of(0));
        BlockDensity.Conditional whole =
                new BlockDensity(coordinates, coordinates.density(joint.terms()), jacobian).at(point);
        BlockDensity.Conditional target = jacobian
                ? whole
                : new BlockDensity(coordinates, coordinates.withoutJacobian(joint.terms()), true).at(point);
        Starts dispersed = new Starts(joint, Map.of(), 0);
        List<double[]> starts = new ArrayList<>();
        for (int i = 0; i < Modes.SCOUTS; i++) {
            dispersed.place(point, i);
            starts.add(target.load().clone());
        }
        List<Peak> peaks = ModeSearch.peaks(target, starts, point.rng());
        this.highest = peaks.stream()
                .max(Comparator.comparingDouble(Peak::logDensity))
                .orElseThrow(
                        () -> new IllegalArgumentException("No mode of " + block + " was found: the density is level"
                                + " along a line, has a kink at its top, or rises towards an edge, as in"
                                + " a hierarchy whose scale can be 0. "
                                + (jacobian ? "Use" : "Try Mode.unconstrained(model), or use") + " Mcmc.auto()."));
        this.modes = peaks.size();
        whole.load();
        // At a mode, the curvature changes scale by the Jacobian alone.
        this.logEvidence = peaks.stream()
                .mapToDouble(peak -> peak.logEvidence() - peak.logDensity() + whole.logDensity(peak.position()))
                .reduce(Logs::logAddExp)
                .orElseThrow();
    }

    public int modes() {
        return modes;
    }

    public double logDensity() {
        return highest.logDensity();
    }

    public double logEvidence() {
        return logEvidence;
    }

    public double[] values(Node expression) {
        return evaluator(expression).apply(highest.position());
    }

    /** The sd of each element, by the delta method. */
    public double[] sds(Node expression) {
        UnaryOperator<double[]> evaluator = evaluator(expression);
        double[] sds = new double[expression.size()];
        for (double[] axis : highest.shape().columns(coordinates.dimension())) {
            double[] position = highest.position().clone();
            Blocks.addScaled(axis, STEP, position);
            double[] above = evaluator.apply(position);
            Blocks.addScaled(axis, -2 * STEP, position);
            double[] below = evaluator.apply(position);
            Arrays.setAll(sds, i -> Math.hypot(sds[i], (above[i] - below[i]) / (2 * STEP)));
        }
        return sds;
    }

    private UnaryOperator<double[]> evaluator(Node expression) {
        Point point = new Point(model, Rng.of(0));
        Coordinates.Chart chart = coordinates.at(point);
        Routine routine = point.evaluate(List.of(expression));
        return position -> {
            chart.store(position);
            routine.run();
            return routine.output(0).clone();
        };
    }
}
