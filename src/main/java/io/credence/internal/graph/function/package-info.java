/**
 * Operations that call a function of numbers: special functions, plain Java, and the inverse of a CDF. Touches the
 * graph and the kernels.
 */
@NullMarked
package io.credence.internal.graph.function;

import org.jspecify.annotations.NullMarked;
