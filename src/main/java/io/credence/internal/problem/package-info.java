/** The one lowering of a model that every engine starts from, and its map back to the user's names. */
@NullMarked
package io.credence.internal.problem;

import org.jspecify.annotations.NullMarked;
