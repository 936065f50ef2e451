/**
 * Blocks in which the log density is quadratic, or nearly so: their precision, their marginal density and their draws.
 */
@NullMarked
package io.credence.internal.problem.gaussian;

import org.jspecify.annotations.NullMarked;
