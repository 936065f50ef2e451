package io.credence.internal.language.family.combinator;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Family;
import io.credence.distribution.MarkovChain;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.sequence.Trellis;
import io.credence.internal.language.distribution.ColumnLaw;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Gapped;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.distribution.Markov;
import java.util.List;
import java.util.function.Function;

/** A Markov chain that is not seen, each of whose states emits from a distribution of its own. */
public record HiddenMarkov(Markov states, Parts emissions) {
    public static HiddenMarkov of(MarkovChain chain, Family... families) {
        Parts emissions = Parts.ofOneKind("hiddenMarkov", families);
        if (!(chain instanceof Markov states)) {
            throw new IllegalArgumentException(
                    "hiddenMarkov was given a chain of another kind. Make it with MarkovChain.of.");
        }
        if (emissions.count() != states.states()) {
            throw new IllegalArgumentException("hiddenMarkov has " + emissions.count() + " emissions, but "
                    + states.states() + " states. Give each state one emission.");
        }
        Shape series = emissions.first().family() instanceof VectorDistribution
                ? Shape.matrix(states.length(), emissions.length())
                : Shape.vector(states.length());
        emissions.laws().forEach(law -> law.requireShape("The series", series));
        return new HiddenMarkov(states, emissions);
    }

    private Trellis trellis(Function<Law, Node> logDensities) {
        Node byState = Concat.of(emissions.laws().stream().map(logDensities).toList());
        return states.trellis(byState.reshape(Shape.matrix(emissions.count(), states.length())));
    }

    private Expr draw(Shape shape) {
        return emissions.draw(states.path(), shape);
    }

    /** What a series of numbers and one of rows share. */
    public interface Series extends Composite {
        HiddenMarkov chain();

        /** The states, given these data. */
        Trellis trellis(Node data);

        @Override
        default List<Argument> arguments() {
            return chain().states.arguments();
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
            return "hiddenMarkov(" + chain().states.writtenArguments(argument) + ", "
                    + chain().emissions.written(argument) + ")";
        }
    }

    /** One number at each of the steps that are seen. The chain goes on through the others. */
    public record OfNumbers(HiddenMarkov chain, Indices seen) implements Gapped, Series {
        @Override
        public int length() {
            return seen.count();
        }

        @Override
        public VectorDistribution seenAt(Indices rows) {
            return new OfNumbers(chain, seen.at(rows));
        }

        @Override
        public Trellis trellis(Node data) {
            int steps = chain.states.length();
            return chain.trellis(law -> length() == steps
                    ? law.logDensity(data)
                    : Scatter.of(new ColumnLaw(law, steps).ofRows(seen).logDensity(data), seen, Shape.vector(steps)));
        }

        @Override
        public Real logDensity(Vec x) {
            return (Real) exprOf(trellis(nodeOf(x)).logLikelihood());
        }

        @Override
        public Vec draw(Noise noise) {
            return ((Vec) chain.draw(Shape.vector(chain.states.length()))).at(seen.array());
        }
    }

    /** One row at each step. */
    public record OfRows(HiddenMarkov chain) implements MatrixDistribution, Series {

        @Override
        public int rows() {
            return chain.states.length();
        }

        @Override
        public int columns() {
            return chain.emissions.length();
        }

        @Override
        public Trellis trellis(Node data) {
            return chain.trellis(law -> law.logDensity(data));
        }

        @Override
        public Real logDensity(Mat x) {
            return (Real) exprOf(trellis(nodeOf(x)).logLikelihood());
        }

        @Override
        public Mat draw(Noise noise) {
            return (Mat) chain.draw(Shape.matrix(rows(), columns()));
        }
    }
}
