package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.random.Rng;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The positions that a search sets out from: on the priors' side, on the data's, and far from both. */
final class SearchStarts {
    /** Enough to reach the data. */
    private static final int STEPS_TO_DATA = 40;

    private final Problem problem;
    private final Starts starts;
    private final DetachedDensity density;
    private final Point scratch;
    /** The parameters that set the spread of others. A climb would take them down the neck of their funnel. */
    private final Set<Node> spreads = new HashSet<>();

    private int made;

    SearchStarts(Problem problem, Starts starts, DetachedDensity density, Rng rng) {
        this.problem = problem;
        this.starts = starts;
        this.density = density;
        this.scratch = problem.point(rng);
        Block scales = problem.unknowns().where(Parameter::isScale);
        problem.unknowns().parameters().forEach(child -> child.parents().stream()
                .filter(scales::contains)
                .forEach(spreads::add));
        problem.density()
                .coordinates()
                .centrings()
                .values()
                .forEach(one -> spreads.addAll(Graphs.variables(List.of(one.logScale()))));
    }

    double[] nearPriors() {
        starts.place(scratch, made++);
        return density.positionOf(scratch).clone();
    }

    double[] anywhere() {
        starts.placeAnywhere(scratch, made++);
        return density.positionOf(scratch).clone();
    }

    /** Where these parameters fit the data, with no regard for the priors at the top of the model. */
    double[] nearData(Predicate<Parameter> moves, LinearMap shape) {
        double[] start = nearPriors();
        Slopes slopes = new Slopes(problem, density, moves.and(one -> !spreads.contains(one.node())));
        double[] reached =
                density.listenToData(false, slopes.climb(density.listenToData(true, start), shape, STEPS_TO_DATA));
        return Double.isFinite(density.logDensity(reached)) ? reached : start;
    }

    /** Other hills that can be seen from a mode. */
    List<double[]> inSightOf(double[] mode) {
        return new Transects(problem, density).from(mode);
    }

    /** Each of the kinds in turn. The shape is that of any mode already known. */
    double[] inTurn(int turn, boolean alsoFarOut, LinearMap shape) {
        return switch (turn % (alsoFarOut ? 6 : 4)) {
            case 0 -> nearData(parameter -> true, shape);
            case 2 -> nearData(parameter -> !parameter.isScale(), shape);
            case 1, 3 -> nearPriors();
            default -> anywhere();
        };
    }
}
