package io.credence.model;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.Law;
import io.credence.distribution.MatrixDistribution;
import io.credence.distribution.NotDefinedException;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.constraint.Composition;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scope;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.model.Declaration.Factor;
import io.credence.model.Declaration.JavaFactor;
import io.credence.model.Declaration.Likelihood;
import io.credence.model.Declaration.Prior;
import io.credence.model.Declaration.Simulated;
import io.credence.model.Declaration.Tracked;
import io.credence.random.Rng;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable statistical model: priors, and the likelihoods, simulators and factors that tie them to data. */
public final class Model {
    private final Scope scope;
    private final Map<String, Declaration> declarations;
    private final List<Prior> priors;
    private final Map<String, List<Summary>> summaries;
    private final @Nullable Distance distance;

    private Model(Builder builder) {
        this.scope = builder.scope;
        this.declarations = new LinkedHashMap<>(builder.declarations);
        this.priors = declarations(Prior.class);
        this.summaries = Map.copyOf(builder.summaries);
        this.distance = builder.distance;
    }

    /** Starts a model. */
    public static Builder builder() {
        return new Builder(new Scope(null));
    }

    /** A builder that holds all of this model, and accepts its handles. This model stays as it is. */
    public Builder toBuilder() {
        Builder builder = new Builder(new Scope(scope));
        builder.declarations.putAll(declarations);
        builder.summaries.putAll(summaries);
        builder.distance = distance;
        builder.parameters = priors.size();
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
        Map<String, Expr> quantities = quantities();
        Expr handle = quantities.get(name);
        if (handle == null) {
            throw new IllegalArgumentException("The model has no parameter or tracked quantity " + name + ". It has "
                    + quantities.keySet().stream().limit(20).toList() + ".");
        }
        if (!type.isInstance(handle)) {
            throw new IllegalArgumentException(name + " is " + handle.node().shape() + ". Ask for it with "
                    + handle.getClass().getSimpleName().toLowerCase(Locale.ROOT) + "(name).");
        }
        return type.cast(handle);
    }

    /** The parameters and tracked quantities by name, in the order declared. */
    public Map<String, Expr> quantities() {
        Map<String, Expr> quantities = new LinkedHashMap<>();
        for (Declaration declaration : declarations.values()) {
            if (declaration instanceof Prior prior) {
                quantities.put(prior.name(), prior.value());
            } else if (declaration instanceof Tracked tracked) {
                quantities.put(tracked.name(), tracked.value());
            }
        }
        return quantities;
    }

    /** The statements of one kind, in the order declared. For the library's own use. */
    public <T extends Declaration> List<T> declarations(Class<T> kind) {
        return declarations.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The parameters, each at its variable's index. For the library's own use. */
    public List<Prior> priors() {
        return priors;
    }

    /** The summaries declared for a data set; empty if there are none. For the library's own use. */
    public List<Summary> summaries(String name) {
        return summaries.getOrDefault(name, List.of());
    }

    /** The declared distance. For the library's own use. */
    public Optional<Distance> distance() {
        return Optional.ofNullable(distance);
    }

    /** Refuses an expression that reads another model's parameter. For the library's own use. */
    public void requireOwn(Expr expression, String usedIn) {
        scope.require(expression.node(), usedIn);
    }

    /** The model in statistical notation, one statement a line. */
    @Override
    public String toString() {
        return declarations.values().stream().map(Object::toString).collect(Collectors.joining("\n"));
    }

    /** Collects a model's statements, checking each as it comes. Not for use from several threads. */
    public static final class Builder {
        /** Keeps the key of a column's unknown rows apart from that of its likelihood, and from any name. */
        private static final String UNKNOWN_ROWS = "\0";

        private final Scope scope;
        private final Map<String, Declaration> declarations = new LinkedHashMap<>();
        private final Map<String, List<Summary>> summaries = new HashMap<>();
        private @Nullable Distance distance;
        private int parameters;

        private Builder(Scope scope) {
            this.scope = scope;
        }

        /** A scalar parameter. */
        public Real prior(String name, Distribution distribution) {
            return (Real) parameter(name, distribution, Shape.SCALAR, null, null);
        }

        /** A vector of n independent parameters. */
        public Vec prior(String name, Distribution distribution, int n) {
            return (Vec) parameter(name, distribution, Shape.vector(n), null, null);
        }

        /** One independent parameter for each group. */
        public Vec prior(String name, Distribution distribution, Levels groups) {
            return (Vec) parameter(name, distribution, Shape.vector(groups.size()), groups, null);
        }

        /** A matrix of independent parameters. */
        public Mat prior(String name, Distribution distribution, int rows, int columns) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows, columns), null, null);
        }

        /** A matrix of independent parameters with a row for each group. */
        public Mat prior(String name, Distribution distribution, Levels rows, int columns) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows.size(), columns), rows, null);
        }

        /** A matrix of independent parameters with a column for each group. */
        public Mat prior(String name, Distribution distribution, int rows, Levels columns) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows, columns.size()), null, columns);
        }

        /** A matrix of independent parameters with named rows and columns. */
        public Mat prior(String name, Distribution distribution, Levels rows, Levels columns) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows.size(), columns.size()), rows, columns);
        }

        /** A vector parameter. */
        public Vec prior(String name, VectorDistribution distribution) {
            return (Vec) parameter(name, distribution, Shape.vector(distribution.length()), null, null);
        }

        /** A matrix whose rows are independent vector parameters. */
        public Mat prior(String name, VectorDistribution distribution, int rows) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows, distribution.length()), null, null);
        }

        /** One independent vector parameter for each group, as the rows of a matrix. */
        public Mat prior(String name, VectorDistribution distribution, Levels rows) {
            return (Mat) parameter(name, distribution, Shape.matrix(rows.size(), distribution.length()), rows, null);
        }

        /** A matrix parameter. */
        public Mat prior(String name, MatrixDistribution distribution) {
            return (Mat) parameter(
                    name, distribution, Shape.matrix(distribution.rows(), distribution.columns()), null, null);
        }

        private Expr parameter(
                String name, Family family, Shape shape, @Nullable Levels rows, @Nullable Levels columns) {
            Prior prior = nextPrior(name, law(name, family), shape, rows, columns);
            declare(prior);
            parameters++;
            return prior.value();
        }

        private Prior nextPrior(String name, Law law, Shape shape, @Nullable Levels rows, @Nullable Levels columns) {
            law.requireShape(name, shape);
            Constraint support = law.constraint();
            if (support instanceof Composition) {
                throw new IllegalArgumentException(name + " ~ " + law + " cannot be a parameter, since no count can"
                        + " change alone. Declare the categorical outcomes, or binomial counts in turn.");
            }
            Node node = Variable.parameter(name, shape, support.range(), scope, parameters);
            Node logDensity = ifDefined(
                    name, () -> support.hasMovingBounds() ? law.logDensity(node) : law.logDensityInside(node));
            return new Prior(name, Expr.of(node, rows, columns), law, logDensity);
        }

        /** Reports a derived quantity beside the parameters, and returns it. */
        public <T extends Expr> T track(String name, T quantity) {
            scope.require(quantity.node(), name);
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
            IncompleteColumn column = observe(name, distribution, data);
            unknowns(name, column, column.missingRows());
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
            IncompleteColumn column = observe(name, distribution, data);
            return (Vec) Expr.of(column.completedBy(unknowns(name, column, column.inexactRows())));
        }

        /** The parameter for these rows, which shares its name with their likelihood. */
        private Node unknowns(String name, IncompleteColumn column, Indices rows) {
            if (rows.count() == 0) {
                return Constant.of(new double[0]);
            }
            Prior prior = nextPrior(
                    name, column.lawOfUnknowns(rows), Shape.vector(rows.count()), Levels.ofRows(rows.array()), null);
            declarations.put(name + UNKNOWN_ROWS, prior);
            parameters++;
            return prior.node();
        }

        private IncompleteColumn observe(String name, Distribution distribution, Observed data) {
            IncompleteColumn column = new IncompleteColumn(name, law(name, distribution), data);
            declare(column.likelihood(formula -> ifDefined(name, formula)));
            return column;
        }

        private Builder observe(String name, Family family, Node data) {
            Law law = law(name, family);
            law.requireData(name, data);
            return declare(
                    new Likelihood(name, Expr.of(data), law, ifDefined(name, () -> law.logDensity(data)), false));
        }

        /** Data that can be simulated but have no likelihood. Only ABC can run such a model. */
        public Builder simulator(String name, Simulator simulator, double[] observed) {
            return declare(new Simulated(name, simulator, (Vec) Expr.of(Data.vector(name, observed))));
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

        /** The summaries by which ABC compares a data set; without any, it compares the data themselves. */
        public Builder summary(String name, Summary... added) {
            Declaration data = declarations.get(name);
            if (!(data instanceof Likelihood || data instanceof Simulated)) {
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
            scope.require(logWeight.node(), name);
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
            if (parameters == 0) {
                throw new IllegalArgumentException(
                        "The model has no parameters. Declare at least one with prior(name, distribution).");
            }
            return new Model(this);
        }

        private Law law(String name, Family family) {
            family.arguments()
                    .forEach(argument -> scope.require(argument.value().node(), name));
            try {
                return new Law(family);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("In " + name + ": " + e.getMessage(), e);
            }
        }

        private @Nullable Node ifDefined(String name, Supplier<Node> formula) {
            try {
                Node node = formula.get();
                scope.require(node, name);
                return node;
            } catch (NotDefinedException e) {
                return null;
            }
        }

        private Builder declare(Declaration declaration) {
            String name = declaration.name();
            if (name.isBlank()) {
                throw new IllegalArgumentException("A name is blank. Give each statement a name to report it by.");
            }
            if (declarations.putIfAbsent(name, declaration) != null) {
                throw new IllegalArgumentException("The name " + name + " is already taken, by "
                        + declarations.get(name) + ". Give each statement its own name.");
            }
            return this;
        }
    }
}
