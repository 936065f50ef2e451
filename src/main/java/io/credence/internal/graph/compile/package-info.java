/**
 * Turns graphs into JVM classes that call the shared block kernels, and binds them to one thread's values of their
 * variables. Touches the graph, the kernels and threads.
 */
@NullMarked
package io.credence.internal.graph.compile;

import org.jspecify.annotations.NullMarked;
