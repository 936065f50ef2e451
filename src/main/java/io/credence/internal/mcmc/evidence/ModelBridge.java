package io.credence.internal.mcmc.evidence;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.metropolis.StudentMixture;
import io.credence.internal.sampler.tempering.Bridge;
import io.credence.random.Rng;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The way to a problem's posterior from its prior, or from an even mixture of that and some known modes. The mixture
 * leads into a mode that rising powers of the likelihood would come upon too suddenly, or not at all.
 */
final class ModelBridge {
    private static final double LOG_HALF = Math.log(0.5);

    private final Problem problem;
    private final BlockDensity prior;
    private final Program draws;
    private final double constant;

    ModelBridge(Problem problem) {
        Coordinates coordinates = problem.density().coordinates();
        this.problem = problem;
        this.prior = new BlockDensity(
                coordinates,
                coordinates.density(Joint.of(problem.unknowns(), List.of()).terms()));
        this.draws = Program.of(problem.unknowns().draws());
        this.constant = problem.joint().constant();
    }

    int dimension() {
        return prior.coordinates().dimension();
    }

    /** A bridge for one thread. With no modes, it starts from the prior. */
    Bridge open(List<Ellipsoid> modes) {
        Point point = problem.point(Rng.of(0));
        Routine drawing = draws.bind(point);
        JoinedArrays drawn =
                JoinedArrays.outputs(drawing, 0, problem.unknowns().parameters().size());
        JoinedArrays values = problem.unknowns().at(point);
        BlockDensity.Conditional logPrior = prior.at(point);
        BlockDensity.Conditional whole = problem.density().at(point);
        StudentMixture mixture = modes.isEmpty() ? null : new StudentMixture(modes);
        return new Bridge() {
            @Override
            public int dimension() {
                return logPrior.dimension();
            }

            @Override
            public void drawStart(double[] position, Rng rng) {
                if (mixture != null && rng.nextBoolean()) {
                    mixture.draw(position, rng);
                    return;
                }
                point.rng().reset(rng.nextLong(), 0);
                drawing.run();
                values.writeFrom(drawn);
                System.arraycopy(logPrior.load(), 0, position, 0, position.length);
            }

            @Override
            public double logStart(double[] position) {
                double logDensity = logPrior.logDensity(position);
                return mixture == null
                        ? logDensity
                        : LOG_HALF + Logs.logAddExp(logDensity, mixture.logDensity(position));
            }

            @Override
            public double logEnd(double[] position) {
                return whole.logDensity(position) + constant;
            }
        };
    }

    /** Turns a position into a new array of the unknowns' elements. For one thread. */
    UnaryOperator<double[]> elements() {
        DetachedDensity density = new DetachedDensity(problem, Rng.of(0));
        return position -> {
            double[] elements = new double[problem.unknowns().size()];
            density.valuesAt(position).readInto(elements);
            return elements;
        };
    }
}
