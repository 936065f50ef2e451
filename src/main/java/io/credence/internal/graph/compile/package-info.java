/**
 * Turns graphs into JVM classes that call the shared block kernels, and binds them to one thread's values of a model's
 * parameters. Knows models, and nothing of engines.
 */
@NullMarked
package io.credence.internal.graph.compile;

import org.jspecify.annotations.NullMarked;
