/** Discrete parameters: summing them out, drawing them exactly, and finding what must move with them. */
@NullMarked
package io.credence.internal.problem.discrete;

import org.jspecify.annotations.NullMarked;
