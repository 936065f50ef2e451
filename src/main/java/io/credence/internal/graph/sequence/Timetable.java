package io.credence.internal.graph.sequence;

import java.util.Arrays;
import java.util.List;

/**
 * When the solution of an ode is wanted, and when its state jumps. It is cut into legs, each from one jump to the next.
 * A solution has a row for each time of each leg. Equal only to itself.
 */
final class Timetable {
    /**
     * @param clock the start, and then the times
     * @param carried the states that go on from the row before the first; the leg's jump is added to those
     */
    record Leg(int group, double[] clock, int firstRow, int[] carried) {
        int rows() {
            return clock.length - 1;
        }

        /** The time from the row before, or from the start. */
        double gap(int row) {
            return clock[row + 1] - clock[row];
        }
    }

    private final Leg[] legs;

    /** The legs of a group follow each other. */
    Timetable(List<Leg> legs) {
        this.legs = legs.toArray(Leg[]::new);
    }

    int legs() {
        return legs.length;
    }

    Leg leg(int index) {
        return legs[index];
    }

    int rows() {
        return Arrays.stream(legs).mapToInt(Leg::rows).sum();
    }

    /** True if some leg starts where another ended. */
    boolean carries() {
        return Arrays.stream(legs).anyMatch(leg -> leg.carried.length > 0);
    }

    /** The longest time between rows, for each group. */
    double[] longestGaps() {
        double[] longest = new double[legs.length == 0 ? 0 : legs[legs.length - 1].group + 1];
        for (Leg leg : legs) {
            for (int row = 0; row < leg.rows(); row++) {
                longest[leg.group] = Math.max(longest[leg.group], leg.gap(row));
            }
        }
        return longest;
    }

    /** Writes the state at which a leg starts, from a row of jumps for each leg and a solution of this width. */
    void begin(int index, double[] jumps, double[] solution, int width, double[] state) {
        int size = jumps.length / legs.length;
        System.arraycopy(jumps, index * size, state, 0, size);
        for (int i : legs[index].carried) {
            state[i] += solution[(legs[index].firstRow - 1) * width + i];
        }
    }

    /** Turns the adjoint of a leg's start into that of the row before it. */
    void carryBack(int index, double[] ofStart, double[] ofRowBefore) {
        Arrays.fill(ofRowBefore, 0);
        for (int i : legs[index].carried) {
            ofRowBefore[i] = ofStart[i];
        }
    }
}
