/**
 * The No-U-Turn sampler with its metric and its warm-up, and the independence moves that take over most of
 * its work where the target is close to a normal.
 */
@NullMarked
package io.credence.internal.step.nuts;

import org.jspecify.annotations.NullMarked;
