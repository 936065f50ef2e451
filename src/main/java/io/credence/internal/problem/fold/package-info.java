/**
 * Rewrites a log density as a list of terms with the data folded out of them: sums split, squares reduced, equal
 * rows merged. It starts at {@link io.credence.internal.problem.fold.Folding}, and knows only graphs.
 */
@NullMarked
package io.credence.internal.problem.fold;

import org.jspecify.annotations.NullMarked;
