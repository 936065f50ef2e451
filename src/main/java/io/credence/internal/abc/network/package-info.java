/** Small networks that learn the density of some numbers given others. Knows nothing of models or simulations. */
@NullMarked
package io.credence.internal.abc.network;

import org.jspecify.annotations.NullMarked;
