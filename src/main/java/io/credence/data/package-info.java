/**
 * Tables: named columns from a file, a database, records or arrays, which a recipe turns into a model.
 */
@NullMarked
package io.credence.data;

import org.jspecify.annotations.NullMarked;
