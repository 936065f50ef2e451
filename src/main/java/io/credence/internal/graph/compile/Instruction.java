package io.credence.internal.graph.compile;

import java.util.List;

/**
 * One operation of a generated method. It names fields and locals by number and holds no data, so a list of these is
 * the shape by which classes are cached.
 */
sealed interface Instruction {
    /** Sets the next local to a constant field. */
    record LoadConstant(int constant) implements Instruction {}

    /** Sets the next local to the first element of an array field. */
    record Load(int array) implements Instruction {}

    /** Sets the next local to the element of an array field that an offset field names. */
    record LoadElement(int array, int offset) implements Instruction {}

    /** Sets the next local to an enum constant's {@code at} of earlier locals. */
    record Compute(Enum<?> op, List<Integer> locals) implements Instruction {}

    /** Writes a local to the first element of an array field. */
    record Store(int local, int array) implements Instruction {}

    /** Runs a kernel field. */
    record Call(int kernel, boolean brief) implements Instruction {}
}
