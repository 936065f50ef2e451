/** Posteriors in files: Credence's own format, and Stan CSV for other tools. Knows the engines' results, and runs none. */
@NullMarked
package io.credence.io;

import org.jspecify.annotations.NullMarked;
