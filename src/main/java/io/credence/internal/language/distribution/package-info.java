/**
 * The hidden side of {@code distribution}: a family with its arguments checked, as models and engines use it, and what
 * follows from its formulas, such as truncation and the calculator.
 */
@NullMarked
package io.credence.internal.language.distribution;

import org.jspecify.annotations.NullMarked;
