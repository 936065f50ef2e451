package io.credence.internal.abc.engine;

import io.credence.internal.abc.fit.FittedNormal;
import io.credence.internal.abc.fit.Weights;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.ProbitCoordinates;
import io.credence.internal.abc.simulation.Space;
import io.credence.internal.abc.task.ChainSegment;
import io.credence.internal.abc.task.Runner;
import io.credence.internal.abc.task.SimulatedLikelihood;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.diagnostics.Verdict;
import io.credence.internal.sampler.tempering.Resampling;
import io.credence.posterior.Progress;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * ABC-MCMC or synthetic likelihood between two rounds. A small SMC run supplies the starting points and the shape of
 * the steps. Each round doubles the chains' length and halves what is kept of them, until they pass their diagnostics.
 *
 * @param warmups the rounds still to be spent on learning the shape
 * @param states the kept states of each chain
 * @param thinning the steps between them
 * @param flaw what the last diagnostics found; null once the chains can be trusted
 */
public record MarkovChains(
        Goal goal,
        long seed,
        int round,
        int warmups,
        SimulatedLikelihood likelihood,
        FittedNormal shape,
        List<ChainSegment.Position> positions,
        List<List<Particle>> states,
        long thinning,
        long simulations,
        long failures,
        @Nullable String flaw) {
    private static final int CHAINS = 4;
    private static final int WARMUP_ROUNDS = 2;
    private static final int SHORTEST = 200;
    private static final double MOST_OUT_OF_REACH = 0.01;

    static MarkovChains start(Goal goal, long seed, SimulatedLikelihood likelihood, Outcome population, Space space) {
        Rng rng = Keys.rng(seed);
        List<Particle> particles = population.particles();
        double[][] points = space.free(particles, rng);
        double[] weights = Particle.weights(particles);
        requireWithinReach(particles, points, weights, space);
        boolean onTarget = likelihood instanceof SimulatedLikelihood.Within;
        List<ChainSegment.Position> positions = new ArrayList<>();
        for (int index : Resampling.systematic(weights, CHAINS, rng)) {
            Particle from = particles.get(index);
            double logPrior = space.coordinates()
                    .constrain(points[index], from.parameters().clone());
            Particle unweighted = new Particle(0, from.parameters(), from.summaries(), from.distance(), 0);
            positions.add(new ChainSegment.Position(
                    points[index], logPrior, onTarget ? 0 : Double.NEGATIVE_INFINITY, unweighted));
        }
        return new MarkovChains(
                goal,
                seed,
                0,
                onTarget ? 0 : WARMUP_ROUNDS,
                likelihood,
                shapeOf(points, weights),
                positions,
                List.of(),
                1,
                population.simulations(),
                population.failures(),
                "The chains have no draws yet");
    }

    /** Chains never enter a point with no finite density, though a prior may put much of its mass on one. */
    private static void requireWithinReach(List<Particle> particles, double[][] points, double[] weights, Space space) {
        ProbitCoordinates coordinates = space.coordinates();
        double[] unused = particles.get(0).parameters().clone();
        double lost = IntStream.range(0, points.length)
                .filter(i -> !Double.isFinite(coordinates.constrain(points[i], unused)))
                .mapToDouble(i -> weights[i])
                .sum();
        if (lost > MOST_OUT_OF_REACH) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%.0f%% of the posterior lies so near a bound that its prior density overflows, and chains cannot"
                            + " go there. Use Abc.smc() or Abc.rejection(), or a prior that is less vague.",
                    100 * lost));
        }
    }

    public boolean isDone() {
        return flaw == null || nextCost() > goal.budget() - simulations;
    }

    Progress progress() {
        return new Progress(warmups > 0 ? "warm-up" : "sampling", simulations, (long) nextCost());
    }

    private double nextCost() {
        return (double) CHAINS * legLength() * legThinning() * likelihood.cost();
    }

    public MarkovChains next(Runner runner, Workers workers) {
        long key = Keys.of(seed, round);
        List<ChainSegment.Steps> taken = ChainSegment.runAll(
                IntStream.range(0, CHAINS)
                        .mapToObj(chain -> ChainSegment.of(
                                Keys.of(key, chain),
                                positions.get(chain),
                                shape,
                                likelihood,
                                legLength(),
                                legThinning()))
                        .toList(),
                runner);
        List<ChainSegment.Position> ends =
                taken.stream().map(ChainSegment.Steps::end).toList();
        long spent = simulations
                + taken.stream().mapToLong(ChainSegment.Steps::simulations).sum();
        long failed = failures
                + taken.stream().mapToLong(ChainSegment.Steps::failures).sum();
        if (warmups > 0) {
            List<Particle> late = taken.stream()
                    .flatMap(steps -> steps.states().stream().skip(SHORTEST / 4))
                    .toList();
            FittedNormal learnt =
                    shapeOf(runner.experiment().space().free(late, Keys.rng(key)), Weights.equal(late.size()));
            return new MarkovChains(
                    goal, seed, round + 1, warmups - 1, likelihood, learnt, ends, states, 1, spent, failed, flaw);
        }
        List<List<Particle>> longer = IntStream.range(0, CHAINS)
                .mapToObj(chain -> extended(chain, taken.get(chain).states()))
                .toList();
        return new MarkovChains(
                goal,
                seed,
                round + 1,
                0,
                likelihood,
                shape,
                ends,
                longer,
                legThinning(),
                spent,
                failed,
                diagnose(longer, runner.experiment(), workers));
    }

    /** {@code population} stands in for chains that the budget did not let start. */
    public Outcome outcome(Outcome population) {
        double threshold = likelihood instanceof SimulatedLikelihood.Within within ? within.threshold() : Double.NaN;
        Outcome outcome = states.isEmpty()
                ? population.costing(simulations, failures)
                : new Outcome(
                        states.stream().flatMap(List::stream).toList(), CHAINS, threshold, simulations, failures, null);
        if (flaw == null) {
            return outcome.blurredBy(population.blur());
        }
        String fault = String.format(
                Locale.ROOT,
                "%s. A longer run would pass the budget of %,d simulations. Raise simulations(...), lower"
                        + " draws(...), or use Abc.smc(), which also copes with several modes.",
                flaw,
                goal.budget());
        return outcome.blurredBy(0).withFault(fault);
    }

    private int legLength() {
        int kept = Math.max(SHORTEST, goal.draws() + goal.draws() % 2);
        return warmups > 0 ? SHORTEST : states.isEmpty() ? kept : kept / 2;
    }

    private long legThinning() {
        return states.isEmpty() ? 1 : 2 * thinning;
    }

    private List<Particle> extended(int chain, List<Particle> added) {
        List<Particle> old = states.isEmpty() ? List.of() : states.get(chain);
        return Stream.concat(IntStream.range(0, old.size() / 2).mapToObj(i -> old.get(2 * i + 1)), added.stream())
                .toList();
    }

    private @Nullable String diagnose(List<List<Particle>> chains, Experiment experiment, Workers workers) {
        List<Trace> traces = IntStream.range(0, experiment.size())
                .mapToObj(j -> Trace.of(chains.stream()
                        .map(chain -> chain.stream()
                                .mapToDouble(state -> state.parameters()[j])
                                .toArray())
                        .toArray(double[][]::new)))
                .toList();
        Verdict verdict = Verdict.of(traces, j -> traces.get(j).wholeNumbers(), goal.draws(), workers);
        return verdict.trusted()
                ? null
                : verdict.worst()
                        .describe(experiment.names().get(verdict.worst().quantity()));
    }

    private static FittedNormal shapeOf(double[][] points, double[] weights) {
        return FittedNormal.fitShrunk(points, weights, FittedNormal.floor(points, weights));
    }
}
