/** What long runs of every engine share: checkpoints, progress, and the seam to a cluster. */
@NullMarked
package io.credence.internal.run;

import org.jspecify.annotations.NullMarked;
