/**
 * The sets that values live in: how to test membership, and how to map the whole real space onto each, with its
 * Jacobian. Touches only the graph.
 */
@NullMarked
package io.credence.internal.graph.constraint;

import org.jspecify.annotations.NullMarked;
