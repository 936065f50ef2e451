/**
 * Families made of others: mixtures, censoring, ordering and sequences. Only the factories in {@code Distributions}
 * name them.
 */
@NullMarked
package io.credence.internal.language.family.combinator;

import org.jspecify.annotations.NullMarked;
