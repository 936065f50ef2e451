/**
 * The hidden side of {@code posterior}: what engines make one from, and its layout as text.
 */
@NullMarked
package io.credence.internal.result.posterior;

import org.jspecify.annotations.NullMarked;
