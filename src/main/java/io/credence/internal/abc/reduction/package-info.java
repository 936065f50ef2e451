/**
 * What stands for data that the user gave no summary: the sufficient statistics that a likelihood names or, failing
 * that, exchangeable rows without their order. It reads only the structure of a model.
 */
@NullMarked
package io.credence.internal.abc.reduction;

import org.jspecify.annotations.NullMarked;
