/**
 * How the rest of the library reaches what a user-facing class keeps from users, since Java has no friend packages.
 * Touches nothing.
 */
@NullMarked
package io.credence.internal.language.access;

import org.jspecify.annotations.NullMarked;
