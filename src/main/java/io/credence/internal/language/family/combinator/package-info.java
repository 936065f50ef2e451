/**
 * Families made of others: mixtures, censoring, ordering and sequences. The factories in {@code Distributions} make
 * them.
 */
@NullMarked
package io.credence.internal.language.family.combinator;

import org.jspecify.annotations.NullMarked;
