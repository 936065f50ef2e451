package io.credence.internal.evidence;

import io.credence.internal.compile.Ancestral;
import io.credence.internal.compile.Arrayed;
import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.graph.Routine;
import io.credence.internal.model.Declarations;
import io.credence.internal.step.tempering.Bridge;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.function.UnaryOperator;

/** A model's prior and likelihood on the unconstrained scale, where a whole number k is spread over [k, k + 1). */
final class ModelBridge {
    private final Model model;
    private final Block block;
    private final Coordinates coordinates;
    private final BlockDensity prior;
    private final BlockDensity likelihood;
    private final Program draws;

    ModelBridge(Model model) {
        this.model = model;
        this.block = Block.of(model);
        ProperPriors.findFault(model).ifPresent(fault -> {
            throw new IllegalArgumentException(fault + " Tempering starts from draws of the priors, and the evidence"
                    + " needs them to be normalised. Use such priors, or Mcmc.auto().");
        });
        this.coordinates = Coordinates.unconstrained(block);
        this.prior = new BlockDensity(
                coordinates, coordinates.density(Joint.prior(model).terms()), false);
        this.likelihood = new BlockDensity(
                coordinates, coordinates.withoutJacobian(Joint.likelihood(model).terms()), false);
        this.draws = Program.of(Ancestral.of(Declarations.of(model).priors()));
    }

    int dimension() {
        return coordinates.dimension();
    }

    /** A bridge for one thread. */
    Bridge open() {
        Point point = new Point(model, Rng.of(0));
        Routine drawing = draws.bind(point);
        Arrayed drawn =
                Arrayed.outputs(drawing, 0, Declarations.of(model).priors().size());
        Arrayed values = block.at(point);
        BlockDensity.Conditional logPrior = prior.at(point);
        BlockDensity.Conditional logLikelihood = likelihood.at(point);
        logLikelihood.load();
        return new Bridge() {
            @Override
            public int dimension() {
                return logPrior.dimension();
            }

            @Override
            public void drawPrior(double[] position, Rng rng) {
                point.rng().reset(rng.nextLong(), 0);
                drawing.run();
                values.writeFrom(drawn);
                System.arraycopy(logPrior.load(), 0, position, 0, position.length);
            }

            @Override
            public double logPrior(double[] position) {
                return logPrior.logDensity(position);
            }

            @Override
            public double logLikelihood(double[] position) {
                return logLikelihood.logDensity(position);
            }
        };
    }

    /** Turns a position into a new array of the parameters' elements. For one thread. */
    UnaryOperator<double[]> elements() {
        Point point = new Point(model, Rng.of(0));
        BlockDensity.Conditional chart = prior.at(point);
        Arrayed values = block.at(point);
        return position -> {
            double[] elements = new double[block.size()];
            chart.store(position);
            values.readInto(elements);
            return elements;
        };
    }
}
