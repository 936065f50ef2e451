/** Formulas as R and lme4 write them: their syntax, their terms, and their columns in a table. It declares nothing. */
@NullMarked
package io.credence.internal.language.formula;

import org.jspecify.annotations.NullMarked;
