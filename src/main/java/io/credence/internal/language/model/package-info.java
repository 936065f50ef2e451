/**
 * The hidden side of {@code model}: its statements, as engines and reports read them.
 */
@NullMarked
package io.credence.internal.language.model;

import org.jspecify.annotations.NullMarked;
