/**
 * Runs simulations and chains on Apache Spark. It comes in a jar of its own. Start at {@link io.credence.spark.Spark}.
 */
@NullMarked
package io.credence.spark;

import org.jspecify.annotations.NullMarked;
