/**
 * A model compiled for simulation, its parameters as coordinates, and the summaries of what it simulates.
 */
@NullMarked
package io.credence.internal.abc.simulation;

import org.jspecify.annotations.NullMarked;
