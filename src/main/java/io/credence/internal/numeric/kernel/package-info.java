/** Special functions and block loops on plain numbers and arrays. Touches no other package. */
@NullMarked
package io.credence.internal.numeric.kernel;

import org.jspecify.annotations.NullMarked;
