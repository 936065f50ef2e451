/**
 * A model's log density as a list of terms with the data folded out of them, and what can be read off their structure:
 * which elements meet, what is linear or quadratic, and the density on the unconstrained scale.
 */
@NullMarked
package io.credence.internal.density;

import org.jspecify.annotations.NullMarked;
