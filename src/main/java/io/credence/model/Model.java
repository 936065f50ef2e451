package io.credence.model;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scope;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.Origin;
import io.credence.internal.language.model.TightLoops;
import io.credence.random.Rng;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable statistical model: priors, and the likelihoods, simulators and factors that tie them to data. */
public final class Model {
    static {
        Declarations.FACADE.open(Model::new, model -> model.declarations);
        Origin.PREDICTING.give(() -> new Builder(new CheckedStatements(new Scope(null), List.of(), true)));
    }

    private final Declarations declarations;

    private Model(Declarations declarations) {
        this.declarations = declarations;
    }

    /** Starts a model. */
    public static Builder builder() {
        return new Builder(new CheckedStatements(new Scope(null), List.of(), false));
    }

    /** A builder that holds all of this model, and accepts its handles. This model stays as it is. */
    public Builder toBuilder() {
        return toBuilder(declarations.all());
    }

    private Builder toBuilder(List<Declaration> inherited) {
        Builder builder = new Builder(new CheckedStatements(new Scope(declarations.scope()), inherited, false));
        builder.summaries.putAll(declarations.summaries());
        builder.exchangeable.putAll(declarations.exchangeable());
        builder.distance = declarations.distance().orElse(null);
        return builder;
    }

    /** The handle of a scalar parameter or tracked quantity. */
    public Real real(String name) {
        return handle(name, Real.class);
    }

    /** The handle of a vector parameter or tracked quantity. */
    public Vec vec(String name) {
        return handle(name, Vec.class);
    }

    /** The handle of a matrix parameter or tracked quantity. */
    public Mat mat(String name) {
        return handle(name, Mat.class);
    }

    private <T extends Expr> T handle(String name, Class<T> type) {
        Expr handle = declarations.quantity(name);
        if (handle == null) {
            throw new IllegalArgumentException("The model has no parameter or tracked quantity " + name + ". It has "
                    + quantities().keySet().stream().limit(20).toList() + ".");
        }
        if (!type.isInstance(handle)) {
            throw new IllegalArgumentException(name + " is " + nodeOf(handle).shape() + ". Ask for it with "
                    + handle.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "(name).");
        }
        return type.cast(handle);
    }

    /** The parameters and tracked quantities by name, in the order declared. */
    public Map<String, Expr> quantities() {
        Map<String, Expr> quantities = new LinkedHashMap<>();
        for (Declaration declaration : declarations.all()) {
            if (declaration instanceof Prior prior) {
                quantities.put(prior.name(), prior.value());
            } else if (declaration instanceof Tracked tracked) {
                quantities.put(tracked.name(), tracked.value());
            }
        }
        return quantities;
    }

    /** The names of the data sets, in the order declared. */
    public List<String> dataNames() {
        return declarations.dataNames();
    }

    /**
     * This model with other values for one data set, as many as before, and for a matrix row by row. The handles stay
     * the same. Missing rows stay missing, and predictors that were computed from the old values are not updated.
     */
    public Model withData(String name, double[] values) {
        Observation old = declarations.data(name);
        Declaration replaced = CheckedStatements.withValues(old, values);
        return toBuilder(declarations.all().stream()
                        .map(one -> one == old ? replaced : one)
                        .toList())
                .build();
    }

    /** The model in statistical notation, one statement a line. */
    @Override
    public String toString() {
        return lines(declarations.all(), declarations.notation());
    }

    private static String lines(List<Declaration> statements, Function<Expr, String> notation) {
        return statements.stream().map(one -> one.written(notation)).collect(Collectors.joining("\n"));
    }

    /** Collects a model's statements, checking each as it comes. Not for use from several threads. */
    public static final class Builder {
        private final CheckedStatements statements;
        private final Map<String, List<Summary>> summaries = new HashMap<>();
        private final Map<String, int[]> exchangeable = new HashMap<>();
        private @Nullable Distance distance;

        private Builder(CheckedStatements statements) {
            this.statements = statements;
        }

        /** A scalar parameter. */
        public Real prior(String name, Distribution distribution) {
            return (Real) statements.addPrior(name, distribution, Shape.SCALAR, null, null);
        }

        /** A vector of n independent parameters. */
        public Vec prior(String name, Distribution distribution, int n) {
            return (Vec) statements.addPrior(name, distribution, Shape.vector(n), null, null);
        }

        /** One independent parameter for each group. */
        public Vec prior(String name, Distribution distribution, Levels groups) {
            return (Vec) statements.addPrior(name, distribution, Shape.vector(groups.size()), groups, null);
        }

        /** A matrix of independent parameters. */
        public Mat prior(String name, Distribution distribution, int rows, int columns) {
            return (Mat) statements.addPrior(name, distribution, Shape.matrix(rows, columns), null, null);
        }

        /** A matrix of independent parameters with a row for each group. */
        public Mat prior(String name, Distribution distribution, Levels rows, int columns) {
            return (Mat) statements.addPrior(name, distribution, Shape.matrix(rows.size(), columns), rows, null);
        }

        /** A matrix of independent parameters with a column for each group. */
        public Mat prior(String name, Distribution distribution, int rows, Levels columns) {
            return (Mat) statements.addPrior(name, distribution, Shape.matrix(rows, columns.size()), null, columns);
        }

        /** A matrix of independent parameters with named rows and columns. */
        public Mat prior(String name, Distribution distribution, Levels rows, Levels columns) {
            return (Mat)
                    statements.addPrior(name, distribution, Shape.matrix(rows.size(), columns.size()), rows, columns);
        }

        /** A vector parameter. */
        public Vec prior(String name, VectorDistribution distribution) {
            return (Vec) statements.addPrior(name, distribution, Shape.vector(distribution.length()), null, null);
        }

        /** A matrix whose rows are independent vector parameters. */
        public Mat prior(String name, VectorDistribution distribution, int rows) {
            return (Mat) statements.addPrior(name, distribution, Shape.matrix(rows, distribution.length()), null, null);
        }

        /** One independent vector parameter for each group, as the rows of a matrix. */
        public Mat prior(String name, VectorDistribution distribution, Levels rows) {
            return (Mat) statements.addPrior(
                    name, distribution, Shape.matrix(rows.size(), distribution.length()), rows, null);
        }

        /** A matrix parameter. */
        public Mat prior(String name, MatrixDistribution distribution) {
            return (Mat) statements.addPrior(
                    name, distribution, Shape.matrix(distribution.rows(), distribution.columns()), null, null);
        }

        /** Reports a derived quantity beside the parameters, and returns it. */
        public <T extends Expr> T track(String name, T quantity) {
            statements.scope().require(nodeOf(quantity), name);
            declare(new Tracked(name, quantity));
            return quantity;
        }

        /** One observation. */
        public Builder likelihood(String name, Distribution distribution, double data) {
            return observe(name, distribution, Data.withoutNaN(name, Shape.SCALAR, new double[] {data}));
        }

        /** Independent observations. */
        public Builder likelihood(String name, Distribution distribution, double[] data) {
            return observe(name, distribution, Data.vector(name, data));
        }

        /** Independent counts or categories. */
        public Builder likelihood(String name, Distribution distribution, int[] data) {
            return observe(name, distribution, Data.vector(data));
        }

        /** Independent outcomes, where true is 1. */
        public Builder likelihood(String name, Distribution distribution, boolean[] data) {
            return observe(name, distribution, Data.vector(data));
        }

        /** A matrix of independent observations. */
        public Builder likelihood(String name, Distribution distribution, double[][] data) {
            return observe(name, distribution, Data.matrix(name, data));
        }

        /**
         * Independent observations, some censored or missing. Missing ones are drawn, and reported as {@code y[row]}.
         */
        public Builder likelihood(String name, Distribution distribution, Observed data) {
            IncompleteColumn column = statements.column(name, distribution, data);
            statements.addColumn(name, column, column.missingRows());
            return this;
        }

        /** One observed vector. */
        public Builder likelihood(String name, VectorDistribution distribution, double[] data) {
            return observe(name, distribution, Data.vector(name, data));
        }

        /** One observed vector of counts. */
        public Builder likelihood(String name, VectorDistribution distribution, int[] data) {
            return observe(name, distribution, Data.vector(data));
        }

        /** One observed vector, which under {@code hiddenMarkov} may have gaps. Those are summed out, and not drawn. */
        public Builder likelihood(String name, VectorDistribution distribution, Observed data) {
            statements.addSeries(name, distribution, data);
            return this;
        }

        /** Independent observed vectors, one in each row. */
        public Builder likelihood(String name, VectorDistribution distribution, double[][] data) {
            Node rows = Data.matrix(name, data);
            return observe(
                    name, distribution, data.length == 0 ? rows.reshape(Shape.matrix(0, distribution.length())) : rows);
        }

        /** One observed matrix. */
        public Builder likelihood(String name, MatrixDistribution distribution, double[][] data) {
            return observe(name, distribution, Data.matrix(name, data));
        }

        /**
         * An incomplete column as a predictor. Its known rows inform the distribution's parameters; the missing or
         * censored ones are drawn, and reported as {@code x[row]}. Returns the whole column.
         */
        public Vec impute(String name, Distribution distribution, Observed data) {
            IncompleteColumn column = statements.column(name, distribution, data);
            return (Vec) exprOf(column.completedBy(statements.addColumn(name, column, column.inexactRows())));
        }

        /** Data that can be simulated but have no likelihood. Only ABC can run such a model. */
        public Builder simulator(String name, Simulator simulator, double[] observed) {
            return declare(new Simulated(name, simulator, (Vec) exprOf(Data.vector(name, observed))));
        }

        /**
         * A simulator whose output has any type or length, with the function that reduces an output to a fixed number
         * of values. Both may be called from several threads. A null output, or a NaN value, marks the run as failed.
         */
        public <T> Builder simulator(
                String name,
                BiFunction<Values, Rng, @Nullable T> simulator,
                T observed,
                Function<T, double[]> summaries) {
            Simulator reduced = (values, rng, out) -> {
                T output = simulator.apply(values, rng);
                if (output != null) {
                    Summaries.copy(summaries.apply(output), out);
                }
            };
            return simulator(name, reduced, summaries.apply(observed));
        }

        /**
         * Declares that the order of a simulator's values says nothing. Without a summary, ABC compares them sorted.
         */
        public Builder exchangeable(String name) {
            exchangeable.put(name, new int[statements.simulatedRows(name)]);
            return this;
        }

        /** The same within each group, where {@code groups} has the group of each value. */
        public Builder exchangeable(String name, Levels groups) {
            int[] codes = groups.codes();
            int rows = statements.simulatedRows(name);
            if (codes.length != rows) {
                throw new IllegalArgumentException("groups has " + codes.length + " rows, but " + name + " has " + rows
                        + " values. Give the group of each value.");
            }
            exchangeable.put(name, codes);
            return this;
        }

        /**
         * The summaries by which ABC compares a data set. Without any it uses what a likelihood shows to suffice, or
         * else the data themselves.
         */
        public Builder summary(String name, Summary... added) {
            if (!statements.hasData(name)) {
                throw new IllegalArgumentException("There are no data named " + name
                        + " to summarise. Declare their likelihood or simulator first.");
            }
            summaries.merge(name, List.of(added), (old, more) -> Stream.concat(old.stream(), more.stream())
                    .toList());
            return this;
        }

        /** How ABC measures the distance between simulated and observed summaries. */
        public Builder distance(Distance measure) {
            this.distance = measure;
            return this;
        }

        /** Adds a term to the log density: the sum of the expression's elements. */
        public Builder factor(String name, Expr logWeight) {
            statements.scope().require(nodeOf(logWeight), name);
            return declare(new Factor(name, logWeight));
        }

        /**
         * Adds a term to the log density in plain Java. It may be called from several threads, and counts as reading
         * every parameter, so all of them get steps that need no gradient. It returns −∞ where the density is zero.
         */
        public Builder factor(String name, ToDoubleFunction<Values> logWeight) {
            return declare(new JavaFactor(name, logWeight));
        }

        /** The model as declared so far. */
        public Model build() {
            Declarations declared = new Declarations(
                    statements.scope(), TightLoops.refined(statements.all()), summaries, exchangeable, distance, null);
            if (declared.priors().isEmpty()) {
                throw new IllegalArgumentException(
                        "The model has no parameters. Declare at least one with prior(name, distribution).");
            }
            Model model = new Model(declared);
            CheckedStatements.requireDistinctElements(model.quantities());
            return model;
        }

        /** The statements so far, as the model would print them. */
        @Override
        public String toString() {
            return lines(statements.all(), Object::toString);
        }

        private Builder observe(String name, Family family, Node data) {
            statements.addLikelihood(name, family, data);
            return this;
        }

        private Builder declare(Declaration declaration) {
            statements.add(declaration);
            return this;
        }
    }
}
