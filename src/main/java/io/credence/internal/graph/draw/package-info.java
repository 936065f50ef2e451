/**
 * Random draws as graph operations, one at a time or in blocks. Touches the graph and random numbers.
 */
@NullMarked
package io.credence.internal.graph.draw;

import org.jspecify.annotations.NullMarked;
