/**
 * Expressions: numbers, vectors and matrices that may depend on a model's parameters. They are immutable, and
 * {@link io.credence.expr.Functions} combines them.
 */
@NullMarked
package io.credence.expr;

import org.jspecify.annotations.NullMarked;
