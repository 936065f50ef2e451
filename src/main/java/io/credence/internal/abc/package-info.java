/**
 * How ABC runs. Simulations are cut into pure {@link io.credence.internal.abc.Task}s for a
 * {@link io.credence.internal.abc.Runner}, and each engine is a record of its state with a method for the next round.
 */
@NullMarked
package io.credence.internal.abc;

import org.jspecify.annotations.NullMarked;
