package io.credence.internal.mcmc.evidence;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.mcmc.chain.Footprint;
import io.credence.internal.mcmc.start.ModeSearch;
import io.credence.internal.numeric.kernel.Blocks;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.sampler.mode.Ascent;
import io.credence.internal.sampler.mode.Summit.Peak;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;

/** The highest mode that dispersed climbs find, and the normal that has its curvature. Immutable. */
public final class LaplaceFit {
    /** Differences over this many sds give an expression's slope, whatever its units. */
    private static final double STEP = 1e-3;

    private final Problem problem;
    private final Coordinates coordinates;
    private final Peak highest;
    private final double constant;
    private final int modes;
    private final double logEvidence;

    /** With {@code jacobian}, the density is that of the unconstrained coordinates; without, of the declared values. */
    public LaplaceFit(Model model, boolean jacobian) {
        // A mode depends on the scale, so none is changed.
        this.problem = Problem.of(model, List.of(), Declarations.of(model).variables());
        Footprint.require(problem, 1);
        problem.requireGradient("The search for a mode");
        Block block = problem.unknowns();
        this.coordinates = Coordinates.unconstrained(block);
        if (coordinates.dimension() > Ascent.MAX_EXAMINED_DIMENSION) {
            throw new IllegalArgumentException("The model has " + coordinates.dimension()
                    + " free numbers, but the search for a mode takes at most " + Ascent.MAX_EXAMINED_DIMENSION
                    + ". Use Mcmc.auto().");
        }
        this.constant = problem.joint().constant();
        BlockDensity withJacobian = BlockDensity.of(problem.joint(), coordinates);
        List<Peak> peaks = ModeSearch.peaks(
                problem, jacobian ? withJacobian : BlockDensity.withoutJacobian(problem.joint(), coordinates));
        BlockDensity.Conditional whole = withJacobian.at(problem.point(Rng.of(0)));
        this.highest = peaks.stream()
                .max(Comparator.comparingDouble(Peak::logDensity))
                .orElseThrow(
                        () -> new IllegalArgumentException("No mode of " + block + " was found: the density is level"
                                + " along a line, has a kink at its top, or rises towards an edge, as in"
                                + " a hierarchy whose scale can be 0. "
                                + (jacobian ? "Use" : "Try Mode.unconstrained(model), or use") + " Mcmc.auto()."));
        this.modes = peaks.size();
        // At a mode, the curvature changes scale by the Jacobian alone.
        this.logEvidence = constant
                + peaks.stream()
                        .mapToDouble(peak -> peak.logEvidence() - peak.logDensity() + whole.logDensity(peak.position()))
                        .reduce(Logs::logAddExp)
                        .orElseThrow();
    }

    public int modes() {
        return modes;
    }

    public double logDensity() {
        return highest.logDensity() + constant;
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
        Point point = problem.point(Rng.of(0));
        Coordinates.Chart chart = coordinates.at(point);
        Routine routine = point.evaluate(problem.restate(List.of(expression)));
        return position -> {
            chart.store(position);
            routine.run();
            return routine.output(0).clone();
        };
    }
}
