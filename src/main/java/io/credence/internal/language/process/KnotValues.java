package io.credence.internal.language.process;

import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.concat;
import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.sum;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.distribution.Refinable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values of a Gaussian process with a mean of 0 at the knots of a field. */
record KnotValues(Field field, Levels labels, Real sd, Vec lengths) implements Composite, Extensible, Refinable {
    @Override
    public int length() {
        return labels.size();
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("sd", sd), Argument.vector("lengths", lengths, Support.positive()));
    }

    @Override
    public Real logDensity(Vec x) {
        Innovations matrix = Innovations.of(field.kernel(), field.knots());
        Node entries = matrix.apply(List.of(nodeOf(lengths)));
        Node innovations = Scatter.of(
                entries.times(Gather.of(nodeOf(x), new Indices(matrix.pattern().columns()))),
                new Indices(matrix.pattern().rows()),
                Shape.vector(length()));
        return sum(normal(0, sd).logDensity(exprOf(innovations)))
                .plus(sum(log(exprOf(Gather.of(entries, matrix.diagonal())))));
    }

    @Override
    public Vec draw(Noise noise) {
        return coloured(
                new SequentialSimulation(field.kernel(), field.knots(), 0),
                noise.vector(length()).normal());
    }

    @Override
    public Expr drawGiven(List<String> known, Expr values, List<String> wanted, Noise noise) {
        double[][] all = Stream.concat(known.stream(), wanted.stream())
                .map(DistinctPoints::ofLabel)
                .toArray(double[][]::new);
        return coloured(field.continuation(all, known.size()), concat(values.div(sd), noise.normal()))
                .at(IntStream.range(known.size(), all.length).toArray());
    }

    private Vec coloured(SequentialSimulation simulation, Expr given) {
        return ((Vec) exprOf(simulation.apply(List.of(nodeOf(lengths), nodeOf(given))))).times(sd);
    }

    @Override
    public boolean isNearlyExact() {
        return field.resolution().grid().isNone() && field.knots().isExact();
    }

    @Override
    public List<Expr> evidence(Vec values) {
        return List.of(sd, lengths, field.read(values, Fineness.probes(field)));
    }

    @Override
    public Optional<Coarseness> review(List<double[][]> evidence, double tolerance) {
        return new Fineness(field, evidence.get(0)[0], evidence.get(1), evidence.get(2)).review(tolerance);
    }

    @Override
    public String written(Function<Argument, String> argument) {
        Resolution resolution = field.resolution();
        return "gaussianProcess(" + field.kernel() + ", "
                + arguments().stream().map(argument).collect(Collectors.joining(", ")) + ")"
                + (resolution.grid().isNone() ? "" : " on a grid")
                + (field.knots().isExact() ? "" : ", each given " + resolution.neighbours() + " neighbours");
    }
}
