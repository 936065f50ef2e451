/**
 * Rejection, SMC and chains, each a record of its state between two waves of tasks, and the driver that steps them.
 */
@NullMarked
package io.credence.internal.abc.engine;

import org.jspecify.annotations.NullMarked;
