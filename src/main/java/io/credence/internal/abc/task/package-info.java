/**
 * Pure pieces of work, and the runners that do them on threads or on a cluster.
 */
@NullMarked
package io.credence.internal.abc.task;

import org.jspecify.annotations.NullMarked;
