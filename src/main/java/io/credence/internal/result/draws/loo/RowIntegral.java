package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.ByColumn;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.loo.Blankets.Addend;
import io.credence.internal.result.draws.loo.Latents.Latent;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/**
 * One row's likelihood f with its own latent values z integrated out: ∫ f g dz / ∫ g dz, where g is all else in the
 * density that reads z. The other parameters come from the {@link Givens}, as they were last loaded.
 */
final class RowIntegral {
    /** The work of so many draws may be spent ahead, since some draws need more than others. */
    private static final int DRAWS_IN_ADVANCE = 10;

    /** Placing a node costs about as much as this many operations. */
    private static final int WORK_OF_A_NODE = 20;

    /** A count whose draws span more values than this is integrated, as a staircase. */
    private static final int MOST_SUMMED = 500;

    /** One number that is integrated over, where the program reads it, and its value in the present draw. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Coordinate(double[] array, int offset, double[] drawn, Range range, DoubleStream.Builder seen) {}

    private final List<Coordinate> coordinates = new ArrayList<>();
    private final List<Axis> axes = new ArrayList<>();
    private final List<DoubleUnaryOperator> sections = new ArrayList<>();
    private final Routine routine;
    private final double evaluationsPerDraw;
    private final boolean normalised;
    private double evaluationsLeft;
    private boolean withoutRow;

    /** @param work the most arithmetic to spend on a draw, on average */
    RowIntegral(int row, List<Latent> latents, Blankets blankets, Slicer slicer, Givens givens, double work) {
        Map<Element, Node> replacements = new LinkedHashMap<>();
        List<Element> roots = new ArrayList<>(List.of(elementOf(blankets.likelihoodOf(row), blankets)));
        blankets.of(row).forEach(addend -> roots.add(elementOf(addend, blankets)));
        List<Node> varying = new ArrayList<>();
        for (Latent latent : latents) {
            Node stored = storedValue(latent);
            Constraint support = supportOf(latent);
            Node free = slicer.coordinates(support.freeShape(stored.shape()));
            Constraint.Transformed value = support.isDiscrete()
                    ? new Constraint.Transformed(free, Node.ZERO)
                    : support.constrain(free, stored.shape());
            latent.offsets()
                    .forEach(offset -> replacements.put(
                            new Element(latent.prior().node(), offset),
                            Gather.slice(value.value(), offset - latent.offset(), Shape.SCALAR)));
            roots.add(Element.all(value.logJacobian()));
            varying.add(free);
            Node drawn = support.isDiscrete() ? stored : support.unconstrain(stored);
            for (int i = 0; i < free.size(); i++) {
                double[] present = givens.arrayOf(givens.of(new Element(drawn, i)));
                coordinates.add(
                        new Coordinate(givens.arrayOf(free), i, present, support.range(), DoubleStream.builder()));
            }
        }
        // Given its labels, a continuous value is smooth in the others.
        coordinates.sort(Comparator.comparing(coordinate -> !coordinate.range.whole()));
        List<Node> slices = slicer.slice(roots, replacements);
        List<Node> outputs = List.of(
                slices.get(0), Sum.all(slices.stream().skip(1).map(Node::sum).toList()));
        this.routine = Program.staged(outputs, varying).bind(givens.arrays(), Rng.of(0));
        this.evaluationsPerDraw = work / (WORK_OF_A_NODE + workOf(outputs, varying));
        this.evaluationsLeft = DRAWS_IN_ADVANCE * evaluationsPerDraw;
        this.normalised = blankets.isNormalised(row);
    }

    private static Element elementOf(Addend addend, Blankets blankets) {
        Node array = blankets.arrays().get(addend.array());
        return addend.offset() == Addend.EVERY ? Element.all(array) : new Element(array, addend.offset());
    }

    private static Node storedValue(Latent latent) {
        Node all = latent.prior().node();
        return latent.size() > 1 && latent.size() == all.size()
                ? all
                : Gather.slice(all, latent.offset(), latent.size() == 1 ? Shape.SCALAR : Shape.vector(latent.size()));
    }

    private static Constraint supportOf(Latent latent) {
        Constraint support = latent.prior().law().constraint();
        if ((support instanceof ByColumn columns ? columns.bounds() : support) instanceof Bounds all) {
            return new Bounds(
                    Gather.slice(all.lower(), latent.offset() % all.lower().size(), Shape.SCALAR),
                    Gather.slice(all.upper(), latent.offset() % all.upper().size(), Shape.SCALAR),
                    all.whole(),
                    all.open());
        }
        return support;
    }

    private static double workOf(List<Node> outputs, List<Node> varying) {
        return Graphs.dependents(Graphs.order(outputs), varying::contains).stream()
                .mapToDouble(node -> node.op().work(node))
                .sum();
    }

    /** Notes where the latent values lie in the present draw. */
    void survey() {
        coordinates.stream()
                .filter(coordinate -> Double.isFinite(coordinate.drawn[0]))
                .forEach(coordinate -> coordinate.seen.add(coordinate.drawn[0]));
    }

    /** Lays out the axes over what the surveys saw. */
    void endSurvey() {
        // A wide search costs little in one dimension, and finds a mode that the chains missed.
        boolean single = coordinates.stream().filter(one -> !one.range.whole()).count() == 1;
        for (Coordinate coordinate : coordinates) {
            double[] finite = coordinate.seen.build().toArray();
            Trace seen = Trace.ofChain(finite.length == 0 ? new double[1] : finite);
            Range range = coordinate.range;
            boolean summed = range.whole() && seen.quantile(1) - seen.quantile(0) < MOST_SUMMED;
            axes.add(summed ? new Summation(range, seen, !normalised) : new Quadrature(seen, single));
            int next = axes.size();
            sections.add(value -> {
                double at = range.whole() ? Math.rint(value) : value;
                coordinate.array[coordinate.offset] = at;
                boolean outside = range.whole() && (at < range.lower() || at > range.upper());
                return outside ? Double.NEGATIVE_INFINITY : logIntegralFrom(next);
            });
        }
    }

    /** The row's log likelihood at the present draw; NaN if the integrals do not settle within the work allowed. */
    double logLikelihood() {
        return logIntegral(false) - logNormaliser();
    }

    /** The log of ∫ g dz. */
    double logNormaliser() {
        return normalised ? 0 : logIntegral(true);
    }

    private double logIntegral(boolean ofBlanketAlone) {
        withoutRow = ofBlanketAlone;
        evaluationsLeft += normalised ? evaluationsPerDraw : evaluationsPerDraw / 2;
        routine.prepare();
        return logIntegralFrom(0);
    }

    private double logIntegralFrom(int axis) {
        if (axis < axes.size()) {
            return axes.get(axis).logIntegral(sections.get(axis), coordinates.get(axis).drawn[0]);
        }
        if (--evaluationsLeft < 0) {
            return Double.NaN;
        }
        routine.run();
        double log = routine.output(1)[0] + (withoutRow ? 0 : routine.output(0)[0]);
        return Double.isFinite(log) ? log : Double.NEGATIVE_INFINITY;
    }
}
