/** Posteriors that are near enough, for models too large to wait for. */
@NullMarked
package io.credence.approximate;

import org.jspecify.annotations.NullMarked;
