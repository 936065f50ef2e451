package io.credence.internal.numeric.sparse;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order of elimination that keeps a factor sparse: approximate minimum degree (Amestoy, Davis and Duff 1996). EJML
 * has no such order. An eliminated node becomes a clique of its neighbours, which stands for all the fill among them.
 */
final class MinimumDegree {
    private final int size;

    /** For a node that waits, its neighbours by the matrix itself; for a clique, its members. */
    private final int[][] nodes;

    private final int[][] cliques;

    /** How many alike nodes a waiting node stands for, or a clique holds; 0 once it is gone. */
    private final int[] weights;

    private final boolean[] isClique;
    private final int[] degrees;

    /** The next of the nodes that are eliminated together with this one, and the last of them. */
    private final int[] nextAlike;

    private final int[] lastAlike;
    private final int[] marks;
    private final int[] outside;
    private final PriorityQueue<Long> queue = new PriorityQueue<>();
    private final IntStream.Builder order = IntStream.builder();

    private MinimumDegree(int[][] neighbours) {
        size = neighbours.length;
        nodes = neighbours.clone();
        cliques = new int[size][0];
        weights = new int[size];
        isClique = new boolean[size];
        degrees = new int[size];
        nextAlike = new int[size];
        lastAlike = IntStream.range(0, size).toArray();
        marks = new int[size];
        outside = new int[size];
        Arrays.fill(nextAlike, -1);
        Arrays.fill(marks, -1);
    }

    /** The elements in the order in which to eliminate them; null once that is seen to take more multiplications. */
    static int @Nullable [] order(int[][] neighbours, double mostWork) {
        return new MinimumDegree(neighbours).run(mostWork);
    }

    private int @Nullable [] run(double mostWork) {
        // A hub would be visited at every step, and belongs at the end anyway.
        double dense = Math.min(size - 2, Math.max(16, 10 * Math.sqrt(size)));
        int[] hubs =
                IntStream.range(0, size).filter(i -> nodes[i].length > dense).toArray();
        Arrays.setAll(weights, i -> nodes[i].length > dense ? 0 : 1);
        IntStream.range(0, size).filter(this::waits).forEach(i -> requeue(i, weightOf(nodes[i])));
        for (double work = 0; !queue.isEmpty(); ) {
            long key = queue.poll();
            int pivot = (int) key;
            if (waits(pivot) && degrees[pivot] == key >>> Integer.SIZE) {
                eliminate(pivot);
                // The new clique is a dense block that is still to be factorised.
                double height = weights[pivot];
                work += height * height / 2;
                if (work + height * height * height / 6 > mostWork) {
                    return null;
                }
            }
        }
        Arrays.stream(hubs).forEach(order);
        return order.build().toArray();
    }

    private boolean waits(int node) {
        return weights[node] > 0 && !isClique[node];
    }

    private int weightOf(int[] some) {
        int weight = 0;
        for (int node : some) {
            weight += waits(node) ? weights[node] : 0;
        }
        return weight;
    }

    private void requeue(int node, int degree) {
        degrees[node] = degree;
        queue.add((long) degree << Integer.SIZE | node);
    }

    private void eliminate(int pivot) {
        for (int node = pivot; node >= 0; node = nextAlike[node]) {
            order.add(node);
        }
        int[] members = formClique(pivot);
        // How much of each clique that a member belongs to lies outside the new one.
        for (int member : members) {
            for (int clique : cliques[member]) {
                outside[clique] = (marks[clique] == pivot ? outside[clique] : weights[clique]) - weights[member];
                marks[clique] = pivot;
            }
        }
        int[] beyond = new int[members.length];
        for (int k = 0; k < members.length; k++) {
            beyond[k] = prune(members[k], pivot);
        }
        mergeAlike(members);
        for (int k = 0; k < members.length; k++) {
            int member = members[k];
            if (waits(member)) {
                requeue(member, Math.min(degrees[member], beyond[k]) + weights[pivot] - weights[member]);
            }
        }
    }

    /** Turns the pivot into the clique of all that it reaches, which swallows its own cliques. */
    private int[] formClique(int pivot) {
        isClique[pivot] = true;
        IntStream.Builder reached = IntStream.builder();
        for (int k = -1; k < cliques[pivot].length; k++) {
            int source = k < 0 ? pivot : cliques[pivot][k];
            for (int i = 0; weights[source] > 0 && i < nodes[source].length; i++) {
                int node = nodes[source][i];
                if (waits(node) && marks[node] != pivot) {
                    marks[node] = pivot;
                    reached.add(node);
                }
            }
            weights[source] = 0;
        }
        nodes[pivot] = reached.build().toArray();
        weights[pivot] = weightOf(nodes[pivot]);
        return nodes[pivot];
    }

    /** Drops the ties that the new clique now stands for. Returns about how much the member reaches beyond it. */
    private int prune(int member, int pivot) {
        int beyond = 0;
        int[] own = new int[cliques[member].length + 1];
        int count = 0;
        for (int clique : cliques[member]) {
            if (weights[clique] > 0 && outside[clique] > 0) {
                beyond += outside[clique];
                own[count++] = clique;
            } else {
                weights[clique] = 0;
            }
        }
        own[count++] = pivot;
        cliques[member] = Arrays.copyOf(own, count);
        int[] near = new int[nodes[member].length];
        count = 0;
        for (int node : nodes[member]) {
            if (waits(node) && marks[node] != pivot) {
                beyond += weights[node];
                near[count++] = node;
            }
        }
        nodes[member] = Arrays.copyOf(near, count);
        return beyond;
    }

    /** Nodes with the same ties are eliminated together. */
    private void mergeAlike(int[] members) {
        Map<Integer, Integer> byHash = new HashMap<>();
        for (int i = 0; members.length > 1 && i < members.length; i++) {
            int node = members[i];
            Integer twin = byHash.putIfAbsent(31 * Arrays.hashCode(cliques[node]) + Arrays.hashCode(nodes[node]), node);
            if (twin != null
                    && Arrays.equals(cliques[node], cliques[twin])
                    && Arrays.equals(nodes[node], nodes[twin])) {
                weights[twin] += weights[node];
                weights[node] = 0;
                nextAlike[lastAlike[twin]] = node;
                lastAlike[twin] = lastAlike[node];
            }
        }
    }
}
