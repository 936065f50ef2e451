package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.problem.density.Parameter;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to propose one parameter's starting value, given those of the parameters before it. */
final class StartingValue {
    /** A prior whose draws lie further apart than this on the unconstrained scale says nothing of where to start. */
    private static final double VAGUE = 10;

    private static final double TAME = 2;
    private static final int FEW_SCALES = 8;

    private final Parameter prior;
    private final boolean elementwise;
    private final double[] value;
    private final double[] free;
    private final Routine constrain;
    private final @Nullable Routine freeDraw;
    private final boolean transformed;
    private final boolean lowered;
    private final Rng rng;

    /** In a {@code large} model, a scale starts on the small side: one that is too large takes long to recover. */
    StartingValue(Parameter prior, Point point, boolean large) {
        this.prior = prior;
        this.rng = point.rng();
        Constraint support = prior.support();
        Shape shape = prior.node().shape();
        Node moved = Variable.placeholder(prior.name(), support.freeShape(shape));
        Node constrained = support.constrain(moved, shape).value();
        this.value = point.array(prior.node());
        this.free = point.array(moved);
        this.elementwise = support instanceof Bounds;
        this.transformed = (constrained != moved && !support.isDiscrete()) || prior.scale() != null;
        this.lowered = large
                && transformed
                && prior.node().size() <= FEW_SCALES
                && elementwise
                && prior.values().range().upper() == Double.POSITIVE_INFINITY;
        this.constrain =
                point.evaluate(List.of(support.isDiscrete() ? Unary.FLOOR.of(constrained.plus(0.5)) : constrained));
        this.freeDraw = prior.draw()
                .map(draw -> point.evaluate(List.of(prior.isDiscrete() ? draw : support.unconstrain(draw))))
                .orElse(null);
    }

    /** Draws from the prior; with {@code tamed}, from near 0 wherever the prior is vague and allows that. */
    void fromPrior(boolean tamed) {
        if (freeDraw == null) {
            around(0);
            return;
        }
        double[] first = draw(freeDraw);
        if (prior.isDiscrete()) {
            System.arraycopy(first, 0, value, 0, value.length);
            return;
        }
        double[] second = draw(freeDraw);
        double[] third = draw(freeDraw);
        for (int i = 0; i < free.length; i++) {
            double spread = Math.max(Math.abs(first[i] - second[i]), Math.abs(first[i] - third[i]));
            boolean vague = transformed ? spread > VAGUE : tamed && spread > TAME && Math.abs(first[i]) < 20 * spread;
            // Far out in a heavy tail, a scale makes everything below it too steep to move, so take the middle draw.
            double middle = Math.max(Math.min(first[i], second[i]), Math.min(Math.max(first[i], second[i]), third[i]));
            double drawn = transformed && first[i] > middle + 1 ? middle : first[i];
            if (lowered) {
                drawn = Math.min(first[i], Math.min(second[i], third[i])) - spread / 2;
            }
            free[i] = vague || !Double.isFinite(spread) ? rng.nextDouble(-TAME, TAME) : drawn;
        }
        apply();
    }

    /** Puts every element near this value on the unconstrained scale. */
    void around(double centre) {
        Arrays.setAll(free, i -> centre + rng.nextDouble(-TAME, TAME));
        apply();
    }

    /** Puts every element far out on one side, where the data may demand it: a count above them all, say. */
    void farOut(double distance) {
        around((rng.nextBoolean() ? 1 : -1) * (transformed || prior.isDiscrete() ? distance : Math.exp(distance)));
    }

    /** Puts each element anywhere: a scale or a location over many orders of magnitude, and a label at any value. */
    void anywhere() {
        double reach = Math.exp(rng.nextDouble(0, transformed || prior.isDiscrete() ? 2.5 : 8));
        Arrays.setAll(free, i -> rng.nextDouble(-reach, reach));
        apply();
    }

    /** Proposes these elements anew, in any of the ways and up to this far out. */
    void redraw(BitSet elements, double distance) {
        if (elements.isEmpty()) {
            return;
        }
        double[] before = value.clone();
        switch (rng.nextInt(4)) {
            case 0 -> fromPrior(false);
            case 1 -> farOut(rng.nextDouble() * distance);
            default -> around(0);
        }
        Arrays.setAll(value, i -> elements.get(i) || !elementwise ? value[i] : before[i]);
    }

    int size() {
        return value.length;
    }

    private static double[] draw(Routine routine) {
        routine.run();
        return routine.output(0).clone();
    }

    private void apply() {
        constrain.run();
        System.arraycopy(constrain.output(0), 0, value, 0, value.length);
    }
}
