/**
 * Refuses work that cannot fit in the heap, and puts off making a value until it is needed. It depends on nothing else
 * here.
 */
@NullMarked
package io.credence.internal.numeric.memory;

import org.jspecify.annotations.NullMarked;
