package io.credence.internal.result.draws.loo;

import java.util.Arrays;
import java.util.function.LongToDoubleFunction;

/** A function's log at some places on a lattice, in order, and what its differences say of the gaps between them. */
final class Mesh {
    /** The typical error at a jump, in shares of the node beside it. Two nodes see each jump. */
    private static final double AT_A_JUMP = 0.15;

    private long[] places = new long[0];
    private double[] logs = new double[0];
    private boolean[] toSplit = new boolean[0];
    private int count;

    void clear() {
        count = 0;
    }

    int size() {
        return count;
    }

    long place(int node) {
        return places[node];
    }

    double log(int node) {
        return logs[node];
    }

    /** Says whether to split the gap after a node, and gives the answer. One that was passed over stays as it is. */
    boolean mark(int node, boolean wanted) {
        toSplit[node] = wanted && places[node + 1] - places[node] == 1;
        return toSplit[node];
    }

    void append(long place, double log) {
        makeRoom(count + 1);
        places[count] = place;
        logs[count++] = log;
    }

    private void makeRoom(int size) {
        if (size > logs.length) {
            places = Arrays.copyOf(places, 2 * size);
            logs = Arrays.copyOf(logs, 2 * size);
            toSplit = Arrays.copyOf(toSplit, 2 * size);
        }
    }

    /** Turns nodes that were added downward from place 0 into their order. */
    void reverse() {
        for (int i = 0, j = count - 1; i < j; i++, j--) {
            double log = logs[i];
            logs[i] = logs[j];
            logs[j] = log;
        }
        for (int i = 0; i < count; i++) {
            places[i] = i + 1L - count;
        }
    }

    /** The most that a concave log may reach in the gap after a node, carried on from either side. */
    double ceiling(int node, boolean early) {
        double fromLeft = continued(node, Math.max(0, node - 1));
        double fromRight = continued(node + 1, Math.min(count - 1, node + 2));
        boolean valleyOnLeft = early && curvature(node) > 0;
        boolean valleyOnRight = early && curvature(node + 1) > 0;
        return valleyOnLeft == valleyOnRight ? Math.min(fromLeft, fromRight) : valleyOnLeft ? fromRight : fromLeft;
    }

    private double continued(int node, int neighbour) {
        double rise = logs[node] - logs[neighbour];
        return rise > 0 ? logs[node] + rise : logs[node];
    }

    /** The trapezoid rule's relative error about a node: that for a normal of its curvature, and that for a kink. */
    double roughness(int node) {
        double curvature = curvature(node);
        double ofNormal = Math.abs(curvature) < 2 ? 0 : 2 * Math.exp(-2 * Math.PI * Math.PI / Math.abs(curvature));
        double ofKink = Math.abs(curvature - (curvature(node - 1) + curvature(node + 1)) / 2) / 12;
        return ofNormal + ofKink < AT_A_JUMP ? ofNormal + ofKink : AT_A_JUMP;
    }

    /** The second difference of the logs. The ends take that of the node beside them. */
    private double curvature(int node) {
        int inner = Math.max(1, Math.min(count - 2, node));
        return logs[inner - 1] - 2 * logs[inner] + logs[inner + 1];
    }

    /** Doubles every place, and puts a node into each gap that was marked. */
    void halve(LongToDoubleFunction logAt) {
        int added = 0;
        for (int i = 0; i + 1 < count; i++) {
            added += toSplit[i] ? 1 : 0;
        }
        makeRoom(count + added);
        int to = count + added;
        for (int i = count - 1; i >= 0; i--) {
            long place = 2 * places[i];
            double log = logs[i];
            if (i + 1 < count && toSplit[i]) {
                places[--to] = place + 1;
                logs[to] = logAt.applyAsDouble(place + 1);
            }
            places[--to] = place;
            logs[to] = log;
        }
        count += added;
    }
}
