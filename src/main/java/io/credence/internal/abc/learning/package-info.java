/** Learns a likelihood or a posterior from simulations, checks it on some that were held out, and draws from it. */
@NullMarked
package io.credence.internal.abc.learning;

import org.jspecify.annotations.NullMarked;
