package io.credence.internal.abc.task;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Runs the simulations numbered {@code from} to {@code to - 1}, and keeps those nearer than a cutoff. */
public record Sieve(long key, long from, long to, @Nullable ImportanceProposal proposal, Metric metric, double cutoff)
        implements Task<Sieve.Catch> {
    public record Catch(List<Particle> particles, long simulations, long failures) implements Task.Result {}

    private static final int MOST_TASKS = 256;

    /** Keeps every simulation that does not fail, at a distance of 0. */
    public static Sieve keepingAll(long key, long from, long to, @Nullable ImportanceProposal proposal) {
        return new Sieve(key, from, to, proposal, new Metric.Unmeasured(), Double.POSITIVE_INFINITY);
    }

    /** Runs this range as many small tasks, so that slow simulations hold up no other thread. */
    public Catch runOn(Runner runner) {
        return inParts(
                to - from, (first, end) -> new Sieve(key, from + first, from + end, proposal, metric, cutoff), runner);
    }

    /** Runs this many simulations, given the task for each range of them. */
    static Catch inParts(long count, BiFunction<Long, Long, Task<Catch>> range, Runner runner) {
        long tasks = Math.min(count, MOST_TASKS);
        List<Task<Catch>> parts = new ArrayList<>();
        for (long i = 0; i < tasks; i++) {
            parts.add(range.apply(count * i / tasks, count * (i + 1) / tasks));
        }
        List<Catch> catches = runner.run(parts);
        return new Catch(
                catches.stream().flatMap(part -> part.particles.stream()).toList(),
                count,
                catches.stream().mapToLong(Catch::failures).sum());
    }

    /** One of its simulations, kept however far it falls. */
    public Sieve only(long index) {
        return new Sieve(key, index, index + 1, proposal, metric, Double.POSITIVE_INFINITY);
    }

    @Override
    public Catch recognise(Task.Result result) {
        return (Catch) result;
    }

    @Override
    public Catch run(Simulation simulation) {
        ToDoubleFunction<double[]> measure = metric.bind(simulation.comparison());
        ImportanceProposer proposer = proposal == null ? null : new ImportanceProposer(proposal, simulation);
        List<Particle> particles = new ArrayList<>();
        long failures = 0;
        for (long index = from; index < to; index++) {
            Rng rng = simulation.startParameters(key + index);
            if (proposer == null) {
                simulation.drawPrior();
            } else {
                proposer.draw(rng);
            }
            double distance = simulation.distance(key + index, measure);
            if (distance < cutoff) {
                double logWeight = proposer == null ? 0 : proposer.logWeight();
                particles.add(new Particle(
                        index,
                        simulation.parameters().clone(),
                        simulation.summaries().clone(),
                        distance,
                        logWeight));
            } else if (!Double.isFinite(distance)) {
                failures++;
            }
        }
        return new Catch(particles, to - from, failures);
    }
}
