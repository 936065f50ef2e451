/**
 * What a move is, and the moves that read the form of the density: exact draws, enumeration, slice steps by element,
 * and Gaussian blocks that are drawn, integrated out or whitened.
 */
@NullMarked
package io.credence.internal.gibbs;

import org.jspecify.annotations.NullMarked;
