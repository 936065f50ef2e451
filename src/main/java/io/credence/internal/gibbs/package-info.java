/** Updates of one block of parameters given the rest, derived from the form of the model's density. */
@NullMarked
package io.credence.internal.gibbs;

import org.jspecify.annotations.NullMarked;
