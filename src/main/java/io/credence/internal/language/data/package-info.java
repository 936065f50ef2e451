/**
 * The hidden side of {@code data}: a table as a recipe reads it, and what the recipe learns from it.
 */
@NullMarked
package io.credence.internal.language.data;

import org.jspecify.annotations.NullMarked;
