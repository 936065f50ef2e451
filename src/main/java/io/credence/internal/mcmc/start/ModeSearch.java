package io.credence.internal.mcmc.start;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.BlockDensity;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.sampler.metropolis.Ellipsoid;
import io.credence.internal.sampler.mode.Ascent;
import io.credence.internal.sampler.mode.Summit;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for a problem's modes wherever one mode is not proved: by climbs where they serve, and else by pilot chains.
 */
public final class ModeSearch {
    /** A mode whose log mass lies this far below the greatest holds a ten-thousandth of it. */
    static final double NEGLIGIBLE = 9;

    /**
     * Climbs measure the curvature of at most this many numbers. In a hierarchy the mass soon lies far from the top.
     */
    private static final int MOST_CLIMBED = 50;

    private static final int MOST_CLIMBED_IN_HIERARCHY = 10;
    private static final int MOST_NAMED = 8;
    private static final long STREAM = 1L << 34;

    private final Problem problem;
    private final long seed;
    private final Rng rng;
    private final DetachedDensity density;
    private final SearchStarts searchStarts;
    private final Modality modality;

    /** {@code starts} are for the problem's origin. */
    public ModeSearch(Problem problem, Starts starts, long seed) {
        this(problem, problem.density(), starts, seed);
    }

    private ModeSearch(Problem problem, BlockDensity searched, Starts starts, long seed) {
        this.problem = problem;
        this.seed = seed;
        this.rng = Rng.of(seed, STREAM);
        this.density = new DetachedDensity(searched, rng);
        this.searchStarts = new SearchStarts(problem, starts, density, rng);
        this.modality = Modality.of(problem);
    }

    /** The summits that may hold mass, by the climbs that a run makes. {@code onClimb} is run before each. */
    public static List<Summit> summits(Problem problem, Runnable onClimb) {
        ModeSearch search = new ModeSearch(problem, new Starts(problem, Map.of(), 0), 0);
        return new Climbs(problem, search.modality, search.density, search.searchStarts, search.rng, onClimb).summits();
    }

    /** True if the graph shows that only the scales could make a second mode. */
    public static boolean isConcaveGivenScales(Problem problem) {
        return Modality.of(problem) != Modality.ROUGH;
    }

    /** The proper modes that climbs reach on any density of a problem's unknowns, the one with the most mass first. */
    public static List<Summit.Peak> peaks(Problem problem, BlockDensity searched) {
        ModeSearch search = new ModeSearch(problem, searched, new Starts(problem, Map.of(), 0), 0);
        return new Climbs(problem, Modality.ROUGH, search.density, search.searchStarts, search.rng, () -> {})
                .finished()
                .peaks();
    }

    /**
     * @param moves sample the problem
     * @param leads states that an earlier run reached
     * @param known gives states in modes that hold mass, which pilot chains are not to pass over
     * @param chains how many starts are wanted
     * @param onRound is run before each climb, and each round of pilot chains
     */
    public Modes find(
            List<Move> moves,
            List<Point> leads,
            Supplier<List<Point>> known,
            int chains,
            Workers workers,
            Runnable onRound) {
        if (modality == Modality.CONCAVE) {
            return ofConcave(chains);
        }
        List<Move> own =
                moves.stream().flatMap(move -> move.forPilots().stream()).toList();
        List<double[]> places = new ArrayList<>(positionsOf(leads));
        List<double[]> weighty = positionsOf(known.get());
        List<Modes.Region> kinks = List.of();
        if (canClimb()) {
            Climbs climbs = new Climbs(problem, modality, density, searchStarts, rng, onRound);
            List<Summit> summits = climbs.summits();
            List<Summit.Peak> peaks =
                    climbs.peaks().stream().filter(summits::contains).toList();
            // A hierarchy's mass can have modes that its density has not, so there climbs only lead the way.
            if (leads.isEmpty()
                    && weighty.size() <= 1
                    && !isRecentred()
                    && !peaks.isEmpty()
                    && peaks.size() == summits.size()) {
                List<Modes.Region> others = peaks.size() == 1
                        ? Shelves.beside(peaks.get(0), new Slopes(problem, density, parameter -> true))
                        : Basins.of(peaks, problem, own, seed, workers);
                return ofPeaks(peaks, others, chains, !climbs.foundAll());
            }
            Optional<Modes> level = summits.stream()
                    .flatMap(summit -> ofPlateau(summit).stream())
                    .findFirst();
            if (peaks.isEmpty() && level.isPresent()) {
                return level.get();
            }
            List<Summit> followed = summits.stream().limit(Effort.MOST_MODES).toList();
            followed.forEach(summit -> places.add(summit.position()));
            kinks = isRecentred() ? kinks : Kinks.regionsOf(followed, density);
        }
        places.removeIf(place -> !Double.isFinite(density.logDensity(place)));
        Pilots pilots = new Pilots(problem, own, modality, searchStarts, weighty, places, seed, workers, onRound);
        List<Modes.Region> regions =
                Stream.concat(pilots.regions().stream(), kinks.stream()).toList();
        return new Modes(pilots.positions(chains), regions, null, null, !pilots.foundAll());
    }

    /** With no search, for states that are known to lie in the only mode. */
    public Modes around(List<Point> states) {
        return new Modes(positionsOf(states), List.of(), null, null, false);
    }

    private List<double[]> positionsOf(List<Point> states) {
        return states.stream()
                .map(state -> density.positionOf(state).clone())
                .filter(position -> Double.isFinite(density.logDensity(position)))
                .toList();
    }

    private boolean canClimb() {
        Block unknowns = problem.unknowns();
        return problem.continuous().size() == unknowns.size()
                && unknowns.without(problem.smooth()).dimension() <= Slopes.MOST_DIFFERENCED
                && unknowns.dimension() <= (isRecentred() ? MOST_CLIMBED_IN_HIERARCHY : MOST_CLIMBED);
    }

    private boolean isRecentred() {
        return !problem.density().coordinates().centrings().isEmpty();
    }

    /** One climb gives good starts and a first metric. */
    private Modes ofConcave(int chains) {
        double[] start = searchStarts.nearPriors();
        Optional<Summit.Peak> peak = Ascent.seed(density, start, rng);
        if (peak.isPresent()) {
            return ofPeaks(List.of(peak.get()), List.of(), chains, false);
        }
        return hasFlatPrior() ? ofPlateau(Ascent.from(density, start, rng)).orElse(Modes.UNSEARCHED) : Modes.UNSEARCHED;
    }

    private Modes ofPeaks(List<Summit.Peak> peaks, List<Modes.Region> others, int chains, boolean incomplete) {
        List<double[]> starts = IntStream.range(0, Math.max(chains, peaks.size()))
                .mapToObj(i -> peaks.get(i % peaks.size()).dispersedStart(density, rng))
                .toList();
        Summit.Peak only = peaks.size() == 1 && peaks.get(0).nearNormal() && !isRecentred() ? peaks.get(0) : null;
        List<Modes.Region> regions = Stream.concat(
                        peaks.stream()
                                .map(peak ->
                                        new Modes.Region(Ellipsoid.of(peak.position(), peak.shape()), peak.position())),
                        others.stream())
                .toList();
        return new Modes(starts, regions, only, null, incomplete);
    }

    private boolean hasFlatPrior() {
        return problem.unknowns().parameters().stream().anyMatch(Parameter::isFlat);
    }

    private Optional<Modes> ofPlateau(Summit summit) {
        Block unknowns = problem.unknowns();
        if (!(summit instanceof Summit.Plateau plateau && hasFlatPrior() && unknowns.dimension() == unknowns.size())) {
            return Optional.empty();
        }
        String names = plateau.coordinates().stream()
                .limit(MOST_NAMED)
                .map(unknowns::elementName)
                .collect(Collectors.joining(" and "));
        return Optional.of(new Modes(
                List.of(),
                List.of(),
                null,
                "The density stays level along a line in " + names
                        + ": not identified, so the posterior may be improper. Use proper priors.",
                false));
    }
}
