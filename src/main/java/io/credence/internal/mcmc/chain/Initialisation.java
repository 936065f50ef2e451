package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.mcmc.start.Modes;
import io.credence.internal.problem.density.Block;
import io.credence.internal.sampler.mode.Summit;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Where the chains of one plan start, and what the search for modes found on the way. */
final class Initialisation {
    /** Chains jump this often before warm-up, so that each is tuned in a mode that holds mass. */
    private static final int FIRST_JUMPS = 10;

    private static final int MOST_PROBES = 32;

    private final Map<Sweep.Section, Modes> found = new LinkedHashMap<>();
    private final List<List<Jumps>> jumps = new ArrayList<>();
    private final List<ReturnTimes.Probe> probes = new ArrayList<>();

    /** Moves points that hold ordinary starts to those that the search prefers. */
    Initialisation(Sweep sweep, List<Point> points, Function<Sweep.Section, Modes> search) {
        points.forEach(point -> jumps.add(new ArrayList<>()));
        for (Sweep.Section section : sweep.sections()) {
            Modes modes = search.apply(section);
            found.put(section, modes);
            if (!modes.starts().isEmpty()) {
                place(section, modes, points);
            }
        }
    }

    private void place(Sweep.Section section, Modes modes, List<Point> points) {
        Block unknowns = section.problem().unknowns();
        DetachedDensity density = new DetachedDensity(section.problem(), Rng.of(0));
        for (int c = 0; c < points.size(); c++) {
            unknowns.at(points.get(c))
                    .writeFrom(density.valuesAt(
                            modes.starts().get(c % modes.starts().size())));
        }
        if (modes.areSeveral()) {
            modes.regions().stream()
                    .limit(MOST_PROBES)
                    .forEach(one -> probes.add(ReturnTimes.Probe.of(unknowns, density.valuesAt(one.position()))));
            // Jumps among only some of the modes would hide that chains cannot reach the rest.
            for (int c = 0; c < points.size() && !modes.incomplete(); c++) {
                Jumps between = new Jumps(section, modes.extents(), points.get(c));
                IntStream.range(0, FIRST_JUMPS).forEach(i -> between.advance());
                jumps.get(c).add(between);
            }
        }
    }

    List<Jumps> jumpsOf(int chain) {
        return jumps.get(chain);
    }

    /** The only mode of a move's block, if that block is a whole section. */
    Optional<Summit.Peak> onlyPeakOf(Sweep.Section section) {
        return Optional.ofNullable(found.get(section))
                .filter(modes -> section.moves().size() == 1)
                .map(Modes::onlyPeak);
    }

    /** A state in each mode, where there are several. */
    List<ReturnTimes.Probe> probes() {
        return probes;
    }

    /** A sentence on the modes, if there are too many to jump between. */
    Optional<String> excessOfModes() {
        return found.entrySet().stream()
                .filter(section -> section.getValue().incomplete())
                .findFirst()
                .map(section -> "The posterior of " + section.getKey().problem().unknowns() + " has at least "
                        + section.getValue().regions().size() + " separate modes, too many to jump between.");
    }

    Optional<String> obstacle() {
        return found.values().stream()
                .map(Modes::obstacle)
                .filter(Objects::nonNull)
                .findFirst();
    }
}
