/**
 * Restates what a user's loops declared, one scalar at a time, as arrays of parameters and of log densities, in time
 * and memory that grow linearly with the statements.
 */
@NullMarked
package io.credence.internal.problem.stacking;

import org.jspecify.annotations.NullMarked;
