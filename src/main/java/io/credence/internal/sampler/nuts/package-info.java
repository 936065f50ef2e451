/**
 * Hamiltonian samplers: NUTS with its metric and warm-up, the independence moves that take over most of its work
 * where the target is close to a normal, and rotations for a target that is close to a standard one.
 */
@NullMarked
package io.credence.internal.sampler.nuts;

import org.jspecify.annotations.NullMarked;
