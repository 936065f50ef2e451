package io.credence.internal.mcmc.start;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks from a known mode along each coordinate of the small parameters: at its mirror image, at the data's own values,
 * and on a widening grid. The basin of a cluster in a mixture is too narrow for a random start to land in.
 */
final class Transects {
    private static final int LARGEST_PARAMETER = 16;
    private static final int MOST_COORDINATES = 32;
    private static final int DATA_QUANTILES = 24;
    private static final double[] STEPS = {0.1, 0.3, 1, 3, 10, 30};
    private static final int MOST_LEADS = 12;

    /** The arithmetic for a fine grid besides, some milliseconds' worth, and the most places on it. */
    private static final double WORK = 1e7;

    private static final int FINEST = 2000;

    /** A position with a valley on either side of it, along one coordinate. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Lead(double[] position, double logDensity) {}

    private final Target density;
    private final int[] coordinates;
    private final double[] data;
    private final double[] grid;

    Transects(Problem problem, Target density) {
        this.density = density;
        this.coordinates = Arrays.stream(problem.density()
                        .coordinates()
                        .of(problem.continuous().where(one -> one.dimension() <= LARGEST_PARAMETER)))
                .limit(MOST_COORDINATES)
                .toArray();
        double[] ofEach = Declarations.of(problem.model()).ofKind(Likelihood.class).stream()
                .map(likelihood -> nodeOf(likelihood.value()))
                .filter(values -> values.isConstant() && values.size() > 0)
                .limit(MOST_COORDINATES)
                .flatMapToDouble(values -> spreadOver(values.values()))
                .toArray();
        this.data = ofEach.length == 0 ? ofEach : spreadOver(ofEach).toArray();
        int half = (int) Math.min(FINEST, WORK / (problem.cost() + 100) / Math.max(1, coordinates.length)) / 2;
        double reach =
                Math.log(10 + 2 * Arrays.stream(data).map(Math::abs).max().orElse(0)) + 1;
        this.grid = IntStream.range(-half, half)
                .mapToDouble(k -> Math.sinh(reach * k / half))
                .toArray();
    }

    /** Evenly spaced ranks, from the least to the greatest. */
    private static DoubleStream spreadOver(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return IntStream.range(0, DATA_QUANTILES)
                .mapToDouble(k -> sorted[(int) ((sorted.length - 1L) * k / (DATA_QUANTILES - 1))]);
    }

    /** The tops of the other hills that are in sight, the highest first. */
    List<double[]> from(double[] mode) {
        return Arrays.stream(coordinates)
                .boxed()
                .flatMap(i -> along(mode, i).stream())
                .sorted(Comparator.comparingDouble(Lead::logDensity).reversed())
                .limit(MOST_LEADS)
                .map(Lead::position)
                .toList();
    }

    private List<Lead> along(double[] mode, int coordinate) {
        double own = mode[coordinate];
        double[] places = Stream.of(
                        DoubleStream.of(own, -own, 0),
                        Arrays.stream(data),
                        Arrays.stream(grid),
                        Arrays.stream(STEPS).flatMap(step -> DoubleStream.of(own - step, own + step)))
                .flatMapToDouble(some -> some)
                .sorted()
                .distinct()
                .toArray();
        double[] position = mode.clone();
        double[] levels = Arrays.stream(places)
                .map(place -> {
                    position[coordinate] = place;
                    return density.logDensity(position);
                })
                .toArray();
        List<Lead> leads = new ArrayList<>();
        for (int k = 0; k < places.length; k++) {
            if (places[k] != own
                    && (k == 0 || levels[k] > levels[k - 1])
                    && (k == places.length - 1 || levels[k] > levels[k + 1])) {
                position[coordinate] = places[k];
                leads.add(new Lead(position.clone(), levels[k]));
            }
        }
        return leads;
    }
}
