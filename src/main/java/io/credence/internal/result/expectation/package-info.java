/** The mean of each row's distribution at each stored draw: by the family's formula, or else from its density. */
@NullMarked
package io.credence.internal.result.expectation;

import org.jspecify.annotations.NullMarked;
