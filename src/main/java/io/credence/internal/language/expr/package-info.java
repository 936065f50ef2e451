/**
 * The hidden side of {@code expr}: the way between a handle and its graph node.
 */
@NullMarked
package io.credence.internal.language.expr;

import org.jspecify.annotations.NullMarked;
