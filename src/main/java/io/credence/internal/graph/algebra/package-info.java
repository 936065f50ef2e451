/**
 * Products, factorisations, linear systems and sums along rows as graph operations. A matrix that does not suit one
 * gives NaN. Touches the graph and EJML.
 */
@NullMarked
package io.credence.internal.graph.algebra;

import org.jspecify.annotations.NullMarked;
