/** What every engine returns: draws, their summaries and their diagnostics. Knows models, and no engine. */
@NullMarked
package io.credence.posterior;

import org.jspecify.annotations.NullMarked;
