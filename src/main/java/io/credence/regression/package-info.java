/** Regressions from formulas, as R and lme4 write them. They are recipes, which any engine can fit. */
@NullMarked
package io.credence.regression;

import org.jspecify.annotations.NullMarked;
