/**
 * The built-in families of one number, one record each. They stand outside {@code distribution} and implement its
 * public interface as a user's family does; only the factories in {@code Distributions} name them.
 */
@NullMarked
package io.credence.internal.language.family;

import org.jspecify.annotations.NullMarked;
