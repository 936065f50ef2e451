/**
 * Leave-one-out cross-validation from one fit: importance sampling over the draws, with each row's own latent values
 * integrated out, and a search for what the draws never reach. Knows the graph, its compiler and stored draws.
 */
@NullMarked
package io.credence.internal.result.draws.loo;

import org.jspecify.annotations.NullMarked;
