/**
 * Bayesian inference in plain Java. Declare a {@link io.credence.model.Model}, run it with
 * {@link io.credence.mcmc.Mcmc} or {@link io.credence.abc.Abc}, and read the {@link io.credence.posterior.Posterior}.
 */
@SuppressWarnings({"module", "requires-automatic", "requires-transitive-automatic"}) // Spark's jar is built later.
module io.credence {
    requires transitive commons.math3;
    requires transitive java.sql;
    requires transitive org.jspecify;
    requires ejml.core;
    requires ejml.ddense;
    requires java.desktop;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;
    requires org.apache.commons.numbers.gamma;
    requires org.objectweb.asm;
    requires static org.apache.xmlgraphics.batik.svggen;
    requires static org.jfree.jfreechart;

    exports io.credence.abc;
    exports io.credence.approximate;
    exports io.credence.data;
    exports io.credence.distribution;
    exports io.credence.expr;
    exports io.credence.io;
    exports io.credence.mcmc;
    exports io.credence.model;
    exports io.credence.montecarlo;
    exports io.credence.plot;
    exports io.credence.posterior;
    exports io.credence.random;
    exports io.credence.regression;
    exports io.credence.testing;
    exports io.credence.internal.abc to
            io.credence.spark;
    exports io.credence.internal.abc.simulation to
            io.credence.spark;
    exports io.credence.internal.abc.task to
            io.credence.spark;
    exports io.credence.internal.mcmc to
            io.credence.spark;
    exports io.credence.internal.run to
            io.credence.spark;
}
