/**
 * Graphs made from graphs: a gradient, many evaluations side by side, or some rows alone. Touches the graph and its
 * operations.
 */
@NullMarked
package io.credence.internal.graph.rewrite;

import org.jspecify.annotations.NullMarked;
