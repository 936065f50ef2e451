package io.credence.internal.graph;

import static io.credence.internal.graph.Numerically.assertClose;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class IdentitiesTest {
    private record Step(UnaryOperator<Node> rewritten, DoubleUnaryOperator plain) {
        Step then(Step next) {
            return new Step(x -> next.rewritten.apply(rewritten.apply(x)), x -> {
                double inner = plain.applyAsDouble(x);
                // Plain arithmetic is no reference once it has overflowed or cancelled.
                boolean sound = Math.abs(inner) < 15 && Math.abs(inner) > 1e-4 && Math.abs(Math.abs(inner) - 1) > 1e-4;
                return sound ? next.plain.applyAsDouble(inner) : Double.NaN;
            });
        }
    }

    private static final List<Step> STEPS = List.of(
            new Step(Node::neg, x -> -x),
            new Step(Node::exp, Math::exp),
            new Step(Node::log, Math::log),
            new Step(Unary.LOG1P::of, Math::log1p),
            new Step(Unary.ABS::of, Math::abs),
            new Step(Unary.FLOOR::of, x -> Math.abs(x - Math.rint(x)) < 1e-9 ? Double.NaN : Math.floor(x)),
            new Step(Unary.INV_LOGIT::of, x -> 1 / (1 + Math.exp(-x))),
            new Step(Unary.NORMAL_CDF::of, Unary.NORMAL_CDF::at),
            new Step(x -> x.times(x), x -> x * x),
            new Step(x -> x.pow(0.5), Math::sqrt),
            new Step(x -> x.pow(-0.5), x -> 1 / Math.sqrt(x)),
            new Step(x -> x.pow(3), x -> x * x * x),
            new Step(Node.ONE::div, x -> 1 / x),
            new Step(Node.ONE::minus, x -> 1 - x),
            new Step(Node.ONE::plus, x -> 1 + x),
            new Step(x -> x.plus(x.exp().neg()), x -> x - Math.exp(x)),
            new Step(x -> Constant.of(2).minus(x.times(-1)), x -> 2 + x));

    @Test
    void everyChainOfThreeFunctionsAgreesWithPlainArithmetic() {
        for (Step first : STEPS) {
            for (Step second : STEPS) {
                for (Step third : STEPS) {
                    Step chain = first.then(second).then(third);
                    check(chain, Range.ANY, -1.3);
                    check(chain, Range.ANY, -0.4);
                    check(chain, Range.NON_NEGATIVE, 1.7);
                    check(chain, Range.UNIT, 0.3);
                }
            }
        }
    }

    private static void check(Step chain, Range range, double at) {
        double expected = chain.plain.applyAsDouble(at);
        if (Double.isFinite(expected)) {
            Node x = Variable.parameter("x", Shape.SCALAR, range, new Scope(null), 0);
            Node node = chain.rewritten.apply(x);
            assertClose(node, Evaluator.value(node, Map.of(x, new double[] {at})), new double[] {expected}, 1e-9);
        }
    }

    @Test
    void logsOfProbabilitiesSurviveWherePlainArithmeticUnderflows() {
        Node x = Variable.placeholder("x", Shape.SCALAR);
        Map<Node, double[]> far = Map.of(x, new double[] {800});
        assertThat(Evaluator.value(Node.ONE.minus(Unary.INV_LOGIT.of(x)).log(), far))
                .containsExactly(-800);
        assertThat(Evaluator.value(x.exp().plus(1).log(), far)).containsExactly(800);
        double mills = -320_000 - Math.log(800 * Math.sqrt(2 * Math.PI));
        assertThat(Evaluator.value(Unary.NORMAL_CDF.of(x.neg()).log(), far)[0])
                .isCloseTo(mills, withinPercentage(1e-8));
    }
}
