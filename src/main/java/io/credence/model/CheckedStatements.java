package io.credence.model;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.requireSameGroups;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.distribution.NotDefinedException;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.expr.Vec;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scope;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Composition;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.distribution.Domain;
import io.credence.internal.language.distribution.Labelled;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.numeric.memory.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The statements that a builder has been given, each checked as it comes. One that is refused leaves no trace. */
final class CheckedStatements {
    private final Scope scope;
    private final List<Declaration> inOrder = new ArrayList<>();
    private final Map<String, Declaration> byName = new HashMap<>();
    private final boolean defersPriors;
    private int parameters;

    /** @param defersPriors whether priors get their densities only on demand, since a prediction reads none */
    CheckedStatements(Scope scope, List<Declaration> inherited, boolean defersPriors) {
        this.defersPriors = defersPriors;
        this.scope = scope;
        inherited.forEach(this::append);
    }

    Scope scope() {
        return scope;
    }

    List<Declaration> all() {
        return List.copyOf(inOrder);
    }

    boolean hasData(String name) {
        return byName.get(name) instanceof Observation;
    }

    int simulatedRows(String name) {
        if (!(byName.get(name) instanceof Simulated simulated)) {
            throw new IllegalArgumentException("There is no simulator named " + name
                    + ". Declare it first; a likelihood" + " shows by itself which of its rows are exchangeable.");
        }
        return simulated.observed().length();
    }

    /** The same likelihood or simulator, of other data. */
    static Declaration withValues(Observation data, double[] values) {
        String name = data.name();
        Shape shape = nodeOf(data.observed()).shape();
        if (values.length != shape.size()) {
            throw new IllegalArgumentException(name + " is " + shape + ", but " + values.length
                    + " new values were given. For data of another size, build the model again.");
        }
        Node node = Data.withoutNaN(name, shape, values.clone());
        if (!(data instanceof Likelihood old)) {
            return new Simulated(name, ((Simulated) data).simulator(), (Vec) exprOf(node));
        }
        if (old.censored()) {
            throw new IllegalArgumentException("Some rows of " + name + " are censored, and new values would not say"
                    + " which. Build the model again, from a new Observed.");
        }
        old.law().requireData(name, node);
        return new Likelihood(
                name,
                exprOf(node),
                old.law(),
                old.logDensity() == null ? null : old.law().logDensity(node),
                false,
                old.sourceRow(),
                old.allRows());
    }

    void add(Declaration declaration) {
        String name = declaration.name();
        if (name.isBlank()) {
            throw new IllegalArgumentException("A name is blank. Give each statement a name to report it by.");
        }
        if (byName.containsKey(name)) {
            throw new IllegalArgumentException("The name " + name + " is already taken, by " + byName.get(name)
                    + ". Give each statement its own name.");
        }
        double bytes = (double) inOrder.size() * Heap.BYTES_PER_STATEMENT;
        if (!Heap.holds(bytes)) {
            throw Heap.refusal(
                    String.format(Locale.ROOT, "The %,d statements up to %s", inOrder.size(), name),
                    bytes,
                    "Declare one vector in place of a loop of scalars");
        }
        append(declaration);
    }

    /** A number named {@code u[0]} would hide that element of a vector {@code u} in every result. */
    static void requireDistinctElements(Map<String, Expr> quantities) {
        Set<String> stems = quantities.keySet().stream()
                .filter(name -> name.contains("["))
                .map(CheckedStatements::stemOf)
                .collect(Collectors.toSet());
        Map<String, String> owners = new HashMap<>();
        quantities.forEach((name, value) -> {
            for (int i = 0; stems.contains(stemOf(name)) && i < nodeOf(value).size(); i++) {
                String element = name + subscriptOf(value, i);
                String other = owners.put(element, name);
                if (other != null) {
                    throw new IllegalArgumentException("The name " + element + " is already taken, by an element of "
                            + (other.equals(element) ? name : other) + ". Give each statement its own name.");
                }
            }
        });
    }

    private static String stemOf(String name) {
        int bracket = name.indexOf('[');
        return bracket < 0 ? name : name.substring(0, bracket);
    }

    Expr addPrior(String name, Family family, Shape shape, @Nullable Levels rows, @Nullable Levels columns) {
        Levels own = family instanceof Labelled labelled ? labelled.labels() : null;
        Prior prior = shape.rank() == 1
                ? nextPrior(name, law(name, family), shape, own == null ? rows : own, null)
                : nextPrior(name, law(name, family), shape, rows, own == null ? columns : own);
        if (rows != null || columns != null) {
            requireGroupsOfArguments(prior);
        }
        add(prior);
        return prior.value();
    }

    /** An argument that differs by row is paired with the rows by position, so their names must not say otherwise. */
    private static void requireGroupsOfArguments(Prior prior) {
        try {
            prior.law().family().arguments().stream()
                    .filter(argument -> !Domain.of(argument).batch().isScalar())
                    .forEach(argument -> requireSameGroups(prior.value(), argument.value()));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("In " + prior.name() + ": " + e.getMessage(), e);
        }
    }

    void addLikelihood(String name, Family family, Node data) {
        Law law = law(name, family);
        law.requireData(name, data);
        add(new Likelihood(
                name,
                exprOf(data),
                law,
                kept(data, ifDefined(name, () -> law.logDensity(data))),
                false,
                row -> row,
                null));
    }

    /** Adds the likelihood of the elements of a vector that were seen. */
    void addSeries(String name, VectorDistribution family, Observed data) {
        add(IncompleteColumn.ofVector(name, law(name, family), data, formula -> ifDefined(name, formula)));
    }

    IncompleteColumn column(String name, Distribution distribution, Observed data) {
        return new IncompleteColumn(name, law(name, distribution), data);
    }

    /** Adds a column's likelihood and, under the same name, a parameter for some of its rows, which it returns. */
    Node addColumn(String name, IncompleteColumn column, Indices unknown) {
        Likelihood likelihood = column.likelihood(formula -> ifDefined(name, formula));
        if (unknown.count() == 0) {
            add(likelihood);
            return Constant.of(new double[0]);
        }
        Levels rows = Levels.inOrder(
                Arrays.stream(unknown.array()).mapToObj(Integer::toString).toArray(String[]::new));
        Prior prior = nextPrior(name, column.lawOfUnknowns(unknown), Shape.vector(rows.size()), rows, null);
        add(likelihood);
        append(prior);
        return prior.node();
    }

    private void append(Declaration declaration) {
        inOrder.add(declaration);
        byName.putIfAbsent(declaration.name(), declaration);
        parameters += declaration instanceof Prior ? 1 : 0;
    }

    private Prior nextPrior(String name, Law law, Shape shape, @Nullable Levels rows, @Nullable Levels columns) {
        law.requireShape(name, shape);
        Heap.requireArray(name, shape.size());
        Constraint support = law.constraint();
        if (support instanceof Composition) {
            throw new IllegalArgumentException(name + " ~ " + law + " cannot be a parameter, since no count can"
                    + " change alone. Declare the categorical outcomes, or binomial counts in turn.");
        }
        Node node = Variable.parameter(name, shape, support.range(), scope, parameters);
        Node logDensity =
                defersPriors ? Declaration.ON_DEMAND : kept(node, ifDefined(name, () -> Prior.logDensityOf(law, node)));
        return new Prior(name, exprOf(node, rows, columns), law, logDensity);
    }

    private @Nullable Node kept(Node value, @Nullable Node logDensity) {
        boolean inLongLoop = value.size() <= Declaration.LONGEST_IN_LOOP && inOrder.size() >= Declaration.MOST_KEPT;
        return inLongLoop && logDensity != null ? Declaration.ON_DEMAND : logDensity;
    }

    private Law law(String name, Family family) {
        family.arguments().forEach(argument -> scope.require(nodeOf(argument.value()), name));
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
}
