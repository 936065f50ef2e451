package io.credence.internal.mcmc.start;

import io.credence.internal.mcmc.move.NutsMove;
import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.sampler.Target;
import io.credence.internal.sampler.mode.Ascent;
import io.credence.internal.sampler.mode.Lbfgs;
import io.credence.internal.sampler.mode.Summit;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for the modes of a smooth density of a few numbers, by optimising from many places. */
final class Climbs {
    /** Every coordinate of the best summit is moved by each of these. Between logs, 8 is a factor of 3,000. */
    private static final double[] SHIFTS = {8, -8, 20};

    /** The kinds of start that come first. Those near the data wait until a first climb has found a shape. */
    private static final int KINDS = 5;

    private static final int FEWEST = KINDS + SHIFTS.length;
    private static final int FEWEST_IF_ROUGH = 32;
    private static final int MOST = 2048;
    private static final int STEPS = 100;

    /** Laplace's approximation can be far off for a mode that is unlike a normal. */
    private static final double NEGLIGIBLE_IF_UNSURE = 2 * ModeSearch.NEGLIGIBLE;

    /** Where the density is sampled between two summits, as a share of the way. */
    private static final double[] BETWEEN = {0.5, 0.2, 0.8, 0.03, 0.97};

    /** A summit, and how many climbs ended there. */
    private static final class Found {
        final Summit summit;
        int arrivals = 1;

        Found(Summit summit) {
            this.summit = summit;
        }
    }

    private final Target target;
    private final SearchStarts searchStarts;
    private final Rng rng;
    private final Runnable onClimb;
    private final List<Found> found = new ArrayList<>();
    private final Effort effort;
    private final boolean onlyScales;
    private int climbs;

    Climbs(
            Problem problem,
            Modality modality,
            DetachedDensity density,
            SearchStarts searchStarts,
            Rng rng,
            Runnable onClimb) {
        this.onClimb = onClimb;
        this.target = new Slopes(problem, density, parameter -> true);
        this.searchStarts = searchStarts;
        this.rng = rng;
        this.onlyScales = modality != Modality.ROUGH
                && problem.unknowns().parameters().stream().allMatch(Parameter::isScale);
        double work = STEPS * NutsMove.stepCost(problem.cost(), density.dimension());
        this.effort = Effort.of(modality == Modality.ROUGH ? FEWEST_IF_ROUGH : FEWEST, MOST, work);
        climbUntilEnough();
        lookAround(searchStarts.transects(modality));
        climbUntilEnough();
    }

    private void climbUntilEnough() {
        while (effort.wantsMore(
                climbs, significant().stream().mapToInt(one -> one.arrivals).toArray())) {
            climb(departure());
            climbs++;
        }
    }

    /** From each summit in turn, those that this finds included.  */
    private void lookAround(Transects transects) {
        Set<Summit> seen = new HashSet<>();
        while (seen.size() < Effort.MOST_MODES) {
            Optional<Summit> next = summits().stream().filter(seen::add).findFirst();
            if (next.isEmpty()) {
                return;
            }
            transects.from(next.get().position()).forEach(this::climb);
        }
    }

    private double[] departure() {
        int shift = climbs - KINDS;
        List<Found> significant = significant();
        // Transects see far along scales, where a climb would spend seconds on a marginal that has lost its digits.
        boolean seen = onlyScales && shift > 0 && shift < SHIFTS.length;
        if (significant.isEmpty() || shift < 0 || seen || (shift >= SHIFTS.length && climbs % 3 > 0)) {
            return searchStarts.inTurn(
                    climbs < FEWEST ? (climbs + 1) % KINDS : rng.nextInt(6), true, SearchStarts.along(shape()));
        }
        double[] start = shift < SHIFTS.length
                ? highest().position().clone()
                : significant
                        .get(rng.nextInt(significant.size()))
                        .summit
                        .position()
                        .clone();
        Arrays.setAll(start, i -> shift < SHIFTS.length ? start[i] + SHIFTS[shift] : disturbed(start[i]));
        return start;
    }

    /** A neighbouring mode may differ in sign, or by a little or a lot, in only some coordinates. */
    private double disturbed(double coordinate) {
        return switch (rng.nextInt(4)) {
            case 0 -> -coordinate;
            case 1 -> coordinate + rng.nextGaussian() * Math.exp(rng.nextDouble(-2, 2.5));
            default -> coordinate;
        };
    }

    /** The data tie parameters together in much the same way around every mode. */
    private LinearMap shape() {
        return peaks().stream().findFirst().map(Summit.Peak::shape).orElseGet(() -> LinearMap.unit(target.dimension()));
    }

    /** Goes on from the highest summit while that is no peak and still rises, as it does along a thin curved ridge. */
    Climbs finished() {
        double reached = Double.NEGATIVE_INFINITY;
        for (int i = 0;
                i < STEPS
                        && !found.isEmpty()
                        && highest() instanceof Summit.Slope slope
                        && slope.logDensity() > reached;
                i++) {
            reached = slope.logDensity();
            found.removeIf(one -> one.summit == slope);
            found.add(new Found(Ascent.from(target, slope.position(), rng)));
        }
        return this;
    }

    private void climb(double[] start) {
        onClimb.run();
        Lbfgs climber = new Lbfgs(target, start, shape());
        Found known = null;
        // Most climbs end on a known peak, whose curvature need not be measured again.
        for (int step = 0; step < STEPS && known == null && !climber.climb(1); step++) {
            known = peakAround(climber.position(), climber.logDensity());
        }
        if (known == null && !mayHoldMass(climber.logDensity())) {
            return;
        }
        known = known != null ? known : sameHill(climber.position(), climber.logDensity());
        if (known == null) {
            Summit summit = Ascent.from(target, climber.position(), rng);
            known = sameHill(summit.position(), summit.logDensity());
            if (known == null) {
                // Where a climb had stalled on the way up this hill, its summit gives way.
                found.removeIf(lower -> !(lower.summit instanceof Summit.Peak) && hasNoValley(lower.summit, summit));
                found.add(new Found(summit));
                return;
            }
        }
        known.arrivals++;
    }

    /** No mode is so much wider than the highest as to make up for any lower height. */
    private boolean mayHoldMass(double logDensity) {
        return Double.isFinite(logDensity)
                && (found.isEmpty() || logDensity > highest().logDensity() - 50 - 10.0 * target.dimension());
    }

    private @Nullable Found peakAround(double[] position, double logDensity) {
        for (Found one : found) {
            if (one.summit instanceof Summit.Peak peak && isNoHigher(logDensity, peak) && peak.contains(position)) {
                return one;
            }
        }
        return null;
    }

    private @Nullable Found sameHill(double[] position, double logDensity) {
        Summit reached = new Summit.Slope(position, logDensity);
        Found around = peakAround(position, logDensity);
        return around != null
                ? around
                : found.stream()
                        .filter(one -> hasNoValley(reached, one.summit))
                        .findFirst()
                        .orElse(null);
    }

    private static boolean isNoHigher(double logDensity, Summit summit) {
        return logDensity < summit.logDensity() + 0.01;
    }

    /** The hill–valley test (Ursem 1999), which needs no curvature. */
    private boolean hasNoValley(Summit lower, Summit higher) {
        double[] between = new double[target.dimension()];
        return isNoHigher(lower.logDensity(), higher)
                && Arrays.stream(BETWEEN).allMatch(share -> {
                    Arrays.setAll(between, i -> (1 - share) * lower.position()[i] + share * higher.position()[i]);
                    return target.logDensity(between) > lower.logDensity() - 0.1;
                });
    }

    private Summit highest() {
        return Collections.max(found, Comparator.comparingDouble(one -> one.summit.logDensity())).summit;
    }

    private List<Found> significant() {
        double mass = found.stream()
                .mapToDouble(
                        one -> one.summit instanceof Summit.Peak peak ? peak.logEvidence() : Double.NEGATIVE_INFINITY)
                .max()
                .orElse(0);
        return found.stream()
                .filter(one -> one.summit instanceof Summit.Peak peak
                        ? peak.logEvidence() > mass - (peak.nearNormal() ? ModeSearch.NEGLIGIBLE : NEGLIGIBLE_IF_UNSURE)
                        : one.summit.logDensity() > highest().logDensity() - NEGLIGIBLE_IF_UNSURE)
                .toList();
    }

    /** The distinct summits that may hold mass. */
    List<Summit> summits() {
        return significant().stream().map(one -> one.summit).toList();
    }

    /** Every distinct proper mode that was reached, the one with the most mass first. */
    List<Summit.Peak> peaks() {
        return found.stream()
                .map(one -> one.summit)
                .filter(Summit.Peak.class::isInstance)
                .map(Summit.Peak.class::cast)
                .sorted(Comparator.comparingDouble(Summit.Peak::logEvidence).reversed())
                .toList();
    }

    /** False if there seem to be modes that no climb reached. */
    boolean foundAll() {
        return effort.suffices(climbs, significant().size());
    }
}
