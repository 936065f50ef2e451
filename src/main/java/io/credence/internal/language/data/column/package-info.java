/**
 * Columns, and what their cells mean as numbers, dates, yes and no, and labels. Knows nothing of files or models.
 */
@NullMarked
package io.credence.internal.language.data.column;

import org.jspecify.annotations.NullMarked;
