/** Refuses work that cannot fit in the heap, before it starts. It depends on nothing else here. */
@NullMarked
package io.credence.internal.memory;

import org.jspecify.annotations.NullMarked;
