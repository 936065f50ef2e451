/**
 * A fit of a recipe on other rows: whether the recipe allows it, which draws carry over, and what is drawn anew.
 */
@NullMarked
package io.credence.internal.result.recipe;

import org.jspecify.annotations.NullMarked;
