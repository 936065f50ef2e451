package io.credence.internal.result.expectation;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Evaluation;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The mean of a family that has no formula for it. A few draws show where each element's mass lies, and its density is
 * summed or integrated from there until the mass comes to 1.
 */
final class IntegratedMean {
    private static final int PILOTS = 9;

    /** A sum stops when it lacks less mass than this, or after so many steps each way. */
    private static final double LEFT_OVER = 1e-8;

    private static final int MOST_STEPS = 1 << 20;

    /** The nodes lie at sinh(u) spreads from the centre, for u up to this: some 80,000 spreads. */
    private static final int REACH = 12;

    /** Nodes for each unit of u. The first suit a smooth density, and the last one with jumps. */
    private static final int COARSEST = 4;

    private static final int FINEST = 1 << 10;

    /** The error in the mass at which refining stops, and the most that is put up with. */
    private static final double AIM = 1e-4;

    private static final double TOLERANCE = 2e-3;

    /** There is no mean to speak of if values beyond half the reach give this share of the mean deviation. */
    private static final double FAR_SHARE = 0.02;

    private final Law law;
    private final Curve curve;
    private final Rng rng = Rng.of(0);
    private final Evaluation.Cursor cursor;
    private final int atoms;
    private final int pilots;
    private final double[] points;
    private final double[] mass;
    private final double[] moment;

    IntegratedMean(Law law, Shape shape, Draws draws) {
        Bounds bounds = (Bounds) law.constraint();
        List<Node> outputs = new ArrayList<>(List.of(bounds.lower(), bounds.upper()));
        outputs.addAll(law.atoms());
        IntStream.range(0, PILOTS).forEach(k -> law.findDraw(shape).ifPresent(outputs::add));
        this.law = law;
        this.curve = new Curve(law, shape, draws);
        this.cursor = draws.evaluation(
                        outputs.stream().map(node -> node.broadcast(shape)).toList())
                .cursor(rng);
        this.atoms = law.atoms().size();
        this.pilots = outputs.size() - 2 - atoms;
        this.points = new double[shape.size()];
        this.mass = new double[shape.size()];
        this.moment = new double[shape.size()];
    }

    /** Each element's mean at a stored draw. The array is reused. */
    double[] at(int draw) {
        rng.reset(0, draw);
        Routine known = cursor.at(draw);
        curve.moveTo(draw);
        if (law.constraint().isDiscrete()) {
            sum(known);
        } else {
            integrate(known);
        }
        if (!(error() < TOLERANCE)) {
            throw refusal("its density does not add up to 1");
        }
        Arrays.setAll(moment, i -> moment[i] / mass[i]);
        return moment;
    }

    private double error() {
        double worst = 0;
        for (double total : mass) {
            worst = Math.max(worst, Math.abs(total - 1));
        }
        return worst;
    }

    private void sum(Routine known) {
        Arrays.fill(mass, 0);
        Arrays.fill(moment, 0);
        double[] starts = pilots > 0 ? known.output(2 + atoms) : new double[points.length];
        for (int step = 0;
                step < 2 * MOST_STEPS && !Arrays.stream(mass).allMatch(total -> total > 1 - LEFT_OVER);
                step++) {
            int offset = step % 2 == 0 ? -step / 2 : step / 2 + 1;
            Arrays.setAll(points, i -> starts[i] + offset);
            double[] probabilities = curve.at(points);
            IntStream.range(0, points.length).forEach(i -> add(i, probabilities[i]));
        }
    }

    private void add(int element, double weight) {
        if (weight > 0) {
            mass[element] += weight;
            moment[element] += weight * points[element];
        }
    }

    private void integrate(Routine known) {
        Line[] lines = new Line[points.length];
        Arrays.setAll(
                lines,
                i -> Line.through(
                        known.output(0)[i],
                        known.output(1)[i],
                        IntStream.range(0, pilots)
                                .mapToDouble(k -> known.output(2 + atoms + k)[i])
                                .filter(x -> !isAtom(known, atoms, i, x))));
        int nodes = COARSEST;
        do {
            Arrays.fill(mass, 0);
            Arrays.fill(moment, 0);
            addAtoms(known);
            addTrapezoids(known, lines, nodes);
            nodes *= 4;
        } while (!(error() < AIM) && nodes <= FINEST);
    }

    /** Whether a value is one of an element's first so many atoms. */
    private static boolean isAtom(Routine known, int count, int element, double x) {
        for (int k = 0; k < count; k++) {
            if (known.output(2 + k)[element] == x) {
                return true;
            }
        }
        return false;
    }

    private void addAtoms(Routine known) {
        for (int k = 0; k < atoms; k++) {
            System.arraycopy(known.output(2 + k), 0, points, 0, points.length);
            double[] probabilities = curve.at(points);
            for (int i = 0; i < points.length; i++) {
                add(i, isAtom(known, k, i, points[i]) ? 0 : probabilities[i]);
            }
        }
    }

    private void addTrapezoids(Routine known, Line[] lines, int nodes) {
        double[] deviation = new double[points.length];
        double[] far = new double[points.length];
        for (int node = -REACH * nodes; node < REACH * nodes; node++) {
            double u = (node + 0.5) / nodes;
            double spreads = Math.sinh(u);
            double width = Math.cosh(u) / nodes;
            Arrays.setAll(points, i -> lines[i].at(spreads));
            double[] densities = curve.at(points);
            for (int i = 0; i < points.length; i++) {
                double weight = densities[i] * lines[i].slopeAt(points[i]) * width;
                if (weight > 0 && Double.isFinite(weight) && !isAtom(known, atoms, i, points[i])) {
                    add(i, weight);
                    double share = weight * Math.abs(points[i] - lines[i].middle());
                    deviation[i] += share;
                    far[i] += 2 * Math.abs(u) > REACH && lines[i].isUnboundedTowards(u) ? share : 0;
                }
            }
        }
        if (error() < TOLERANCE && IntStream.range(0, far.length).anyMatch(i -> far[i] > FAR_SHARE * deviation[i])) {
            throw refusal("its tails are too heavy");
        }
    }

    private IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException("No mean can be given for " + law.signature() + ", since in some draws "
                + cause + ". Use a quantile of its predictions instead.");
    }
}
