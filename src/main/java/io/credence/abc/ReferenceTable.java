package io.credence.abc;

import static io.credence.internal.language.expr.Nodes.exprOf;

import io.credence.expr.Vec;
import io.credence.internal.abc.engine.Goal;
import io.credence.internal.abc.engine.PriorRuns;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Comparison;
import io.credence.internal.abc.simulation.DataSet;
import io.credence.internal.abc.simulation.Experiment;
import io.credence.internal.abc.simulation.Keys;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.graph.Data;
import io.credence.internal.result.diagnostics.Quantiles;
import io.credence.model.Distance;
import io.credence.model.Summary;
import io.credence.random.Rng;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;

/**
 * Stored simulations from the prior, on which other thresholds, summaries, distances and observations can be tried with
 * no further simulation. Immutable. A posterior from it reports the model that was simulated, with that model's data.
 */
public final class ReferenceTable {
    private static final int COVERAGE_TRIALS = 200;

    private final PriorRuns table;
    private final Experiment experiment;
    private final long seed;
    private final boolean checked;

    ReferenceTable(PriorRuns table, Experiment experiment, long seed, boolean checked) {
        this.table = table;
        this.experiment = experiment;
        this.seed = seed;
        this.checked = checked;
    }

    /** The same simulations, compared with other observed data of the same size. A matrix is given row by row. */
    public ReferenceTable observing(String name, double[] data) {
        return comparing(experiment.comparison().with(name, set -> {
            if (data.length != set.size()) {
                throw new IllegalArgumentException("The new data have " + data.length + " values, but " + name
                        + " was simulated with " + set.size() + ". Data of another size need a table of their own.");
            }
            return new DataSet(name, (Vec) exprOf(Data.vector(name, data)), set.summaries());
        }));
    }

    /** The same simulations, with these summaries of a data set in place of the model's. */
    public ReferenceTable summary(String name, Summary... summaries) {
        return comparing(
                experiment.comparison().with(name, set -> new DataSet(name, set.observed(), List.of(summaries))));
    }

    /** The same simulations under another distance. */
    public ReferenceTable distance(Distance distance) {
        return comparing(experiment.comparison().with(distance));
    }

    /** The posterior made of this many of the nearest simulations. */
    public AbcPosterior nearest(int draws) {
        Experiment inferred = experiment.in(Comparison.Form.INFERRED);
        return AbcPosterior.trusted(
                inferred, table.outcome(table.measured(inferred), nearestGoal(draws)), seed, checked);
    }

    /** The posterior made of every simulation within this distance. */
    public AbcPosterior within(double threshold) {
        if (!(threshold >= 0)) {
            throw new IllegalArgumentException("threshold is " + threshold + ", but must be a distance, from 0.");
        }
        List<Particle> measured = table.measured(experiment);
        int count = (int)
                measured.stream().filter(run -> run.distance() <= threshold).count();
        Goal goal = new Goal(Math.max(1, count), threshold, true, table.simulations(), true);
        return AbcPosterior.trusted(experiment, table.outcome(measured, goal), seed, checked);
    }

    /** Checks whether the intervals of {@code nearest(draws)} are honest, for data like the observed. */
    public Coverage coverage(int draws) {
        return coverage(draws, UnaryOperator.identity());
    }

    /**
     * The same check after a further step, such as {@code AbcPosterior::adjusted}. Each of the 200 simulations nearest
     * to the observation takes its place in turn, and is left out of its own posterior (Prangle et al. 2014).
     */
    public Coverage coverage(int draws, UnaryOperator<AbcPosterior> step) {
        Goal goal = nearestGoal(draws);
        Experiment inferred = experiment.in(Comparison.Form.INFERRED);
        List<Particle> measured = table.measured(inferred);
        if (measured.size() <= Math.max(draws, COVERAGE_TRIALS)) {
            throw new IllegalArgumentException(
                    "The table has " + measured.size() + " usable simulations, but this check needs more than "
                            + Math.max(draws, COVERAGE_TRIALS) + ". Raise simulations(...).");
        }
        List<Particle> byIndex = measured.stream()
                .sorted(Comparator.comparingLong(Particle::index))
                .toList();
        List<String> names = experiment.names();
        double[][] ranks = new double[names.size()][COVERAGE_TRIALS];
        Rng rng = Keys.rng(seed);
        for (int trial = 0; trial < COVERAGE_TRIALS; trial++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("The check was cancelled, because its thread was interrupted.");
            }
            Particle truth = measured.get(trial);
            Experiment pretence = experiment.with(table.observing(truth, inferred.comparison()));
            List<Particle> others =
                    byIndex.stream().filter(run -> run.index() != truth.index()).toList();
            Outcome outcome = table.outcome(table.nearest(pretence, others, draws), goal);
            AbcPosterior posterior = step.apply(AbcPosterior.of(pretence, outcome, seed));
            for (int j = 0; j < ranks.length; j++) {
                ranks[j][trial] = Quantiles.rank(
                        truth.parameters()[j], posterior.get(names.get(j)).draws(), rng);
            }
        }
        return new Coverage(names, ranks);
    }

    private Goal nearestGoal(int draws) {
        if (draws < 1 || draws > table.simulations()) {
            throw new IllegalArgumentException("draws is " + draws + ", but must be from 1 to the table's "
                    + table.simulations() + " simulations.");
        }
        return Goal.nearest(draws, table.simulations());
    }

    private ReferenceTable comparing(Comparison comparison) {
        return new ReferenceTable(table, experiment.with(comparison), seed, checked);
    }
}
