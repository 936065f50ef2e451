/**
 * What a run ends with: weighted particles, their adjustment, and equally weighted draws from them.
 */
@NullMarked
package io.credence.internal.abc.result;

import org.jspecify.annotations.NullMarked;
