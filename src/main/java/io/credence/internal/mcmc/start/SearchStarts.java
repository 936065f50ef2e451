package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.problem.discrete.Switch;
import io.credence.internal.sampler.mode.Lbfgs;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The positions that a search sets out from: on the priors' side, on the data's, and far from both. */
final class SearchStarts {
    /** Enough to reach the data. */
    private static final int STEPS_TO_DATA = 40;

    /** Between logs, a factor of 20,000. */
    private static final double WIDENING = 10;

    private final Problem problem;
    private final Starts starts;
    private final DetachedDensity density;
    private final Point scratch;
    /** The parameters that set the spread of others. A climb would take them down the neck of their funnel. */
    private final Set<Node> spreads = new HashSet<>();

    private final List<Parameter> switches;
    private final Rng rng;
    private int made;
    private int switchings;

    SearchStarts(Problem problem, Starts starts, DetachedDensity density, Rng rng) {
        this.problem = problem;
        this.starts = starts;
        this.density = density;
        this.scratch = problem.point(rng);
        this.switches =
                Switch.in(problem).stream().map(Switch::parameter).distinct().toList();
        this.rng = rng;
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
    double[] nearData(Predicate<Parameter> moves, Slopes.Climber climber) {
        double[] start = switched(nearPriors());
        Slopes slopes = new Slopes(problem, density, moves.and(one -> !spreads.contains(one.node())));
        double[] reached = density.listenToData(false, slopes.climb(density.listenToData(true, start), climber));
        return Double.isFinite(density.logDensity(reached)) ? reached : start;
    }

    /**
     * Ordinary starts tend to have a switch off, since what it switches fits the data badly until it has climbed. The
     * first two have all on.
     */
    private double[] switched(double[] start) {
        double[] position = start.clone();
        int turn = switchings++;
        for (Parameter parameter : switches) {
            Range range = parameter.node().range();
            int values = (int) (range.upper() - range.lower()) + 1;
            for (int i : problem.density().coordinates().of(Block.of(parameter))) {
                position[i] = range.lower() + (turn < 2 ? values - 1 : rng.nextInt(values)) + 0.5;
            }
        }
        return !switches.isEmpty() && Double.isFinite(density.logDensity(position)) ? position : start;
    }

    /** A start whose scales are large enough to take up any conflict. */
    double[] withWideScales() {
        double[] start = nearPriors();
        double[] wide = start.clone();
        Block scales = problem.unknowns().where(one -> spreads.contains(one.node()));
        Arrays.stream(problem.density().coordinates().of(scales)).forEach(i -> wide[i] += WIDENING);
        return Double.isFinite(density.logDensity(wide)) ? wide : start;
    }

    Transects transects(Modality modality) {
        return new Transects(problem, modality, density);
    }

    /** A short climb in the coordinates that a shape whitens. */
    static Slopes.Climber along(LinearMap shape) {
        return (target, start) -> {
            Lbfgs climber = new Lbfgs(target, start, shape);
            climber.climb(STEPS_TO_DATA);
            return climber.position();
        };
    }

    /** Each of the kinds in turn. */
    double[] inTurn(int turn, boolean alsoFarOut, Slopes.Climber climber) {
        return switch (turn % (alsoFarOut ? 6 : 4)) {
            case 0 -> nearData(parameter -> true, climber);
            case 2 -> nearData(parameter -> !parameter.isScale(), climber);
            case 1, 3 -> nearPriors();
            default -> anywhere();
        };
    }
}
