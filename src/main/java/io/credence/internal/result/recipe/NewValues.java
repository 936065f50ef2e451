package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.groupsOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.Noise;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.result.draws.Draws.Quantity;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A draw of the elements that a parameter has and its fit lacks.
 *
 * @param offsets where in the parameter each element of the draw belongs
 * @param given any stored quantities that the draw reads, apart from the model's parameters
 */
record NewValues(Node draw, int[] offsets, List<Quantity> given) {
    static NewValues all(Prior prior) {
        return new NewValues(
                fresh(prior, prior.node().shape()),
                IntStream.range(0, prior.node().size()).toArray(),
                List.of());
    }

    /** For a parameter that has some of the fit's. */
    static NewValues of(Prior prior, Alignment alignment, Quantity fitted) {
        Family family = prior.law().family();
        Shape shape = prior.node().shape();
        int width = shape.columns();
        int[] rows = alignment.rows().fresh();
        int[] columns = alignment.columns().fresh();
        int[] inNewRows = Arrays.stream(rows)
                .flatMap(row -> IntStream.range(row * width, (row + 1) * width))
                .toArray();
        int[] inNewColumns = IntStream.range(0, columns.length == 0 ? 0 : shape.rows())
                .filter(row -> alignment.rows().sourceOf(row) != Alignment.NEW)
                .flatMap(row -> Arrays.stream(columns).map(column -> row * width + column))
                .toArray();
        if (family instanceof Distribution) {
            int[] offsets = IntStream.concat(Arrays.stream(inNewRows), Arrays.stream(inNewColumns))
                    .toArray();
            return independent(prior, offsets, Shape.vector(offsets.length));
        }
        if (family instanceof VectorDistribution && shape.rank() == 2 && inNewColumns.length == 0) {
            return independent(prior, inNewRows, Shape.matrix(rows.length, width));
        }
        if (!(family instanceof Extensible series)) {
            throw new IllegalArgumentException(prior + " ties its elements together, and cannot say what further ones"
                    + " would be. Declare independent steps or effects, and build the vector from them.");
        }
        NewValues extension = extension(prior, series, alignment, fitted, shape.rank() == 1 ? inNewRows : inNewColumns);
        return shape.rank() == 1 || rows.length == 0
                ? extension
                : extension.and(independent(prior, inNewRows, Shape.matrix(rows.length, width)));
    }

    /** Groups are independent given their parents, so the fitted ones say nothing more of a new one. */
    private static NewValues independent(Prior prior, int[] offsets, Shape shape) {
        boolean allAlike = prior.law().shape().rank() < shape.rank();
        return allAlike ? new NewValues(fresh(prior, shape), offsets, List.of()) : picked(prior, offsets);
    }

    /** Some of a draw of all the elements, for independent ones that may each have a distribution of their own. */
    static NewValues picked(Prior prior, int[] offsets) {
        return new NewValues(Gather.of(fresh(prior, prior.node().shape()), new Indices(offsets)), offsets, List.of());
    }

    private static NewValues extension(
            Prior prior, Extensible series, Alignment alignment, Quantity fitted, int[] offsets) {
        Shape shape = prior.node().shape();
        int axis = shape.rank() - 1;
        int[] fresh = (axis == 0 ? alignment.rows() : alignment.columns()).fresh();
        List<String> own = labelsAlong(prior.value(), axis);
        List<String> wanted = Arrays.stream(fresh).mapToObj(own::get).toList();
        // The fit's own handle belongs to another model.
        Node stored = Variable.placeholder(
                prior.name(), nodeOf(fitted.value()).shape(), prior.node().range());
        Node values = axis == 0
                ? stored
                : Gather.rows(
                        stored,
                        Indices.of(
                                shape.rows(),
                                row -> Math.max(0, alignment.rows().sourceOf(row))));
        Noise noise = Noises.of(axis == 0 ? Shape.vector(fresh.length) : Shape.matrix(shape.rows(), fresh.length));
        Node draw = nodeOf(series.drawGiven(labelsAlong(fitted.value(), axis), exprOf(values), wanted, noise));
        int length = own.size();
        Indices picks = Indices.of(
                offsets.length,
                i -> offsets[i] / length * fresh.length + Arrays.binarySearch(fresh, offsets[i] % length));
        return new NewValues(
                Gather.of(draw, picks), offsets, List.of(new Quantity(prior.name(), exprOf(stored), fitted.traces())));
    }

    static List<String> labelsAlong(Expr handle, int axis) {
        Levels groups = groupsOf(handle, axis);
        return groups != null
                ? groups.labels()
                : IntStream.range(0, Alignment.length(nodeOf(handle).shape(), axis))
                        .mapToObj(Integer::toString)
                        .toList();
    }

    private NewValues and(NewValues other) {
        return new NewValues(
                Concat.of(List.of(draw, other.draw)),
                IntStream.concat(Arrays.stream(offsets), Arrays.stream(other.offsets))
                        .toArray(),
                given);
    }

    private static Node fresh(Prior prior, Shape shape) {
        return prior.law()
                .findDraw(shape)
                .orElseThrow(() -> new IllegalArgumentException("These rows need new values of " + prior + ", which"
                        + " cannot be drawn from. Give it a proper prior, whose family defines draw."));
    }
}
