/** Rules offer ways to sample a problem, each with an estimate of its work, and the planner takes the cheapest. */
@NullMarked
package io.credence.internal.mcmc.plan;

import org.jspecify.annotations.NullMarked;
