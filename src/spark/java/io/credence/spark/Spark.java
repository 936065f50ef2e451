package io.credence.spark;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.abc.Estimator;
import io.credence.abc.ReferenceTable;
import io.credence.internal.abc.RemoteAbc;
import io.credence.internal.abc.task.RemoteRunner;
import io.credence.internal.mcmc.RemoteMcmc;
import io.credence.internal.run.Cluster;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.posterior.GroupFits;
import io.credence.posterior.Posterior;
import java.io.Serializable;
import java.util.function.BiFunction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Puts an engine's work on a Spark cluster. A seed gives the same draws as on one machine, provided that all machines
 * have the same JVM and type of processor. Checkpoints, progress and cancelling work as they do locally, on the driver.
 */
public final class Spark {
    /**
     * Builds the model, once on the driver and once on each executor, and always the same. Only the factory is
     * serialised, so the lambdas inside the model stay ordinary ones.
     */
    @FunctionalInterface
    public interface ModelFactory extends Serializable {
        /** The model. */
        Model build();
    }

    /** Sets up an MCMC engine for a copy of the model, since its settings may name that copy's handles. */
    @FunctionalInterface
    public interface McmcFactory extends Serializable {
        /** The engine. The driver's seed holds for all. */
        Mcmc build(Model model);
    }

    /** Sets up a fit for each group, on the driver and in each task. Only the factory is serialised, not the recipe. */
    @FunctionalInterface
    public interface GroupFitsFactory extends Serializable {
        /** The key, the recipe and the engine. */
        GroupFits build();
    }

    private Spark() {}

    /** As {@link GroupFits#summaries}, in no order. It is lazy: every action fits the groups, unless it is cached. */
    public static Dataset<Row> summaries(Dataset<Row> rows, GroupFitsFactory fits) {
        return new GroupJob(fits).summaries(rows);
    }

    /** As {@link GroupFits#predictions}, in no order, and as lazily. */
    public static Dataset<Row> predictions(
            Dataset<Row> rows, Dataset<Row> newRows, String outcome, GroupFitsFactory fits) {
        return new GroupJob(fits).predictions(rows, newRows, outcome);
    }

    /** As {@link Abc#sample}, with the simulations on the executors. */
    public static AbcPosterior sample(JavaSparkContext context, ModelFactory models, Abc engine) {
        return run(context, models, RemoteRunner::server, (model, cluster) -> RemoteAbc.on(engine, cluster)
                .sample(model));
    }

    /** As {@link Abc#table}, with the simulations on the executors. */
    public static ReferenceTable table(JavaSparkContext context, ModelFactory models, Abc engine) {
        return run(context, models, RemoteRunner::server, (model, cluster) -> RemoteAbc.on(engine, cluster)
                .table(model));
    }

    /** As {@link Abc#train}, with the simulations on the executors and the training on the driver. */
    public static Estimator train(JavaSparkContext context, ModelFactory models, Abc engine) {
        return run(context, models, RemoteRunner::server, (model, cluster) -> RemoteAbc.on(engine, cluster)
                .train(model));
    }

    /**
     * As {@link Mcmc#sample}, with a task for each chain in each round of sampling. The driver makes the warm-up,
     * which every task repeats unless the plan is all NUTS, so this pays only where sampling takes far longer.
     */
    public static Posterior sample(JavaSparkContext context, ModelFactory models, McmcFactory engines) {
        return run(
                context,
                models,
                model -> job -> RemoteMcmc.serve(engines.build(model), model, job),
                (model, cluster) -> RemoteMcmc.on(engines.build(model), cluster).sample(model));
    }

    private static <R> R run(
            JavaSparkContext context, ModelFactory models, Site.Server server, BiFunction<Model, Cluster, R> driver) {
        Model model = models.build();
        try (SparkCluster cluster = SparkCluster.open(context, Site.checked(models, server, model))) {
            return driver.apply(model, cluster);
        }
    }
}
