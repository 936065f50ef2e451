package io.credence.internal.language.family.combinator;

import static io.credence.expr.Functions.*;
import static io.credence.expr.Functions.real;
import static io.credence.internal.language.distribution.Supports.supportOf;
import static io.credence.internal.language.expr.Nodes.exprOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Blend;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.KnownMean;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** 0 with some probability, and otherwise a draw from the part. With a continuous part this is a hurdle model. */
public record ZeroInflated(Expr zeroChance, Checked part) implements Blend, KnownMean {
    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>(List.of(chanceArgument()));
        arguments.addAll(part.arguments());
        return arguments;
    }

    @Override
    public Support support() {
        return supportOf(part.bounds().union(new Bounds(Node.ZERO, Node.ZERO, true, false)));
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr partHasZeros = part.law().atoms().stream()
                .map(atom -> exprOf(atom).eq(0))
                .reduce(real(part.bounds().whole() ? 1 : 0), Expr::plus);
        Expr logChance = log(zeroChance);
        Expr atZero = where(partHasZeros, logAddExp(logChance, fromPart(part.logDensity(real(0)))), logChance);
        return where(x.eq(0), atZero, fromPart(part.logDensity(x)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return withZeros(x.ge(0), part.logCdf(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return withZeros(x.lt(0), part.logSurvival(x));
    }

    @Override
    public Expr logBetween(Expr from, Expr to) {
        return withZeros(from.lt(0).times(to.ge(0)), part.logBetween(from, to));
    }

    @Override
    public Expr mean() {
        return real(1).minus(zeroChance).times(part.mean());
    }

    @Override
    public Expr draw(Noise noise) {
        return where(noise.uniform().lt(zeroChance), real(0), part.draw(noise));
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return "zeroInflated(" + argument.apply(chanceArgument()) + ", "
                + part.law().written(argument) + ")";
    }

    @Override
    public List<Node> atoms() {
        return part.bounds().whole()
                ? List.of()
                : Stream.concat(part.law().atoms().stream(), Stream.of(Node.ZERO))
                        .toList();
    }

    private Argument chanceArgument() {
        return Argument.probability("zeroChance", zeroChance);
    }

    private Expr fromPart(Expr logProbability) {
        return log1p(zeroChance.neg()).plus(logProbability);
    }

    private Expr withZeros(Expr holdsZero, Expr logTail) {
        Expr own = fromPart(logTail);
        return where(holdsZero, min(logAddExp(log(zeroChance), own), 0), own);
    }
}
