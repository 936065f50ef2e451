package io.credence.internal.graph.sequence;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Observations and events of many groups, in any order, put into a {@link Timetable}. An observation sees the events
 * at its own time, and those take effect in the order given.
 */
public final class Itinerary {
    /** An amount is added to one state of a group, or takes its place. */
    public record Event(int group, double time, int state, boolean resets) {}

    private final int states;
    private final int groups;
    private final List<Event> events;
    private final List<Timetable.Leg> legs = new ArrayList<>();
    private final int[] rowOfObservation;
    private int rows;

    // What each jump is made of: an offset among the initial states and then the amounts, and one among the jumps.
    private final IntStream.Builder sources = IntStream.builder();
    private final IntStream.Builder targets = IntStream.builder();

    private Itinerary(int states, int groups, List<Event> events, int observations) {
        this.states = states;
        this.groups = groups;
        this.events = events;
        this.rowOfObservation = new int[observations];
    }

    /**
     * The state of {@code group[i]} at {@code times[i]}, in row i. No time may come before the start.
     *
     * @param initial a row for each group
     * @param own each group's own parameters, as a row
     * @param amounts one for each event
     */
    public static Node solve(
            OdeSystem system,
            Node initial,
            Node own,
            double start,
            List<Event> events,
            Node amounts,
            int[] group,
            double[] times) {
        int groups = initial.shape().rows();
        Itinerary plan = new Itinerary(initial.shape().columns(), groups, events, times.length);
        Map<Integer, List<Integer>> due =
                inOrderByGroup(events.size(), e -> events.get(e).group, e -> events.get(e).time);
        inOrderByGroup(times.length, i -> group[i], i -> times[i])
                .forEach((one, seen) -> plan.add(one, start, due.getOrDefault(one, List.of()), seen, times));
        Node jumps = Scatter.of(
                Gather.of(
                        Concat.of(List.of(initial, amounts)),
                        new Indices(plan.sources.build().toArray())),
                new Indices(plan.targets.build().toArray()),
                Shape.matrix(plan.legs.size(), plan.states));
        return Gather.rows(system.solve(new Timetable(plan.legs), jumps, own), new Indices(plan.rowOfObservation));
    }

    private static Map<Integer, List<Integer>> inOrderByGroup(
            int count, IntUnaryOperator group, IntToDoubleFunction time) {
        // Adding 0 makes −0 sort as 0.
        return IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> time.applyAsDouble(i) + 0.0))
                .collect(Collectors.groupingBy(group::applyAsInt, TreeMap::new, Collectors.toList()));
    }

    private void add(int group, double start, List<Integer> due, List<Integer> seen, double[] times) {
        double from = start;
        for (int event = 0, observation = 0; observation < seen.size(); ) {
            int firstEvent = event;
            while (event < due.size() && events.get(due.get(event)).time == from) {
                event++;
            }
            int[] carried = jump(group, from == start, due.subList(firstEvent, event));
            double to = event < due.size() ? events.get(due.get(event)).time : Double.POSITIVE_INFINITY;
            DoubleStream.Builder clock = DoubleStream.builder().add(from);
            int firstRow = rows;
            for (; observation < seen.size() && times[seen.get(observation)] < to; observation++) {
                clock.add(times[seen.get(observation)]);
                rowOfObservation[seen.get(observation)] = rows++;
            }
            if (observation < seen.size()) {
                clock.add(to);
                rows++;
            }
            legs.add(new Timetable.Leg(group, clock.build().toArray(), firstRow, carried));
            from = to;
        }
    }

    /** Records the jump that begins the next leg, and returns the states that carry on into it. */
    private int[] jump(int group, boolean first, List<Integer> simultaneous) {
        BitSet reset = new BitSet();
        for (int k = simultaneous.size() - 1; k >= 0; k--) {
            Event event = events.get(simultaneous.get(k));
            if (!reset.get(event.state)) {
                addToJump(groups * states + simultaneous.get(k), event.state);
                reset.set(event.state, event.resets);
            }
        }
        int[] kept =
                IntStream.range(0, states).filter(state -> !reset.get(state)).toArray();
        if (!first) {
            return kept;
        }
        Arrays.stream(kept).forEach(state -> addToJump(group * states + state, state));
        return new int[0];
    }

    private void addToJump(int source, int state) {
        sources.add(source);
        targets.add(legs.size() * states + state);
    }
}
