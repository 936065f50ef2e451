package io.credence.internal.graph;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Marks a condition at which two formulas meet without a jump, so that it takes no gradient away from what it reads.
 */
public enum Seam implements Pointwise {
    SEAM;

    @Override
    public Runnable bind(Binding binding) {
        double[] condition = binding.input(0);
        double[] out = binding.out();
        return () -> System.arraycopy(condition, 0, out, 0, out.length);
    }

    @Override
    public @Nullable Node slope(Node node, int input) {
        return null;
    }

    @Override
    public Range range(List<Node> inputs) {
        return inputs.get(0).range();
    }

    @Override
    public String symbol() {
        return "seam";
    }
}
