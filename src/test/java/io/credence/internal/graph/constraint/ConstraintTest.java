package io.credence.internal.graph.constraint;

import static io.credence.internal.graph.Numerically.assertClose;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ConstraintTest {
    /** {@code counted} picks the elements over which a density is taken. */
    record Case(Constraint constraint, Shape shape, IntPredicate counted) {}

    private static Bounds bounds(double lower, double upper) {
        return new Bounds(Constant.of(lower), Constant.of(upper), false, false);
    }

    static Stream<Case> cases() {
        double infinity = Double.POSITIVE_INFINITY;
        List<Case> cases = new ArrayList<>();
        for (int n = 1; n <= 4; n++) {
            int size = n;
            Shape square = Shape.matrix(n, n);
            cases.add(new Case(Covariance.COVARIANCE, square, i -> i % size <= i / size));
            cases.add(new Case(CholeskyFactor.CHOLESKY_FACTOR, square, i -> i % size <= i / size));
            cases.add(new Case(CorrelationFactor.CORRELATION_FACTOR, square, i -> i % size < i / size));
            for (Shape shape : List.of(Shape.vector(n), Shape.matrix(2, n))) {
                cases.add(new Case(Simplex.SIMPLEX, shape, i -> i % size > 0));
                for (Bounds bounds : List.of(Bounds.REAL, bounds(2, infinity), bounds(-infinity, -1), bounds(-1, 4))) {
                    cases.add(new Case(bounds, shape, i -> true));
                    cases.add(new Case(new Increasing(bounds), shape, i -> true));
                }
            }
        }
        return cases.stream();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theMapLandsInTheSetIsUndoneAndHasItsJacobian(Case tested) {
        Constraint constraint = tested.constraint();
        Node free = Variable.placeholder("free", constraint.freeShape(tested.shape()));
        double[] at = new Random(free.size()).doubles(free.size(), -1.5, 1.5).toArray();
        Map<Node, double[]> point = Map.of(free, at);
        Constraint.Transformed transformed = constraint.constrain(free, tested.shape());
        Node value = Constant.of(
                tested.shape(), Evaluator.value(transformed.value(), point).clone());

        constraint
                .conditions(value)
                .forEach(condition -> assertThat(condition.holds().values()).doesNotContain(0));
        assertClose("the free values", constraint.unconstrain(value).values(), at, 1e-10);

        Node counted = Gather.of(
                transformed.value(),
                new Indices(IntStream.range(0, value.size())
                        .filter(tested.counted())
                        .toArray()));
        double volume = at.length == 0 ? 1 : new SimpleMatrix(Numerically.slopes(counted, free, point)).determinant();
        Node logJacobian = transformed.logJacobian().sum();
        assertClose(
                "the log Jacobian",
                Evaluator.value(logJacobian, point),
                new double[] {Math.log(Math.abs(volume))},
                1e-7);
        Numerically.assertGradient(Unary.SIN.of(counted).sum().plus(logJacobian), List.of(free), point);
    }
}
