package io.credence.internal.mcmc.move;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Coordinates;
import io.credence.internal.problem.density.ElementDensity;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.slice.Slice;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;

/** A slice step for each element of one parameter, on the unconstrained scale. It needs nothing but the density. */
public final class SliceMove implements Move {
    private static final int USUAL_EVALUATIONS = 7;
    private static final int CROWD = 256;

    private final Coordinates coordinates;
    private final ElementDensity density;
    private final boolean discrete;
    private final String reason;

    public SliceMove(Parameter parameter, Joint joint, String reason) {
        this.coordinates = Coordinates.unconstrained(Block.of(parameter));
        this.density =
                new ElementDensity(coordinates.free().get(0), coordinates.density(joint.touching(parameter.node())));
        this.discrete = parameter.support().isDiscrete();
        this.reason = reason;
    }

    @Override
    public Block block() {
        return coordinates.block();
    }

    @Override
    public String method() {
        return coordinates.dimension() == 1 ? "slice step" : "slice steps";
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public double cost() {
        return USUAL_EVALUATIONS * (density.cost() + 10.0 * coordinates.dimension());
    }

    @Override
    public Updates bind(List<Point> points) {
        return Updates.of(points, Slices::new);
    }

    private final class Slices implements Update {
        private final Coordinates.Chart chart;
        private final ElementDensity.Conditional conditional;
        private final double[] free;
        private final double[] logDensities;
        private final Slice[] slices;
        private final Rng rng;

        Slices(Point point) {
            chart = coordinates.at(point);
            conditional = density.at(point);
            free = point.array(coordinates.free().get(0));
            logDensities = new double[free.length];
            slices = new Slice[free.length];
            Arrays.setAll(slices, i -> new Slice(1, discrete ? 2 : Double.MIN_NORMAL));
            rng = point.rng();
        }

        @Override
        public void advance() {
            chart.load();
            conditional.prepare();
            for (int c = 0; c < density.classes().size(); c++) {
                update(c, density.classes().get(c));
            }
            chart.store();
        }

        private void update(int ofClass, int[] members) {
            conditional.evaluate(ofClass, logDensities);
            for (int i = 0; i < members.length; i++) {
                free[members[i]] = slices[members[i]].begin(free[members[i]], logDensities[i], rng);
            }
            for (boolean unfinished = true; unfinished; ) {
                conditional.evaluate(ofClass, logDensities);
                unfinished = false;
                for (int i = 0; i < members.length; i++) {
                    Slice slice = slices[members[i]];
                    if (!slice.isDone()) {
                        free[members[i]] = slice.observe(logDensities[i], rng);
                        unfinished |= !slice.isDone();
                    }
                }
            }
        }

        @Override
        public void freeze() {
            Arrays.stream(slices).forEach(Slice::freeze);
            density.classes().stream()
                    .filter(members -> members.length > CROWD)
                    .flatMapToInt(Arrays::stream)
                    .forEach(i -> slices[i].hurry());
        }

        @Override
        public void persistTuning(StateCodec codec) {
            Arrays.stream(slices).forEach(slice -> slice.persistTuning(codec));
        }
    }
}
