/**
 * Columns from CSV, records and JDBC, and back to CSV.
 */
@NullMarked
package io.credence.internal.language.data.source;

import org.jspecify.annotations.NullMarked;
