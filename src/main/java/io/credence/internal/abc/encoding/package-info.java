/** Turns a simulation's summaries into a few numbers of a size and shape that a small network can learn. */
@NullMarked
package io.credence.internal.abc.encoding;

import org.jspecify.annotations.NullMarked;
