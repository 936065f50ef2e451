package io.credence.internal.plan;

import io.credence.internal.compile.Point;
import io.credence.internal.density.Block;
import io.credence.internal.density.BlockDensity;
import io.credence.internal.density.Concavity;
import io.credence.internal.density.Coordinates;
import io.credence.internal.density.Joint;
import io.credence.internal.density.fold.Term;
import io.credence.internal.draws.History;
import io.credence.internal.gibbs.Move;
import io.credence.internal.gibbs.Update;
import io.credence.internal.start.Modes;
import io.credence.internal.start.Terrain;
import io.credence.internal.step.Cargo;
import io.credence.internal.step.Tuning;
import io.credence.internal.step.mode.Summit;
import io.credence.internal.step.nuts.NutsTuning;
import io.credence.internal.step.nuts.NutsWalker;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * NUTS on a block, with hierarchies recentred in warm-up, starts from its modes, and smaller steps after divergences.
 */
public final class NutsMove implements Move, Tuning {
    private static final int USUAL_GRADIENTS = 16;
    private static final int LEAPFROG_OVERHEAD = 200;
    private static final int PILOT_SWEEPS = 80;
    private static final int LONGEST_PILOT = 400;

    private final Joint joint;
    private final BlockDensity density;
    private final String reason;
    private final boolean alone;
    private final boolean concave;
    private final boolean hasWalls;
    private final List<NutsUpdate> chains = new ArrayList<>();
    private boolean scouting;
    private long pilotEnd = PILOT_SWEEPS;
    private @Nullable Recentring recentring;
    private @Nullable Modes modes;
    private @Nullable NutsTuning tuning;

    NutsMove(Joint joint, Block block, String reason) {
        this.joint = joint;
        this.reason = reason;
        Coordinates coordinates = Coordinates.recentred(block);
        List<Term> terms = coordinates.density(joint.touching(block.priors()));
        this.density = new BlockDensity(coordinates, terms, true);
        this.alone = joint.isIsolated(block);
        this.concave = Concavity.holds(terms, Set.copyOf(coordinates.free())::contains);
        this.hasWalls = terms.stream().anyMatch(Term::isGuard);
        this.recentring = coordinates.centrings().isEmpty() ? null : new Recentring(coordinates);
    }

    private NutsMove(NutsMove other) {
        this.joint = other.joint;
        this.reason = other.reason;
        this.density = other.density;
        this.alone = other.alone;
        this.concave = other.concave;
        this.hasWalls = other.hasWalls;
        this.scouting = true;
        this.recentring = other.recentring == null ? null : new Recentring(density.coordinates());
    }

    @Override
    public List<Move> forScouts() {
        return List.of(new NutsMove(this));
    }

    @Override
    public Block block() {
        return density.coordinates().block();
    }

    @Override
    public String method() {
        return density.coordinates().centrings().isEmpty()
                ? "NUTS"
                : "NUTS, with each group centred as far as its data call for";
    }

    @Override
    public String reason() {
        return reason;
    }

    @Override
    public double cost() {
        double gradients = chains.isEmpty() || chains.get(0).sweeps == 0
                ? USUAL_GRADIENTS
                : chains.stream()
                        .mapToDouble(chain ->
                                (chain.walker.evaluations() - chain.evaluationsInWarmup) / (double) chain.sweeps)
                        .average()
                        .orElseThrow();
        return gradients * (density.cost() + 20.0 * block().size() + LEAPFROG_OVERHEAD);
    }

    @Override
    public boolean relocate(List<Point> points, ObjIntConsumer<Point> placeStart) {
        // Without a search, all chains would be put around whichever mode one climb finds.
        boolean safe = concave
                || density.coordinates().dimension() <= Modes.MOST_DIMENSIONS_SEARCHED
                || !Terrain.mayHaveSeveralModes(joint, block());
        if (alone && safe && (recentring == null || block().size() <= 10)) {
            modes = new Modes(joint.model(), density, concave, points.get(0).rng(), placeStart);
            modes.spread(points);
        }
        return (alone && concave) || (modes != null && modes.foundAll());
    }

    @Override
    public Update bind(Point point) {
        chains.add(new NutsUpdate(point));
        return chains.get(chains.size() - 1);
    }

    private final class NutsUpdate implements Update {
        private final Rng rng;
        private final BlockDensity.Conditional target;
        private final Recentring.@Nullable Tally tally;
        private NutsWalker walker;
        private long sweeps;
        private long divergences;
        private long divergencesTaken;
        private long evaluationsInWarmup;

        NutsUpdate(Point point) {
            rng = point.rng();
            target = density.at(point);
            walker = new NutsWalker(target, target.load());
            tally = recentring == null ? null : recentring.tally(point, target);
        }

        @Override
        public void restart() {
            walker.restart(target.load());
        }

        @Override
        public void advance() {
            if (!alone) {
                restart();
            }
            long excluded = target.excluded();
            walker.advance(rng);
            // Being turned back at the edge of the support is no sign of curvature that the steps cannot follow.
            divergences += walker.diverged() && !(hasWalls && target.excluded() > excluded) ? 1 : 0;
            target.store(walker.position());
            if (++sweeps > PILOT_SWEEPS / 2 && recentring != null && tally != null) {
                tally.add(walker.position());
            }
        }

        @Override
        public boolean takeDivergence() {
            boolean fresh = divergences > divergencesTaken;
            divergencesTaken = divergences;
            return fresh;
        }

        @Override
        public void carry(Cargo cargo) {
            walker.carry(cargo);
            target.carry(cargo);
            sweeps = cargo.carry(sweeps);
            divergences = cargo.carry(divergences);
            divergencesTaken = cargo.carry(divergencesTaken);
        }

        @Override
        public void freeze() {
            sweeps = 0;
            divergences = 0;
            divergencesTaken = 0;
            evaluationsInWarmup = walker.evaluations();
        }
    }

    @Override
    public Optional<Tuning> tuning() {
        return Optional.of(this);
    }

    private NutsTuning inner() {
        if (tuning == null) {
            tuning = new NutsTuning(chains.stream().map(chain -> chain.walker).toList(), density.cost());
            if (scouting) {
                tuning.keepShort();
            }
            if (modes != null
                    && recentring == null
                    && density.coordinates().centrings().isEmpty()) {
                modes.single().map(Summit.Peak::shape).ifPresent(tuning::seed);
            }
        }
        return tuning;
    }

    @Override
    public int sweepsWanted() {
        return inner().sweepsWanted();
    }

    @Override
    public void learn() {
        inner().learn();
        if (recentring != null && chains.get(0).sweeps >= pilotEnd) {
            if (!recentring.findLeaders(pilotEnd >= LONGEST_PILOT)) {
                pilotEnd = chains.get(0).sweeps + PILOT_SWEEPS / 2;
                return;
            }
            if (recentring.apply()) {
                chains.forEach(chain -> chain.walker = new NutsWalker(chain.target, chain.target.load()));
                tuning = null;
            }
            recentring = null;
        }
    }

    @Override
    public boolean settled() {
        return recentring == null && inner().settled();
    }

    @Override
    public void freeze() {
        recentring = null;
        inner().freeze();
    }

    @Override
    public Optional<String> fault() {
        long sweeps = chains.stream().mapToLong(chain -> chain.sweeps).sum();
        long divergences = chains.stream().mapToLong(chain -> chain.divergences).sum();
        return History.areStray(divergences, sweeps)
                ? Optional.empty()
                : Optional.of(divergences + " of " + sweeps + " trajectories of " + block()
                        + " diverged, so part of the posterior may have been missed."
                        + " Give scales more informative priors, or use Mcmc.gibbs()");
    }

    @Override
    public boolean repair() {
        return inner().repair();
    }

    @Override
    public Optional<String> obstacle() {
        return modes == null ? Optional.empty() : modes.obstacle();
    }
}
