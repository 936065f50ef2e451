/** Gaussian processes: kernels, the knots that hold a process's values, and whether those are close enough. */
@NullMarked
package io.credence.internal.language.process;

import org.jspecify.annotations.NullMarked;
