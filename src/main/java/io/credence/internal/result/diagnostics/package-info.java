/**
 * Holds the draws of one quantity and judges them, by the R-hat and effective sample sizes of Vehtari et al. (2021)
 * and by Pareto smoothing. Knows nothing of models or samplers.
 */
@NullMarked
package io.credence.internal.result.diagnostics;

import org.jspecify.annotations.NullMarked;
