package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.independent;
import static io.credence.distribution.Distributions.normal;
import static io.credence.expr.Functions.concat;
import static io.credence.expr.Functions.real;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.distribution.Composite;
import io.credence.internal.language.distribution.Labelled;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.expr.Nodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The prior of a vector of coefficients. Those that the user chose one for are independent, and the rest jointly
 * normal.
 *
 * @param redundant the labels of columns that the data cannot tell from the others
 */
record CoefficientPrior(Levels labels, SortedMap<Integer, Law> chosen, JointNormal rest, List<String> redundant)
        implements Labelled, Composite {
    @Override
    public int length() {
        return labels.size();
    }

    @Override
    public List<Argument> arguments() {
        return chosen.values().stream()
                .flatMap(law -> law.family().arguments().stream())
                .toList();
    }

    @Override
    public Support support() {
        if (chosen.isEmpty()) {
            return Support.real();
        }
        Distribution[] parts = new Distribution[length()];
        Arrays.fill(parts, normal(0, 1));
        chosen.forEach((index, law) -> parts[index] = (Distribution) law.family());
        return independent(parts).support();
    }

    private int[] others() {
        return IntStream.range(0, length())
                .filter(index -> !chosen.containsKey(index))
                .toArray();
    }

    @Override
    public Real logDensity(Vec x) {
        return chosen.entrySet().stream()
                .map(own -> (Real) Nodes.exprOf(own.getValue().logDensityInside(Nodes.nodeOf(x.at(own.getKey())))))
                .reduce(chosen.size() == length() ? real(0) : rest.logDensity(x.at(others())), Real::plus);
    }

    @Override
    public Vec draw(Noise noise) {
        List<Expr> parts = new ArrayList<>();
        chosen.values().forEach(law -> parts.add(Nodes.exprOf(law.draw(Shape.SCALAR))));
        if (chosen.size() < length()) {
            parts.add(rest.draw(noise));
        }
        int[] positions = new int[length()];
        for (int index = 0, own = 0, other = chosen.size(); index < positions.length; index++) {
            positions[index] = chosen.containsKey(index) ? own++ : other++;
        }
        return concat(parts.toArray(Expr[]::new)).at(positions);
    }

    /** Each element's own distribution, on a line of its own. */
    @Override
    public String written(Function<Argument, String> argument) {
        double[] sds = chosen.size() == length() ? new double[0] : rest.sds();
        StringBuilder text = new StringBuilder("jointly");
        int other = 0;
        for (int index = 0; index < length(); index++) {
            String label = labels.labels().get(index);
            Law own = chosen.get(index);
            text.append("\n    ").append(label).append(" ~ ");
            text.append(own != null ? own.written(argument) : marginal(rest.mean()[other], sds[other++]));
            text.append(redundant.contains(label) ? "  (redundant: only the prior tells it from the others)" : "");
        }
        return text.toString();
    }

    private static String marginal(double mean, double sd) {
        return "normal(" + Notation.of(Site.roundedLike(mean, sd)) + ", " + Notation.of(Site.rounded(sd)) + ")";
    }
}
