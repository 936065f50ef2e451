package io.credence.expr;

import static io.credence.Refusals.assertRefused;
import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.rewrite.Gradient;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExprTest {
    private static final Mat WIDE = mat(new double[][] {{1, 2, 3}, {4, 5, 6}});

    private static double[] value(Expr x) {
        return nodeOf(x).values();
    }

    @Test
    void aNumberBroadcastsAndTheResultKeepsItsExactType() {
        Vec shifted = real(10).minus(new double[] {1, 2});
        Mat halves = WIDE.div(2);
        assertThat(value(shifted)).containsExactly(9, 8);
        assertThat(value(halves.le(1))).containsExactly(1, 1, 0, 0, 0, 0);
        assertThat(value(where(shifted.gt(8), 1, -1))).containsExactly(1, -1);
    }

    @Test
    void matricesAreReadRowByRow() {
        assertThat(value(WIDE.at(1, 0))).containsExactly(4);
        assertThat(value(WIDE.column(2))).containsExactly(3, 6);
        assertThat(value(WIDE.transpose())).containsExactly(1, 4, 2, 5, 3, 6);
        assertThat(value(WIDE.selectRows(new int[] {1, 1}))).containsExactly(4, 5, 6, 4, 5, 6);
        assertThat(value(WIDE.dot(vec(1, 0, -1)))).containsExactly(-2, -2);
        assertThat(value(WIDE.dot(WIDE.transpose()))).containsExactly(14, 32, 32, 77);
        assertThat(value(rowSums(WIDE))).containsExactly(6, 15);
        assertThat(value(columnSums(WIDE))).containsExactly(5, 7, 9);
        assertThat(value(repeatColumns(vec(1, 2), 2))).containsExactly(1, 1, 2, 2);
        assertThat(value(cumulativeSum(WIDE.row(1)))).containsExactly(4, 9, 15);
    }

    @Test
    void linearAlgebraMatchesSmallCasesWorkedByHand() {
        Mat a = mat(new double[][] {{4, 2}, {2, 10}});
        assertThat(value(cholesky(a))).containsExactly(2, 0, 1, 3);
        assertClose("x", value(solve(a, vec(8, 22))), new double[] {1, 2}, 1e-14);
        assertClose("x", value(solve(a, a.dot(WIDE))), value(WIDE), 1e-14);
        assertClose("x", value(solveLower(cholesky(a), a)), new double[] {2, 1, 0, 3}, 1e-14);
        assertClose("log|a|", value(logDeterminant(a)), new double[] {Math.log(36)}, 1e-14);
    }

    @Test
    void softmaxAndLogSumExpDoNotOverflow() {
        assertClose("shares", value(softmax(vec(1e15, 1e15))), new double[] {0.5, 0.5}, 1e-15);
        assertClose("total", value(logSumExp(vec(-2000, -2000))), new double[] {Math.log(2) - 2000}, 1e-15);
    }

    @Test
    void sizesAreCheckedWhereTheExpressionIsWritten() {
        assertRefused(() -> vec(1, 2).plus(vec(1, 2, 3)), "length 2", "length 3");
        assertRefused(() -> identity(2).plus(vec(1, 2)), "repeatRows or repeatColumns");
        assertRefused(() -> WIDE.dot(WIDE), "2 x 3", "transpose");
        assertRefused(() -> mat(new double[][] {{1, 2}, {3}}), "values[1] has length 1");
        assertRefused(() -> vec(1, 2).slice(1, 3), "from 1 to 3");
        assertRefused(() -> solve(identity(2), vec(1, 2, 3)), "2 x 2", "length 3");
        assertRefused(() -> logDeterminant(WIDE), "square");
    }

    @Test
    void dataThatCannotBeMeantAreRefused() {
        assertRefused(() -> vec(1, Double.NaN), "values[1] is NaN");
        assertRefused(() -> vec(5, 6, 7).at(new int[] {1, 2, 3}), "index[2] is 3", "subtract 1");
        assertRefused(() -> vec(5, 6, 7).at(vec(0.5)), "0.5", "whole");
        assertRefused(() -> cholesky(mat(new double[][] {{1, 2}, {2, 1}})), "positive definite");
        assertRefused(() -> solve(mat(new double[][] {{1, 2}, {2, 4}}), vec(1, 1)), "singular");
    }

    @Test
    void changingAnArrayAfterwardsChangesNothing() {
        double[] values = {1, 2};
        double[][] rows = {values};
        int[] indices = {1, 1, 0};
        Node x = Variable.placeholder("x", Shape.vector(2));
        Vec all = concat(vec(values), mat(rows), ((Vec) exprOf(x)).times(values).at(indices));
        values[0] = 9;
        indices[0] = 0;
        assertThat(Evaluator.value(nodeOf(all), Map.of(x, new double[] {1, 10})))
                .containsExactly(1, 2, 1, 2, 20, 20, 1);
    }

    @Test
    void whereKeepsANaNThatItDoesNotTakeOutOfValueAndGradient() {
        Node node = Variable.placeholder("x", Shape.vector(2));
        Vec x = (Vec) exprOf(node);
        Node total = nodeOf(sum(where(x.gt(0), sqrt(x), x.times(3))));
        Map<Node, double[]> point = Map.of(node, new double[] {4, -1});
        assertThat(Evaluator.value(total, point)).containsExactly(-1);
        assertThat(Evaluator.value(Gradient.of(total, List.of(node)).get(0), point))
                .containsExactly(0.25, 3);
    }

    @Test
    void plainJavaSeesItsInputsInOrderAndCannotDisturbThem() {
        Vec x = vec(3, 1);
        Real first = apply(
                values -> {
                    double given = values[0];
                    Arrays.sort(values);
                    return given + values[0];
                },
                x,
                real(2));
        assertThat(value(concat(first, x))).containsExactly(4, 3, 1);
    }
}
