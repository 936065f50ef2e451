package io.credence.generated.wild;

import io.credence.generated.soak.Dice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/** Integrals over a model's unknowns, one {@link Curve} or sum inside another. */
final class Quadrature {
    private final List<Unknown> unknowns;
    private final ToDoubleFunction<double[]> logDensity;
    private final List<double[]> firstPoints;
    private final List<Bump> bumps;
    private final double[] point;

    Quadrature(WildModel model) {
        this(model, model::logDensity, 0);
    }

    /** Each pass reads the density at other points. */
    Quadrature(WildModel model, ToDoubleFunction<double[]> logDensity, int pass) {
        this.bumps = model.bumps();
        this.unknowns = model.unknowns().stream()
                .sorted(Comparator.comparing(Unknown::isDiscrete).reversed())
                .toList();
        this.logDensity = logDensity;
        this.firstPoints = model.unknowns().stream()
                .map(unknown -> unknown.firstPoints(0.31 + 0.037 * pass))
                .toList();
        this.point = new double[unknowns.size()];
    }

    double logIntegral() {
        return logIntegral(unknowns);
    }

    /** With this unknown outermost. */
    Margin margin(Unknown unknown) {
        List<Unknown> others = new ArrayList<>(unknowns);
        others.remove(unknown);
        return margin(unknown, others);
    }

    /** Points from the posterior, one unknown after another. */
    List<double[]> sample(int count, RandomGenerator random) {
        Margin outer = margin(unknowns.get(0));
        List<double[]> points = new ArrayList<>();
        while (points.size() < count) {
            for (int i = 0; i < unknowns.size(); i++) {
                Unknown unknown = unknowns.get(i);
                Margin margin = i == 0 ? outer : margin(unknown, unknowns.subList(i + 1, unknowns.size()));
                double drawn = Margin.quantile(margin::cdf, random.nextDouble());
                point[unknown.index()] = unknown.isDiscrete() ? Math.rint(drawn) : drawn;
            }
            points.add(point.clone());
        }
        return points;
    }

    private double logIntegral(List<Unknown> over) {
        return over.isEmpty()
                ? logDensity.applyAsDouble(point)
                : margin(over.get(0), over.subList(1, over.size())).logIntegral();
    }

    private Margin margin(Unknown unknown, List<Unknown> inner) {
        DoubleUnaryOperator given = u -> {
            point[unknown.index()] = u;
            return logIntegral(inner);
        };
        if (!unknown.isDiscrete()) {
            DoubleStream tops = bumps.stream().flatMapToDouble(bump -> bump.along(unknown, point));
            return new Curve(
                    DoubleStream.concat(Arrays.stream(firstPoints.get(unknown.index())), tops)
                            .toArray(),
                    given);
        }
        return new States(Dice.rows(unknown.states(), given::applyAsDouble));
    }
}
