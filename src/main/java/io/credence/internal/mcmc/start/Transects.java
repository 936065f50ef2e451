package io.credence.internal.mcmc.start;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Node;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.sampler.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks from a known mode along one coordinate at a time. A scale may have a second hill where it takes up a conflict.
 * In a rough density any coordinate may, and the basin of a mixture's cluster is too narrow for a random start to land
 * in.
 */
final class Transects {
    private static final int LARGEST_PARAMETER = 64;
    private static final int MOST_COORDINATES = 64;
    private static final int DATA_QUANTILES = 16;
    private static final int MOST_LEADS = 12;
    private static final int SECOND_LOOKS = 2;

    /** Each coordinate takes so many steps of 1 either way. Between logs, that is a factor of 8,000. */
    private static final int STEPS = 9;

    /** The arithmetic for a fine grid besides, some milliseconds' worth, and the most places on it. */
    private static final double WORK = 4e6;

    private static final int FINEST = 2000;

    /** A position with a valley on either side of it, along one coordinate. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Lead(double[] position, double logDensity) {}

    private final Target density;
    private final boolean rough;
    private final int[] coordinates;

    /** Where every coordinate is tried, wherever the mode lies. */
    private final double[] landmarks;

    Transects(Problem problem, Modality modality, Target density) {
        this.rough = modality == Modality.ROUGH;
        Block scanned =
                problem.continuous().where(one -> one.dimension() <= LARGEST_PARAMETER && (rough || one.isScale()));
        this.density = density;
        this.coordinates = Arrays.stream(problem.density().coordinates().of(scanned))
                .limit(MOST_COORDINATES)
                .toArray();
        this.landmarks = rough ? landmarks(problem, Math.max(1, coordinates.length)) : new double[0];
    }

    /** Values of the data, and a grid that widens from 0 to beyond them. */
    private static double[] landmarks(Problem problem, int coordinates) {
        double[] data = spreadOver(Declarations.of(problem.model()).ofKind(Likelihood.class).stream()
                        .map(likelihood -> nodeOf(likelihood.value()))
                        .filter(Node::isConstant)
                        .limit(MOST_COORDINATES)
                        .flatMapToDouble(values -> spreadOver(values.values()))
                        .toArray())
                .toArray();
        int half = (int) Math.min(FINEST, WORK / (problem.cost() + 100) / coordinates) / 2;
        double reach =
                Math.log(10 + 2 * Arrays.stream(data).map(Math::abs).max().orElse(0)) + 1;
        return DoubleStream.concat(
                        Arrays.stream(data), IntStream.range(-half, half).mapToDouble(k -> Math.sinh(reach * k / half)))
                .toArray();
    }

    /** Evenly spaced ranks, from the least to the greatest. */
    private static DoubleStream spreadOver(double[] values) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        return IntStream.range(0, values.length == 0 ? 0 : DATA_QUANTILES)
                .mapToDouble(k -> sorted[(int) ((sorted.length - 1L) * k / (DATA_QUANTILES - 1))]);
    }

    /**
     * The tops of the other hills that are in sight, the highest first. Where either of two scales can take up a
     * conflict, the way from one mode to the other is over a hill on which neither does.
     */
    List<double[]> from(double[] mode) {
        List<Lead> leads = inSight(mode).toList();
        Stream<Lead> further =
                highest(leads.stream()).stream().limit(rough ? 0 : SECOND_LOOKS).flatMap(this::inSight);
        return highest(Stream.concat(leads.stream(), further));
    }

    private static List<double[]> highest(Stream<Lead> leads) {
        return leads.sorted(Comparator.comparingDouble(Lead::logDensity).reversed())
                .limit(MOST_LEADS)
                .map(Lead::position)
                .toList();
    }

    private Stream<Lead> inSight(double[] position) {
        return Arrays.stream(coordinates).boxed().flatMap(i -> along(position, i).stream());
    }

    private List<Lead> along(double[] mode, int coordinate) {
        double own = mode[coordinate];
        double[] places = Stream.of(
                        DoubleStream.of(-own),
                        Arrays.stream(landmarks),
                        IntStream.rangeClosed(-STEPS, STEPS).mapToDouble(step -> own + step))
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
