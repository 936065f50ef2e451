/** The hidden side of {@code regression}: the priors that each term of a formula declares. It brings no sampler. */
@NullMarked
package io.credence.internal.language.regression;

import org.jspecify.annotations.NullMarked;
