/** The built-in families of vectors and matrices. The factories in {@code Distributions} make them. */
@NullMarked
package io.credence.internal.language.family.multivariate;

import org.jspecify.annotations.NullMarked;
