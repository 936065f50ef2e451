package io.credence.internal.problem;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A product of data with more columns than rows, and coefficients that each have a scale or an indicator of their own,
 * as under a horseshoe prior. A few columns then explain the rows, and each choice of them is a mode.
 *
 * @param vectors the parameters that have an element for each column
 * @param predictor a placeholder for the product
 * @param rows the log density of the statements that read the product, as a function of that
 */
public record SparseRegression(Node product, Block vectors, Node predictor, Node rows) {
    public Node design() {
        return product.input(0);
    }

    public Node coefficients() {
        return product.input(1);
    }

    /** In the statements as they were declared, since folding takes some of their terms past the product. */
    static List<SparseRegression> in(Block unknowns, List<Node> statements) {
        return Graphs.order(statements).stream()
                .filter(node -> node.op() == MatrixProduct.PRODUCT
                        && node.input(0).isConstant()
                        && node.input(1).shape().rank() == 1
                        && node.input(1).size() > node.size())
                .flatMap(product -> of(product, unknowns, statements))
                .toList();
    }

    private static Stream<SparseRegression> of(Node product, Block unknowns, List<Node> statements) {
        List<Node> read = Graphs.order(List.of(product.input(1)));
        Block alike =
                unknowns.where(one -> one.node().size() == product.input(1).size() && one.support() instanceof Bounds);
        List<Node> parents = alike.parameters().stream()
                .filter(one -> read.contains(one.node()))
                .map(Parameter::parents)
                .flatMap(List::stream)
                .toList();
        Block vectors = alike.where(one -> read.contains(one.node()) || parents.contains(one.node()));
        if (vectors.parameters().size() < 2 || read.stream().anyMatch(node -> node.isConstant() && !node.isScalar())) {
            return Stream.empty();
        }
        Node predictor = Variable.placeholder("predictor", product.shape());
        Node rows = Graphs.substitute(
                Sum.all(statements.stream()
                        .filter(one -> Graphs.order(List.of(one)).contains(product))
                        .map(Node::sum)
                        .toList()),
                Map.of(product, predictor));
        return Graphs.variables(List.of(rows)).stream().anyMatch(vectors::contains)
                ? Stream.empty()
                : Stream.of(new SparseRegression(product, vectors, predictor, rows));
    }
}
