/** The draws of a run as stored, and the evaluation of expressions over them. Knows models and traces. */
@NullMarked
package io.credence.internal.result.draws;

import org.jspecify.annotations.NullMarked;
