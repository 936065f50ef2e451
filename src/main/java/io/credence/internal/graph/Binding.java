package io.credence.internal.graph;

import io.credence.random.Rng;

/** The arrays that one node reads and writes in one thread. {@code out} is never one of the inputs. */
public record Binding(Node node, double[][] inputs, double[] out, Rng rng, Backend backend) {
    public double[] input(int index) {
        return inputs[index];
    }

    /** 0 for an input that broadcasts and 1 otherwise, so that element i is at {@code i * stride}. */
    public int stride(int index) {
        return node.input(index).isScalar() ? 0 : 1;
    }
}
