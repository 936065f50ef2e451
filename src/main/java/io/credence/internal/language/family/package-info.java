/**
 * The built-in families of one number, one record each. They stand outside {@code distribution} and implement its
 * public interface as a user's family does. The factories in {@code Distributions} make them.
 */
@NullMarked
package io.credence.internal.language.family;

import org.jspecify.annotations.NullMarked;
