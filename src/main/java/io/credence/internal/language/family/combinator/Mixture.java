package io.credence.internal.language.family.combinator;

import static io.credence.expr.Functions.*;
import static io.credence.internal.language.distribution.Supports.supportOf;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Blend;
import io.credence.internal.language.distribution.Checked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A draw from one of several parts. The weights are one vector, or a matrix with a row for each row of data. */
public record Mixture(MixtureWeights weights, List<Checked> parts) implements Blend {
    public static Distribution of(Expr weights, Distribution... parts) {
        MixtureWeights shares = MixtureWeights.of(weights, parts.length);
        List<Checked> checked = Arrays.stream(parts).map(Checked::of).toList();
        Checked first = checked.get(0);
        for (Checked part : checked) {
            if (part.bounds().whole() != first.bounds().whole() || !haveSameAtoms(part, first)) {
                throw new IllegalArgumentException("Cannot mix " + first + " with " + part
                        + ", since a probability and a density do not add. Use parts of one kind,"
                        + " and put zeroInflated or censored around the mixture.");
            }
        }
        return Checked.of(new Mixture(shares, checked));
    }

    private static boolean haveSameAtoms(Checked a, Checked b) {
        List<Node> own = a.law().atoms();
        List<Node> shared = Graphs.share(
                Stream.concat(own.stream(), b.law().atoms().stream()).toList());
        return shared.subList(0, own.size()).equals(shared.subList(own.size(), shared.size()));
    }

    @Override
    public List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>(List.of(weights.argument()));
        parts.forEach(part -> arguments.addAll(part.arguments()));
        return arguments;
    }

    @Override
    public Support support() {
        return supportOf(
                parts.stream().map(Checked::bounds).reduce(Bounds::union).orElseThrow());
    }

    @Override
    public Expr logDensity(Expr x) {
        return logWeighted(part -> part.logDensity(x));
    }

    @Override
    public Expr logCdf(Expr x) {
        return min(logWeighted(part -> part.logCdf(x)), 0);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return min(logWeighted(part -> part.logSurvival(x)), 0);
    }

    @Override
    public Expr logBetween(Expr from, Expr to) {
        return logWeighted(part -> part.logBetween(from, to));
    }

    @Override
    public Expr draw(Noise noise) {
        Expr chosen = noise.categorical(weights.value());
        Expr drawn = parts.get(0).draw(noise);
        for (int k = 1; k < parts.size(); k++) {
            drawn = where(chosen.eq(k), parts.get(k).draw(noise), drawn);
        }
        return drawn;
    }

    @Override
    public String written(Function<Argument, String> argument) {
        return parts.stream()
                .map(part -> part.law().written(argument))
                .collect(Collectors.joining(", ", "mixture(" + argument.apply(weights.argument()) + ", ", ")"));
    }

    @Override
    public List<Node> atoms() {
        return parts.get(0).law().atoms();
    }

    private Expr logWeighted(Function<Checked, Expr> logTerm) {
        return weights.logAverage(k -> logTerm.apply(parts.get(k)));
    }
}
