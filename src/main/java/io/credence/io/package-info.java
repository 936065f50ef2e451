/** Posteriors in files: Credence's own format, and Stan CSV for other tools. Knows posteriors, and no engine. */
@NullMarked
package io.credence.io;

import org.jspecify.annotations.NullMarked;
