package io.credence.internal.graph;

import java.util.List;

/** An operation whose result is made of copies of its first input's elements. */
interface Selection extends Op {
    @Override
    default Role role(int input) {
        return input == 0 ? Role.SELECTED : Role.NONLINEAR;
    }

    @Override
    default Range range(List<Node> inputs) {
        return inputs.get(0).range();
    }
}
