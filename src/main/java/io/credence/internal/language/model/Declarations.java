package io.credence.internal.language.model;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Scope;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.access.Facade;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.model.Distance;
import io.credence.model.Model;
import io.credence.model.Summary;
import io.credence.random.Rng;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that a model says: its statements in the order declared, and how ABC is to compare its data. */
public final class Declarations {
    public static final Facade<Model, Declarations> FACADE = new Facade<>(Model.class);

    private record Index(Map<String, Expr> quantities, Map<String, Observation> data) {}

    private final Scope scope;
    private final List<Declaration> all;
    private final List<Prior> priors;
    private final Map<String, List<Summary>> summaries;
    private final Map<String, int[]> exchangeable;
    private final @Nullable Distance distance;
    private final @Nullable Origin origin;
    /** So that a loop over names takes linear time. */
    private final Supplier<Index> index = Lazy.of(this::makeIndex);

    public Declarations(
            Scope scope,
            List<Declaration> all,
            Map<String, List<Summary>> summaries,
            Map<String, int[]> exchangeable,
            @Nullable Distance distance,
            @Nullable Origin origin) {
        this.scope = scope;
        this.all = List.copyOf(all);
        this.priors = ofKind(Prior.class);
        this.summaries = Map.copyOf(summaries);
        this.exchangeable = Map.copyOf(exchangeable);
        this.distance = distance;
        this.origin = origin;
    }

    public static Declarations of(Model model) {
        return FACADE.unwrap(model);
    }

    /** A model of these statements, which accepts this one's handles. */
    public Model restated(List<Declaration> statements) {
        return FACADE.wrap(new Declarations(scope, statements, Map.of(), Map.of(), null, null));
    }

    /** The same model, which knows the recipe that made it. */
    Model from(Origin made) {
        return FACADE.wrap(new Declarations(scope, all, summaries, exchangeable, distance, made));
    }

    /** Empty unless a recipe made the model. */
    public Optional<Origin> origin() {
        return Optional.ofNullable(origin);
    }

    /** How the model writes an expression: with the names of its table's columns, if it has one. */
    public Function<Expr, String> notation() {
        Origin made = origin;
        return made == null
                ? Object::toString
                : expression -> Notation.of(nodeOf(expression), new ColumnNotation(made.names()));
    }

    public Scope scope() {
        return scope;
    }

    public List<Declaration> all() {
        return all;
    }

    /** The statements in runs, since the densities of a long loop may not fit in the heap together. */
    public List<List<Declaration>> inBatches() {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + Declaration.MOST_KEPT)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + Declaration.MOST_KEPT)))
                .toList();
    }

    public <T extends Declaration> List<T> ofKind(Class<T> kind) {
        return all.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** The parameters, each at its variable's index. */
    public List<Prior> priors() {
        return priors;
    }

    /** The parameters' variables. */
    public List<Node> variables() {
        return priors.stream().map(Prior::node).toList();
    }

    /** A point with an array for each parameter. */
    public Point point(Rng rng) {
        return new Point(variables(), rng);
    }

    /** The elements of all parameters together. */
    public int elements() {
        return priors.stream().mapToInt(prior -> prior.node().size()).sum();
    }

    /** The likelihood or simulator of this name. */
    public Observation data(String name) {
        Observation found = index.get().data.get(name);
        if (found == null) {
            throw new IllegalArgumentException("The model has no data named " + name + ". It has "
                    + dataNames().stream().limit(20).toList() + ".");
        }
        return found;
    }

    /** Whether a parameter stands for the missing or censored rows of a column, whose name it shares. */
    public boolean fillsGaps(Prior prior) {
        return index.get().data.containsKey(prior.name());
    }

    /** The parameter or tracked quantity of this name. */
    public @Nullable Expr quantity(String name) {
        return index.get().quantities.get(name);
    }

    private Index makeIndex() {
        Index known = new Index(new HashMap<>(), new HashMap<>());
        for (Declaration one : all) {
            if (one instanceof Observation data) {
                known.data.put(one.name(), data);
            } else if (one instanceof Prior prior) {
                known.quantities.put(one.name(), prior.value());
            } else if (one instanceof Declaration.Tracked tracked) {
                known.quantities.put(one.name(), tracked.value());
            }
        }

        return known;
    }

    public List<String> dataNames() {
        return ofKind(Observation.class).stream().map(Declaration::name).toList();
    }

    public Map<String, List<Summary>> summaries() {
        return summaries;
    }

    /** The summaries declared for a data set; empty if there are none. */
    public List<Summary> summaries(String name) {
        return summaries.getOrDefault(name, List.of());
    }

    /** For each simulator that declares its rows exchangeable, the group of each row. */
    public Map<String, int[]> exchangeable() {
        return exchangeable;
    }

    public Optional<Distance> distance() {
        return Optional.ofNullable(distance);
    }

    /** The parameter behind a handle that a user passed to an engine. */
    public Prior parameter(Expr handle, String usedIn) {
        requireOwn(handle, usedIn);
        return priors.stream()
                .filter(prior -> prior.node() == nodeOf(handle))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(usedIn + " was given " + handle
                        + ", which is not one of this model's parameters. Pass a whole handle, as prior returned it."));
    }

    /** Refuses an expression that reads another model's parameter. */
    public void requireOwn(Expr expression, String usedIn) {
        scope.require(nodeOf(expression), usedIn);
    }
}
