/**
 * The hidden side of {@code abc}. Simulations are cut into pure tasks for a runner, and each engine is a record of its
 * state with a method for the next round. The packages build on each other: reduction, simulation, distance, task,
 * result, engine.
 */
@NullMarked
package io.credence.internal.abc;

import org.jspecify.annotations.NullMarked;
