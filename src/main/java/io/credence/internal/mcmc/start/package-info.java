/** Where chains start: points of positive density, and the search for modes. */
@NullMarked
package io.credence.internal.mcmc.start;

import org.jspecify.annotations.NullMarked;
