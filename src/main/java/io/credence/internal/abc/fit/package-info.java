/** Densities and regressions fitted to weighted points. Knows nothing of models or simulations. */
@NullMarked
package io.credence.internal.abc.fit;

import org.jspecify.annotations.NullMarked;
