/** Spreads the independent tasks of one run over threads. Depends on nothing else in the library. */
@NullMarked
package io.credence.internal.numeric.parallel;

import org.jspecify.annotations.NullMarked;
