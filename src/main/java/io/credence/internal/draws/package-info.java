/** The draws of a run as stored, and the evaluation of expressions over them. Knows models and traces. */
@NullMarked
package io.credence.internal.draws;

import org.jspecify.annotations.NullMarked;
