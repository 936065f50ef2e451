package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.draw.Draw;
import io.credence.internal.graph.sequence.MarkovLikelihood;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.numeric.kernel.Reductions;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A Markov chain that is not seen, each of whose states emits from a distribution of its own. */
public record HiddenMarkov(Vec initial, Mat transition, int steps, Parts emissions) {
    public HiddenMarkov {
        int states = emissions.count();
        if (initial.length() != states || transition.rows() != states || transition.columns() != states) {
            throw new IllegalArgumentException("hiddenMarkov has " + states + " emissions, but initial is "
                    + nodeOf(initial).shape() + " and transition is "
                    + nodeOf(transition).shape()
                    + ". Give each state one initial probability, one row, one column and one emission.");
        }
        Shape series = emissions.first().family() instanceof VectorDistribution
                ? Shape.matrix(steps, emissions.length())
                : Shape.vector(steps);
        emissions.laws().forEach(law -> law.requireShape("The series", series));
    }

    private Real logDensity(Expr series) {
        Node byState = Concat.of(emissions.laws().stream()
                .map(law -> law.logDensity(nodeOf(series)))
                .toList());
        return (Real) exprOf(MarkovLikelihood.of(
                nodeOf(initial), nodeOf(transition), byState.reshape(Shape.matrix(emissions.count(), steps))));
    }

    private Expr draw(Shape shape) {
        int states = emissions.count();
        Draw path = new Draw("states", Shape.vector(steps), new Range(0, states - 1, true), binding -> {
            double[] chances = new double[states];
            double[] out = binding.out();
            return () -> {
                System.arraycopy(binding.input(0), 0, chances, 0, states);
                for (int t = 0; t < steps; t++) {
                    double total = Reductions.sum(chances);
                    int state =
                            total > 0 && Double.isFinite(total) ? binding.rng().nextCategorical(chances) : 0;
                    out[t] = state;
                    System.arraycopy(binding.input(1), state * states, chances, 0, states);
                }
            };
        });
        return emissions.draw(exprOf(path.apply(List.of(nodeOf(initial), nodeOf(transition)))), shape);
    }

    /** What a series of numbers and one of rows share. */
    interface Series extends Composite {
        HiddenMarkov chain();

        @Override
        default List<Argument> arguments() {
            return List.of(
                    Argument.vector("initial", chain().initial, Support.simplex()),
                    Argument.matrix("transition", chain().transition, Support.simplex()));
        }

        @Override
        default Support support() {
            return chain().emissions.envelope();
        }

        @Override
        default boolean hasAtomsInElements() {
            return chain().emissions.haveAtoms();
        }

        @Override
        default String written(Function<Argument, String> argument) {
            String rest = ", " + chain().steps + ", " + chain().emissions.written(argument) + ")";
            return arguments().stream().map(argument).collect(Collectors.joining(", ", "hiddenMarkov(", rest));
        }
    }

    /** One number at each step. */
    public record OfNumbers(HiddenMarkov chain) implements VectorDistribution, Series {

        @Override
        public int length() {
            return chain.steps;
        }

        @Override
        public Real logDensity(Vec x) {
            return chain.logDensity(x);
        }

        @Override
        public Vec draw(Noise noise) {
            return (Vec) chain.draw(Shape.vector(length()));
        }
    }

    /** One row at each step. */
    public record OfRows(HiddenMarkov chain) implements MatrixDistribution, Series {

        @Override
        public int rows() {
            return chain.steps;
        }

        @Override
        public int columns() {
            return chain.emissions.length();
        }

        @Override
        public Real logDensity(Mat x) {
            return chain.logDensity(x);
        }

        @Override
        public Mat draw(Noise noise) {
            return (Mat) chain.draw(Shape.matrix(rows(), columns()));
        }
    }
}
