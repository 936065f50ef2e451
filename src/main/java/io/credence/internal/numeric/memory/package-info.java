/** Refuses work that cannot fit in the heap, before it starts. It depends on nothing else here. */
@NullMarked
package io.credence.internal.numeric.memory;

import org.jspecify.annotations.NullMarked;
