/**
 * The graph of array-valued operations that every expression is made of. Each primitive states its value, its
 * derivative and its structure in one place. Touches only kernels and random numbers.
 */
@NullMarked
package io.credence.internal.graph;

import org.jspecify.annotations.NullMarked;
