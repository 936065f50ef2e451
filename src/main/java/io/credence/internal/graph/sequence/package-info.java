/**
 * Operations that go step by step: recurrences, differential equations and the hidden Markov filter. Each is one node
 * whatever its length, and a body written as expressions is compiled like any other graph. Touches the graph.
 */
@NullMarked
package io.credence.internal.graph.sequence;

import org.jspecify.annotations.NullMarked;
