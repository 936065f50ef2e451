/** Checks for users' own tests. They throw {@link java.lang.AssertionError}, and need no test framework. */
@NullMarked
package io.credence.testing;

import org.jspecify.annotations.NullMarked;
