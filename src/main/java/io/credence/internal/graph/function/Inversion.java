package io.credence.internal.graph.function;

import io.credence.internal.graph.Binding;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Shape;
import io.credence.internal.numeric.kernel.Crossing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** The quantile of a distribution, found by searching whichever of its log tails is the smaller. */
public final class Inversion implements Op {
    /** So that a probability that equals a step of a discrete CDF, but for rounding, finds that step. */
    private static final double STEP_TOLERANCE = 1e-14;

    private static final int OWN_INPUTS = 4;

    private final Shape shape;
    private final boolean whole;
    private final ElementFormula logCdf;
    private final ElementFormula logSurvival;

    /** The two log tails of a distribution, as formulas in the placeholder x. */
    public Inversion(Node x, Node logCdf, Node logSurvival, boolean whole) {
        this.shape = x.shape();
        this.whole = whole;
        this.logCdf = new ElementFormula(logCdf, x);
        this.logSurvival = new ElementFormula(logSurvival, x);
    }

    /** The least value between the bounds with these log probabilities below and above it. A NaN costs no search. */
    public Node of(Node logBelow, Node logAbove, Node lower, Node upper) {
        List<Node> inputs = new ArrayList<>(List.of(logBelow, logAbove, lower, upper));
        inputs.addAll(logCdf.inputs());
        inputs.addAll(logSurvival.inputs());
        return apply(inputs);
    }

    @Override
    public Node apply(List<Node> inputs) {
        return Node.of(this, shape, inputs);
    }

    @Override
    public Runnable bind(Binding binding) {
        Gap below = new Gap(logCdf.bind(binding, OWN_INPUTS), 1);
        Gap above =
                new Gap(logSurvival.bind(binding, OWN_INPUTS + logCdf.inputs().size()), -1);
        double[] out = binding.out();
        return () -> {
            for (int i = 0; i < out.length; i++) {
                double logBelow = element(binding, 0, i);
                double logAbove = element(binding, 1, i);
                Gap gap = logBelow < logAbove ? below : above;
                gap.target = Math.min(logBelow, logAbove);
                gap.tail.select(i);
                out[i] = Double.isNaN(gap.target)
                        ? Double.NaN
                        : Crossing.first(gap, element(binding, 2, i), element(binding, 3, i), whole);
            }
        };
    }

    private static double element(Binding binding, int input, int index) {
        return binding.input(input)[index * binding.stride(input)];
    }

    @Override
    public boolean isDifferentiableIn(int input) {
        return false;
    }

    @Override
    public String symbol() {
        return "quantile";
    }

    /** How far a log tail is past its target, signed so that it rises with x. */
    private final class Gap implements DoubleUnaryOperator {
        final ElementFormula.Bound tail;
        final double sign;
        double target;

        Gap(ElementFormula.Bound tail, double sign) {
            this.tail = tail;
            this.sign = sign;
        }

        @Override
        public double applyAsDouble(double x) {
            return sign * (tail.at(x) - target) + (whole ? STEP_TOLERANCE : 0);
        }
    }
}
