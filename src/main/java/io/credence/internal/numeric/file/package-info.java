/**
 * Files that are replaced in one step. Touches nothing.
 */
@NullMarked
package io.credence.internal.numeric.file;

import org.jspecify.annotations.NullMarked;
