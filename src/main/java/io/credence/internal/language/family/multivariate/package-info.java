/**
 * The built-in families of vectors and matrices. Only the factories in {@code Distributions} name them.
 */
@NullMarked
package io.credence.internal.language.family.multivariate;

import org.jspecify.annotations.NullMarked;
