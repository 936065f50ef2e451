package io.credence.internal.abc.task;

import io.credence.internal.abc.distance.Metric;
import io.credence.internal.abc.simulation.Particle;
import io.credence.internal.abc.simulation.Simulation;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs the simulations numbered {@code from} to {@code to - 1}, and keeps those nearer than a cutoff. */
public record Rejection(
        long key, long from, long to, @Nullable ImportanceProposal proposal, Metric metric, double cutoff)
        implements Task<Rejection.Accepted> {
    public record Accepted(List<Particle> particles, long simulations, long failures) implements Task.Result {}

    private static final int MOST_TASKS = 256;

    /** Keeps every simulation that does not fail, at a distance of 0. */
    public static Rejection keepingAll(long key, long from, long to, @Nullable ImportanceProposal proposal) {
        return new Rejection(key, from, to, proposal, new Metric.Unmeasured(), Double.POSITIVE_INFINITY);
    }

    /** Runs this range as many small tasks, so that slow simulations hold up no other thread. */
    public Accepted runOn(Runner runner) {
        return inParts(
                to - from,
                (first, end) -> new Rejection(key, from + first, from + end, proposal, metric, cutoff),
                runner);
    }

    /** Runs this many simulations, given the task for each range of them. */
    static Accepted inParts(long count, BiFunction<Long, Long, Task<Accepted>> range, Runner runner) {
        long tasks = Math.min(count, MOST_TASKS);
        List<Task<Accepted>> parts = new ArrayList<>();
        for (long i = 0; i < tasks; i++) {
            parts.add(range.apply(count * i / tasks, count * (i + 1) / tasks));
        }
        List<Accepted> results = runner.run(parts);
        return new Accepted(
                results.stream().flatMap(part -> part.particles.stream()).toList(),
                count,
                results.stream().mapToLong(Accepted::failures).sum());
    }

    /** One of its simulations, kept however far it falls. */
    public Rejection only(long index) {
        return new Rejection(key, index, index + 1, proposal, metric, Double.POSITIVE_INFINITY);
    }

    /** The parameters of its simulations that are not among these, drawn again without simulating. */
    public List<Particle> others(List<Particle> kept, Simulation simulation) {
        Set<Long> known = kept.stream().map(Particle::index).collect(Collectors.toSet());
        ImportanceProposer proposer = proposer(simulation);
        List<Particle> others = new ArrayList<>();
        for (long index = from; index < to; index++) {
            if (!known.contains(index)) {
                drawParameters(index, proposer, simulation);
                others.add(Particle.drawn(index, simulation.parameters().clone()));
            }
        }
        return others;
    }

    @Override
    public Accepted recognise(Task.Result result) {
        return (Accepted) result;
    }

    @Override
    public Accepted run(Simulation simulation) {
        ToDoubleFunction<double[]> measure = metric.bind(simulation.comparison());
        ImportanceProposer proposer = proposer(simulation);
        List<Particle> particles = new ArrayList<>();
        long failures = 0;
        for (long index = from; index < to; index++) {
            drawParameters(index, proposer, simulation);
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
        return new Accepted(particles, to - from, failures);
    }

    private @Nullable ImportanceProposer proposer(Simulation simulation) {
        return proposal == null ? null : new ImportanceProposer(proposal, simulation);
    }

    private void drawParameters(long index, @Nullable ImportanceProposer proposer, Simulation simulation) {
        Rng rng = simulation.startParameters(key + index);
        if (proposer == null) {
            simulation.drawPrior();
        } else {
            proposer.draw(rng);
        }
    }
}
