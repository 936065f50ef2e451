/** Posteriors in files: Credence's own format, and Stan CSV for other tools. Knows engines only by their results. */
@NullMarked
package io.credence.io;

import org.jspecify.annotations.NullMarked;
