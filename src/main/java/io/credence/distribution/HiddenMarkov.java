package io.credence.distribution;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Draw;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.sequence.MarkovLikelihood;
import io.credence.internal.kernel.Reductions;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A Markov chain that is not seen, each of whose states emits from a distribution of its own. */
record HiddenMarkov(Vec initial, Mat transition, int steps, Parts emissions) {
    HiddenMarkov {
        int states = emissions.count();
        if (initial.length() != states || transition.rows() != states || transition.columns() != states) {
            throw new IllegalArgumentException("hiddenMarkov has " + states + " emissions, but initial is "
                    + initial.node().shape() + " and transition is "
                    + transition.node().shape()
                    + ". Give each state one initial probability, one row, one column and one emission.");
        }
        Shape series = emissions.first().family() instanceof VectorDistribution
                ? Shape.matrix(steps, emissions.length())
                : Shape.vector(steps);
        emissions.laws().forEach(law -> law.requireShape("The series", series));
    }

    private Real logDensity(Expr series) {
        Node byState = Concat.of(emissions.laws().stream()
                .map(law -> law.logDensity(series.node()))
                .toList());
        return (Real) Expr.of(MarkovLikelihood.of(
                initial.node(), transition.node(), byState.reshape(Shape.matrix(emissions.count(), steps))));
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
        return emissions.draw(Expr.of(path.apply(List.of(initial.node(), transition.node()))), shape);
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
    record OfNumbers(HiddenMarkov chain) implements VectorDistribution, Series {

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
    record OfRows(HiddenMarkov chain) implements MatrixDistribution, Series {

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
