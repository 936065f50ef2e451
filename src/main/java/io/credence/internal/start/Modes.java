package io.credence.internal.start;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.model.Declaration;
import io.credence.internal.step.mode.ModeSearch;
import io.credence.internal.step.mode.Summit;
import io.credence.internal.step.mode.Summit.Peak;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;

/** What dispersed optimisations find of a block's modes, before any chain runs. */
public final class Modes {
    /** Four chains share one of two modes in one run of six; this many starts do so in one of thousands. */
    public static final int SCOUTS = 20;

    /** A mode whose log mass lies this far below the greatest holds a thousandth of it. */
    static final double NEGLIGIBLE = 7;

    public static final int MOST_DIMENSIONS_SEARCHED = 50;

    private final Point scratch;
    private final Block block;
    private final BlockDensity.Conditional target;
    private final List<Peak> peaks = new ArrayList<>();
    private final boolean searched;
    private String plateau = "";

    public Modes(Model model, BlockDensity density, boolean concave, Rng rng, ObjIntConsumer<Point> placeStart) {
        scratch = new Point(model, rng);
        block = density.coordinates().block();
        target = density.at(scratch);
        searched = !concave && target.dimension() <= MOST_DIMENSIONS_SEARCHED;
        List<double[]> starts = new ArrayList<>();
        for (int i = 0; i < (searched ? SCOUTS : 1); i++) {
            placeStart.accept(scratch, i);
            starts.add(target.load().clone());
        }
        if (searched) {
            List<Peak> all = ModeSearch.peaks(target, starts, rng);
            all.stream()
                    .filter(peak -> peak.logEvidence() > all.get(0).logEvidence() - NEGLIGIBLE)
                    .forEach(peaks::add);
        } else {
            ModeSearch.seed(target, starts.get(0), rng).ifPresent(peaks::add);
        }
        boolean hasFlatPrior = block.priors().stream().anyMatch(Declaration.Prior::isFlat);
        if (peaks.isEmpty()
                && hasFlatPrior
                && target.dimension() == block.size()
                && ModeSearch.from(target, starts.get(0), rng) instanceof Summit.Plateau level) {
            plateau = level.coordinates().stream()
                    .limit(8)
                    .map(block::elementName)
                    .collect(Collectors.joining(" and "));
        }
    }

    /** Starts the chains around the modes in turn, so that the diagnostics see it if they cannot cross. */
    public void spread(List<Point> points) {
        for (int c = 0; c < points.size() && !peaks.isEmpty(); c++) {
            target.store(peaks.get(c % peaks.size()).dispersedStart(target, scratch.rng()));
            block.at(points.get(c)).writeFrom(block.at(scratch));
        }
    }

    /** Whether it has searched from many starts, with some result. */
    public boolean foundAll() {
        return searched && !(peaks.isEmpty() && plateau.isEmpty());
    }

    /** The only mode, if its curvature describes the mass around it. */
    public Optional<Peak> single() {
        return peaks.size() == 1 && peaks.get(0).nearNormal() ? Optional.of(peaks.get(0)) : Optional.empty();
    }

    /** What was found that no choice of steps can mend. */
    public Optional<String> obstacle() {
        if (!plateau.isEmpty()) {
            return Optional.of("The density stays level along a line in " + plateau
                    + ": not identified, so the posterior may be improper. Use proper priors.");
        }
        if (peaks.size() < 2) {
            return Optional.empty();
        }
        boolean mirrored = Math.abs(peaks.get(0).logEvidence() - peaks.get(1).logEvidence()) < 0.01;
        return Optional.of("The posterior of " + block + " has at least " + peaks.size() + " separate modes. "
                + (mirrored
                        ? "They are mirror images, as in label switching: fix the labels with an"
                                + " ordered(...) prior, or use"
                        : "Use")
                + " tempering, Mcmc.tempering(), which moves between modes.");
    }
}
