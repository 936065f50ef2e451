package io.credence.internal.mcmc.chain;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.mcmc.move.Move;
import io.credence.internal.mcmc.move.Recollection;
import io.credence.internal.mcmc.move.Update;
import io.credence.internal.mcmc.move.Updates;
import io.credence.internal.mcmc.plan.Sweep;
import io.credence.internal.mcmc.start.DetachedDensity;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.sampler.Tuning;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The chains of one run. */
final class Chains {
    /** A trace for each stored element, and the draws that follow a divergence, counted chain after chain. */
    record Drawn(List<Trace> traces, BitSet divergent) {}

    /** No mode that holds mass is lower than the highest by this much log density for each element. */
    private static final double STRANDED = 10;

    private final List<Chain> chains = new ArrayList<>();
    private final Map<Updates, Move> moves = new LinkedHashMap<>();
    private final Problem problem;
    private final Sweep sweep;
    private final Stored stored;
    private final Rounds rounds;
    private final Workers workers;
    private @Nullable Drawn latest;
    private boolean recalled;
    private boolean restored;
    private int length;
    private int stride = 1;
    private long sweeps;
    private long warmupSweeps;

    Chains(
            Problem problem,
            Sweep sweep,
            List<Point> points,
            Initialisation initialisation,
            Stored stored,
            Rounds rounds,
            Workers workers) {
        this.problem = problem;
        this.sweep = sweep;
        this.rounds = rounds;
        this.stored = stored;
        this.workers = workers;
        List<Updates> sampling = new ArrayList<>();
        for (Sweep.Section section : sweep.sections()) {
            List<Updates> own = bind(section.moves(), points);
            initialisation.onlyPeakOf(section).ifPresent(own.get(0)::expect);
            sampling.addAll(own);
        }
        List<Updates> completions = bind(sweep.completions(), points);
        for (int c = 0; c < points.size(); c++) {
            Point point = points.get(c);
            chains.add(new Chain(
                    point,
                    ofChain(sampling, c),
                    ofChain(completions, c),
                    initialisation.jumpsOf(c),
                    stored.recorder(point),
                    workers));
        }
    }

    private List<Updates> bind(List<Move> planned, List<Point> points) {
        List<Updates> bound = new ArrayList<>();
        for (Move move : planned) {
            bound.add(move.bind(points));
            moves.put(bound.get(bound.size() - 1), move);
        }
        return bound;
    }

    private static List<Update> ofChain(List<Updates> all, int chain) {
        return all.stream().<Update>map(updates -> updates.each().get(chain)).toList();
    }

    void recall(Recollection earlier) {
        moves.keySet().forEach(updates -> updates.recall(earlier));
        recalled = true;
    }

    /** Whether its moves were offered an earlier fit. */
    boolean hasRecalled() {
        return recalled;
    }

    /** One line for each move. */
    String plan() {
        return sweep.toString();
    }

    List<Point> points() {
        return chains.stream().map(Chain::point).toList();
    }

    List<Updates> updates() {
        return List.copyOf(moves.keySet());
    }

    List<Updates> faulty() {
        return moves.keySet().stream()
                .filter(updates -> updates.fault().isPresent())
                .toList();
    }

    List<Node> variablesOf(List<Updates> some) {
        return some.stream()
                .flatMap(updates -> Objects.requireNonNull(moves.get(updates)).block().variables().stream())
                .toList();
    }

    /** Roughly the arithmetic in one sweep of one chain, as it has turned out. */
    double sweepCost() {
        return sweepCost(problem.allParameters());
    }

    /** The same, in the moves of these parameters. */
    double sweepCost(Block block) {
        return moves.entrySet().stream()
                .filter(move -> move.getValue().block().variables().stream().anyMatch(block::contains))
                .mapToDouble(move -> move.getKey().effort() * move.getValue().cost())
                .sum();
    }

    int count() {
        return chains.size();
    }

    /** The draws stored in each chain. */
    int length() {
        return length;
    }

    /** The sweeps between stored draws. */
    int stride() {
        return stride;
    }

    /** The sweeps of each chain so far, warm-up included. */
    long sweeps() {
        return sweeps;
    }

    /** Whether they jump between modes. */
    boolean jump() {
        return chains.get(0).hasJumps();
    }

    /** The sweeps of each chain since warm-up. */
    long spent() {
        return sweeps - warmupSweeps;
    }

    /** The sweeps that each chain's stored draws come from. */
    long span() {
        return (long) length * stride;
    }

    /** The sweeps before the first stored draw. */
    long discarded() {
        return sweeps - span();
    }

    /**
     * Warms up the moves whose tunings {@code open} gives, unless the run's journal knows how that ends. False if it
     * gives none, and so no warm-up is to be made.
     */
    boolean warmUp(Supplier<Optional<List<Updates>>> open, Consumer<List<Updates>> warmup) {
        long from = sweeps;
        Optional<Preparation> preparation = rounds.preparation();
        Preparation.Tuned known = preparation.flatMap(kept -> kept.warmup(from)).orElse(null);
        if (known != null) {
            if (from == 0) {
                Updates.tunings(updates()).forEach(Tuning::freeze);
                freeze();
            }
            preparation.orElseThrow().restore(known, chains, problem.joint());
            restored = true;
            sweeps = known.sweeps();
            rounds.passOver(count() * (sweeps - from));
            return true;
        }
        Optional<List<Updates>> learning = open.get();
        if (learning.isEmpty()) {
            return false;
        }
        if (restored) {
            throw new Preparation.WarmupNeeded();
        }
        warmup.accept(learning.get());
        preparation.ifPresent(kept -> kept.keep(chains, from, sweeps, problem.joint()));
        return true;
    }

    /** Advances every chain without storing. {@code later} is a guess at the sweeps that will follow. */
    void skip(int count, long later) {
        rounds.skip(chains, count, later, workers);
        sweeps += count;
    }

    /** In warm-up, moves each chain that is stranded too far down for any mass to lie there to where another is. */
    void rescue() {
        sweep.sections().stream()
                .map(Sweep.Section::problem)
                .filter(section -> section.joint().isIsolated(section.unknowns()))
                .forEach(this::rescue);
    }

    private void rescue(Problem section) {
        Block block = section.unknowns();
        DetachedDensity density = new DetachedDensity(section, Rng.of(0));
        double[] levels = chains.stream()
                .mapToDouble(chain -> density.logDensity(density.positionOf(chain.point())))
                .toArray();
        double floor = Arrays.stream(levels).max().orElseThrow() - STRANDED * (10 + block.size());
        moveBesideOthers(block, c -> levels[c] < floor);
    }

    /**
     * Some chain may have a start too steep to leave. Returns the action that moves it, if it still has not by then.
     */
    Runnable watchStarts() {
        Block block = problem.continuous().where(parameter -> sweep.completions().stream()
                .noneMatch(move -> move.block().contains(parameter.node())));
        List<ReturnTimes.Probe> starts = chains.stream()
                .map(chain -> ReturnTimes.Probe.of(block, block.at(chain.point())))
                .toList();
        return () -> moveBesideOthers(
                problem.unknowns(),
                c -> Arrays.equals(
                        starts.get(c).values(),
                        ReturnTimes.Probe.of(block, block.at(chains.get(c).point()))
                                .values()));
    }

    private void moveBesideOthers(Block block, IntPredicate isLost) {
        int[] others = IntStream.range(0, count()).filter(isLost.negate()).toArray();
        for (int c = 0; c < count() && others.length > 0; c++) {
            if (Arrays.binarySearch(others, c) < 0) {
                block.at(chains.get(c).point())
                        .writeFrom(
                                block.at(chains.get(others[c % others.length]).point()));
                chains.get(c).restart();
            }
        }
    }

    void freeze() {
        chains.forEach(Chain::freeze);
    }

    /** How slow chains are to come back to these draws from where they may have missed mass. */
    ReturnTimes.Delay delayFrom(List<ReturnTimes.Probe> probes, List<Trace> traces) {
        return ReturnTimes.delay(probes, chains.get(0), traces, (double) span() * count());
    }

    /** Forgets any draws so far, and stores this many consecutive ones. */
    void beginDraws(int count) {
        stride = 1;
        warmupSweeps = sweeps;
        extend(new StoppingRule.Round(0, 1, count));
    }

    void extend(StoppingRule.Round round) {
        latest = null;
        stride *= round.thinning();
        int kept = (int) Math.min(round.length(), Math.min(length / round.thinning(), round.keptSweeps() / stride));
        workers.forEach(chains.size(), c -> chains.get(c).recorder().reshape(kept, round.thinning(), round.length()));
        rounds.draw(chains, round.length() - kept, stride, problem.joint(), workers);
        sweeps += (long) (round.length() - kept) * stride;
        length = round.length();
    }

    /** The last draws of the chains that have come furthest, as many as can have one length; empty if none has any. */
    Optional<Drawn> soFar() {
        List<Recorder> recorders = chains.stream().map(Chain::recorder).toList();
        recorders.forEach(Recorder::flush);
        int common = recorders.stream()
                .map(Recorder::length)
                .max(Comparator.comparingLong(least -> least
                        * recorders.stream()
                                .filter(other -> other.length() >= least)
                                .count()))
                .orElse(0);
        if (common == 0) {
            return Optional.empty();
        }
        List<Recorder> furthest = recorders.stream()
                .filter(recorder -> recorder.length() >= common)
                .toList();
        return Optional.of(drawn(furthest, common));
    }

    /** The same traces until the next round, since they keep their diagnostics. */
    Drawn drawn() {
        if (latest == null) {
            latest = drawn(chains.stream().map(Chain::recorder).toList(), length);
        }
        return latest;
    }

    private Drawn drawn(List<Recorder> recorders, int draws) {
        BitSet divergent = new BitSet();
        for (int c = 0; c < recorders.size(); c++) {
            int first = c * draws;
            int skipped = recorders.get(c).length() - draws;
            recorders.get(c).divergent().get(skipped, skipped + draws).stream()
                    .forEach(draw -> divergent.set(first + draw));
        }
        Trace[] traces = new Trace[stored.elements()];
        for (int element = 0; element < traces.length; element++) {
            double[][] columns = new double[recorders.size()][];
            for (int c = 0; c < columns.length; c++) {
                columns[c] = recorders.get(c).column(element, draws);
            }
            traces[element] = Trace.of(columns);
        }
        return new Drawn(List.of(traces), divergent);
    }
}
