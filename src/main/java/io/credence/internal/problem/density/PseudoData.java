package io.credence.internal.problem.density;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.Columns;
import io.credence.internal.graph.algebra.MatrixProduct;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A normal stand-in for what the data say of each row x = location + factor·z of a hierarchy. Moved coordinates are
 * standard under the prior times that stand-in, whatever the location and factor are. So a row is centred along just
 * those combinations that its data pin down, and non-centred along the rest. It starts at 0, where they are z itself.
 */
public final class PseudoData {
    /** Each row's Cholesky factor is written out, in operations that grow as the cube of this. */
    static final int WIDEST = 4;

    private final Node location;
    private final Node factor;
    private final int width;
    private final Node precision;
    private final Node centre;
    private final Node pull;

    /** The Cholesky factor C of the precision of z, and C⁻¹ times the slope at z = 0. Each entry has all rows. */
    private final Node[][] root;

    private final Node[] shift;

    PseudoData(Node location, Node factor, Shape shape) {
        this.location = Columns.inEachRow(location, shape);
        this.factor = factor;
        this.width = shape.columns();
        this.precision = Variable.placeholder("precision", Shape.matrix(shape.rows(), width * width));
        this.centre = Variable.placeholder("centre", shape);
        this.pull = Variable.placeholder("pull", shape);
        this.root = new Node[width][width];
        this.shift = new Node[width];
        Node curvature = MatrixProduct.of(precision, kroneckerSquare());
        Node slope = MatrixProduct.of(pull.plus(timesPrecision(centre.minus(this.location))), factor);
        for (int i = 0; i < width; i++) {
            Node rest = column(slope, i);
            for (int j = 0; j <= i; j++) {
                Node entry = column(curvature, i * width + j);
                for (int k = 0; k < j; k++) {
                    entry = entry.minus(root[i][k].times(root[j][k]));
                }
                root[i][j] = j < i ? entry.div(root[j][j]) : entry.plus(1).pow(0.5);
                rest = j < i ? rest.minus(root[i][j].times(shift[j])) : rest.div(root[i][i]);
            }
            shift[i] = rest;
        }
    }

    /** The matrix that takes H, laid out as a row, to factorᵀ·H·factor. */
    private Node kroneckerSquare() {
        int cells = width * width;
        Shape shape = Shape.matrix(cells, cells);
        return Gather.of(factor, Indices.of(shape.size(), i -> i / cells / width * width + i % cells / width), shape)
                .times(Gather.of(factor, Indices.of(shape.size(), i -> i / cells % width * width + i % width), shape));
    }

    private Node timesPrecision(Node rows) {
        int size = precision.size();
        Node spread =
                Gather.of(rows, Indices.of(size, i -> i / (width * width) * width + i % width), precision.shape());
        return Scatter.of(precision.times(spread), Indices.of(size, i -> i / width), rows.shape());
    }

    private static Node column(Node matrix, int index) {
        int width = matrix.shape().columns();
        return Gather.of(matrix, Indices.of(matrix.shape().rows(), row -> row * width + index));
    }

    private Node fromColumns(Node[] columns) {
        return Gather.transpose(Concat.of(List.of(columns))
                .reshape(Shape.matrix(width, centre.shape().rows())));
    }

    /** z, for these coordinates. */
    Node noise(Node moved) {
        Node[] z = new Node[width];
        for (int i = width - 1; i >= 0; i--) {
            Node rest = shift[i].plus(column(moved, i));
            for (int k = i + 1; k < width; k++) {
                rest = rest.minus(root[k][i].times(z[k]));
            }
            z[i] = rest.div(root[i][i]);
        }
        return fromColumns(z);
    }

    Node moved(Node noise) {
        Node[] moved = new Node[width];
        for (int i = 0; i < width; i++) {
            moved[i] = shift[i].neg();
            for (int k = i; k < width; k++) {
                moved[i] = moved[i].plus(root[k][i].times(column(noise, k)));
            }
        }
        return fromColumns(moved);
    }

    Node logJacobian() {
        return IntStream.range(0, width)
                .mapToObj(i -> root[i][i])
                .reduce(Node::times)
                .orElseThrow()
                .log()
                .neg();
    }

    /** The location of each row. */
    public Node location() {
        return location.broadcast(centre.shape());
    }

    public Node factor() {
        return factor;
    }

    /** A placeholder for each row's matrix, laid out as a row. */
    public Node precision() {
        return precision;
    }

    /** A placeholder for the x about which each stand-in is written. */
    public Node centre() {
        return centre;
    }

    /** A placeholder for the slope of its log there. */
    public Node pull() {
        return pull;
    }
}
