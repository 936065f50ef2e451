package io.credence.internal.mcmc.start;

import io.credence.internal.mcmc.move.Move;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.sampler.mode.Ascent;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Looks for modes by running short chains, which serves any density that a plan can sample. */
final class Pilots {
    private static final int FEWEST = 4;
    private static final int FEWEST_IF_ROUGH = 16;
    private static final int MOST = 256;
    private static final long FIRST_STREAM = 1L << 33;

    /** With more numbers than this, far-flung starts take too long to come in, and a short stay proves nothing. */
    private static final int SMALL = 50;

    /** On the way to the data, the curvature of so many numbers is measured, which finds the end of a thin ridge. */
    private static final int MOST_EXAMINED = 12;

    private static final int MOST_STAYS = 4;
    private static final int MOST_LOOKOUTS = 4;
    private static final int ROUND = 20;
    private static final int MOST_ROUNDS = 6;
    private static final int LONGEST_ROUND = 16 * ROUND;

    /** Pilots whose means differ by seven sds are in separate modes, or else mix too slowly to tell yet. */
    private static final double APART = 49;

    /** A pilot's log mass ignores correlations, and so may be too great by about this much for each number. */
    private static final double MASS_ERROR = 0.5;

    private final Workers workers;
    private final Runnable onRound;
    private final Effort effort;
    private final List<Pilot> settled = new ArrayList<>();

    /** The pilots in each mode that may hold mass. The first of each has run longest, and stands for the rest. */
    private List<List<Pilot>> modes = List.of();

    /**
     * Where pilots stayed apart from the rest for a while. Chains may be as slow to get there as they were to leave.
     */
    private final Map<Pilot, Modes.Region> stays = new LinkedHashMap<>();

    /** Those that set out in a mode with mass. In many dimensions, their own measure of it can be far off. */
    private final List<Pilot> vouched;

    /** Where they began, if in several modes: a pilot may soon leave one that chains are slow to enter. */
    private final List<Modes.Region> firstStays = new ArrayList<>();

    private final boolean small;
    private int tries;

    /** Chains also set out from each of the {@code leads}, and from the modes that are {@code known} to hold mass. */
    Pilots(
            Problem problem,
            List<Move> moves,
            Modality modality,
            SearchStarts searchStarts,
            List<double[]> known,
            List<double[]> leads,
            long seed,
            Workers workers,
            Runnable onRound) {
        this.workers = workers;
        this.onRound = onRound;
        double work =
                MOST_ROUNDS * ROUND * moves.stream().mapToDouble(Move::cost).sum();
        this.effort = Effort.of(modality == Modality.ROUGH ? FEWEST_IF_ROUGH : FEWEST, MOST, work);
        this.small = problem.unknowns().dimension() <= SMALL;
        Function<double[], Pilot> launch =
                start -> new Pilot(problem, moves, start, Rng.of(seed, FIRST_STREAM + tries++));
        this.vouched = known.stream().map(launch).toList();
        if (!vouched.isEmpty()) {
            advance(vouched, pilot -> ROUND);
            for (int k = 1; k < known.size(); k++) {
                firstStays.add(new Modes.Region(vouched.get(k).region(vouched.get(0)), known.get(k)));
            }
            settle(vouched);
        }
        int dimension = problem.unknowns().dimension();
        Slopes.Climber toData = dimension <= MOST_EXAMINED
                ? (target, start) -> Ascent.from(target, start, Rng.of(seed)).position()
                : SearchStarts.along(LinearMap.unit(dimension));
        List<double[]> starts = new ArrayList<>(leads);
        if (small && problem.unknowns().isHierarchy()) {
            starts.add(searchStarts.withWideScales());
        }
        Set<Pilot> lookouts = new HashSet<>();
        while (effort.wantsMore(
                tries - vouched.size(), modes.stream().mapToInt(List::size).toArray())) {
            for (int i = 0; i < effort.fewest(); i++) {
                starts.add(searchStarts.inTurn(tries + i, small, toData));
            }
            run(starts, launch);
            starts.clear();
            while (modality == Modality.ROUGH && lookouts.size() < MOST_LOOKOUTS) {
                Optional<List<Pilot>> unseen = modes.stream()
                        .filter(mode -> Collections.disjoint(mode, lookouts))
                        .findFirst();
                if (unseen.isEmpty()) {
                    break;
                }
                lookouts.add(unseen.get().get(0));
                run(searchStarts.transects(modality).from(unseen.get().get(0).position()), launch);
            }
        }
    }

    private void run(List<double[]> starts, Function<double[], Pilot> launch) {
        settle(starts.stream().map(launch).toList());
        sort();
    }

    /** Runs them until most have stopped climbing. */
    private void settle(List<Pilot> batch) {
        advance(batch, pilot -> ROUND / 2);
        List<Pilot> climbing = batch;
        for (int round = 0; round < MOST_ROUNDS && 4 * climbing.size() > batch.size(); round++) {
            advance(batch, pilot -> ROUND);
            climbing = batch.stream().filter(Pilot::isClimbing).toList();
        }
        batch.stream().filter(pilot -> Double.isFinite(pilot.level())).forEach(settled::add);
    }

    private void advance(List<Pilot> pilots, ToIntFunction<Pilot> sweeps) {
        onRound.run();
        workers.forEach(pilots.size(), i -> pilots.get(i).advance(sweeps.applyAsInt(pilots.get(i)), workers));
    }

    /** Sorts the pilots into modes. Only a longer look tells a second mode from a slow pilot, so leaders run on. */
    private void sort() {
        while (true) {
            modes = new ArrayList<>();
            withMass().forEach(pilot -> modes.stream()
                    .filter(mode -> mode.get(0).distance(pilot) < APART)
                    .findFirst()
                    .ifPresentOrElse(mode -> mode.add(pilot), () -> modes.add(new ArrayList<>(List.of(pilot)))));
            List<Pilot> unsure = leaders().stream()
                    .filter(pilot -> pilot.round() < LONGEST_ROUND)
                    .toList();
            if (modes.size() <= 1 || unsure.isEmpty()) {
                return;
            }
            unsure.stream()
                    .filter(pilot ->
                            pilot != leaders().get(0) && !pilot.isClimbing() && (small || pilot.round() > 2 * ROUND))
                    .forEach(pilot -> stays.put(pilot, regionOf(pilot)));
            advance(unsure, pilot -> 2 * pilot.round());
        }
    }

    /** A pilot is passed over only if it lies far below the best both in density and in the mass around it. */
    private List<Pilot> withMass() {
        if (settled.isEmpty()) {
            return settled;
        }
        Pilot highest = Collections.max(settled, Comparator.comparingDouble(one -> one.level() - 3 * one.levelError()));
        double gap = ModeSearch.NEGLIGIBLE + 5 * highest.levelError();
        Predicate<Pilot> isHigh = pilot -> pilot.level() > highest.level() - gap;
        // The least, since the end of a pilot's way up passes for spread.
        double mass = settled.stream()
                .filter(isHigh)
                .mapToDouble(Pilot::logMass)
                .min()
                .orElse(highest.logMass());
        double doubt = MASS_ERROR * Math.min(SMALL, highest.position().length);
        return settled.stream()
                .filter(isHigh.or(vouched::contains).or(pilot -> pilot.logMass() > mass - gap - doubt))
                .sorted(Comparator.comparingInt(Pilot::round)
                        .thenComparingDouble(Pilot::level)
                        .reversed())
                .toList();
    }

    private List<Pilot> leaders() {
        return modes.stream().map(mode -> mode.get(0)).toList();
    }

    private Modes.Region regionOf(Pilot pilot) {
        return new Modes.Region(pilot.region(leaders().get(0)), pilot.position());
    }

    /** Where each mode lies, and then where pilots stayed for a while, unless a longer look found no mass there. */
    List<Modes.Region> regions() {
        List<Pilot> weighty = withMass();
        Stream<Modes.Region> left = stays.entrySet().stream()
                .filter(stay -> !leaders().contains(stay.getKey()) && weighty.contains(stay.getKey()))
                .map(Map.Entry::getValue)
                .limit(MOST_STAYS);
        return Stream.of(leaders().stream().map(this::regionOf), firstStays.stream(), left)
                .flatMap(Function.identity())
                .toList();
    }

    /** A position in each mode; or if there is only one, this many in it that lie far apart. */
    List<double[]> positions(int count) {
        List<Pilot> chosen = new ArrayList<>(leaders());
        while (modes.size() == 1 && chosen.size() < Math.min(count, modes.get(0).size())) {
            chosen.add(Collections.max(
                    modes.get(0),
                    Comparator.comparingDouble(pilot ->
                            chosen.stream().mapToDouble(pilot::distance).min().orElseThrow())));
        }
        return chosen.stream().map(Pilot::position).toList();
    }

    /** False if there seem to be modes that no pilot reached. */
    boolean foundAll() {
        return effort.suffices(tries, modes.size());
    }
}
