/**
 * Expressions: numbers, vectors and matrices that may depend on a model's parameters. They are thin, immutable handles
 * on graph nodes, and touch nothing else.
 */
@NullMarked
package io.credence.expr;

import org.jspecify.annotations.NullMarked;
