/**
 * The builder, and the immutable list of declarations that it makes. Knows expressions and distributions, and nothing
 * of how a model is computed.
 */
@NullMarked
package io.credence.model;

import org.jspecify.annotations.NullMarked;
