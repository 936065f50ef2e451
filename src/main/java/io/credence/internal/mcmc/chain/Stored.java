package io.credence.internal.mcmc.chain;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a run stores: the quantities that it reports and, where those are not all, the log density as well. */
final class Stored {
    /**
     * One stored array.
     *
     * @param parameter what it holds, if that is a parameter
     * @param expression what it holds otherwise, as the user wrote it
     */
    private record Entry(
            String name,
            Node node,
            @Nullable Parameter parameter,
            @Nullable Expr expression) {
        static Entry of(Parameter parameter) {
            return new Entry(
                    parameter.name(),
                    parameter.scale() == null ? parameter.values() : parameter.node(),
                    parameter,
                    null);
        }

        /** Only a continuous parameter that can take any value on its own must move. */
        boolean mayBeConstant() {
            return parameter == null || parameter.isDiscrete() || node.shape().rank() == 2;
        }

        String elementName(int offset) {
            return parameter != null
                    ? parameter.elementName(offset)
                    : name + (expression == null ? "" : subscriptOf(expression, offset));
        }
    }

    private final Model model;
    private final List<Entry> entries = new ArrayList<>();
    private final BitSet mayBeConstant = new BitSet();
    private final Program program;
    private int elements;

    /** {@code sampled} is the problem without the parameters that are simply drawn from their priors. */
    Stored(Problem sampled, Settings settings) {
        this.model = sampled.model();
        Declarations declarations = Declarations.of(model);
        settings.precisions.keySet().forEach(value -> declarations.requireOwn(value, "precision"));
        settings.kept.forEach(value -> declarations.requireOwn(value, "keep"));
        if (settings.kept.isEmpty()) {
            sampled.allParameters().parameters().forEach(one -> entries.add(Entry.of(one)));
            List<Tracked> tracked = declarations.ofKind(Tracked.class);
            add(sampled, tracked.stream().map(Tracked::value).toList(), i -> tracked.get(i)
                    .name());
        } else {
            Map<Node, String> names = new IdentityHashMap<>();
            model.quantities().forEach((name, value) -> names.putIfAbsent(nodeOf(value), name));
            List<Expr> kept = Stream.concat(settings.kept.stream(), settings.precisions.keySet().stream())
                    .distinct()
                    .toList();
            Block whole = sampled.allParameters()
                    .where(one -> one.members().size() == 1
                            && kept.contains(one.members().get(0).value()));
            whole.parameters().forEach(one -> entries.add(Entry.of(one)));
            List<Expr> others = kept.stream()
                    .filter(value -> whole.parameters().stream()
                            .noneMatch(one -> one.members().get(0).value() == value))
                    .toList();
            add(
                    sampled,
                    others,
                    i -> names.getOrDefault(nodeOf(others.get(i)), others.get(i).toString()));
            entries.add(new Entry("the log density", sampled.joint().logDensity(), null, null));
        }
        for (Entry entry : entries) {
            mayBeConstant.set(elements, elements + entry.node.size(), entry.mayBeConstant());
            elements += entry.node.size();
        }
        this.program = Program.of(entries.stream().map(Entry::node).toList());
    }

    private void add(Problem problem, List<Expr> expressions, IntFunction<String> names) {
        List<Node> restated =
                problem.restate(expressions.stream().map(Nodes::nodeOf).toList());
        for (int i = 0; i < restated.size(); i++) {
            entries.add(new Entry(names.apply(i), restated.get(i), null, expressions.get(i)));
        }
    }

    int elements() {
        return elements;
    }

    boolean mayBeConstant(int element) {
        return mayBeConstant.get(element);
    }

    Recorder recorder(Point point) {
        return new Recorder(program.bind(point), entries.size());
    }

    String name(int element) {
        return locate(element, Entry::elementName);
    }

    /** The variables that an element is computed from. */
    List<Node> variablesBehind(int element) {
        return locate(element, (entry, offset) -> Graphs.variables(List.of(entry.node)));
    }

    private <T> T locate(int element, BiFunction<Entry, Integer, T> within) {
        int rest = element;
        for (Entry entry : entries) {
            if (rest < entry.node.size()) {
                return within.apply(entry, rest);
            }
            rest -= entry.node.size();
        }
        throw new IndexOutOfBoundsException(element);
    }

    /** The traces of each parameter that is stored whole, given one for each element. */
    Map<Parameter, List<Trace>> parameters(List<Trace> traces) {
        Map<Parameter, List<Trace>> parameters = new LinkedHashMap<>();
        forEach(traces, (entry, own) -> {
            if (entry.parameter != null && entry.node == entry.parameter.node()) {
                parameters.put(entry.parameter, own);
            }
        });
        return parameters;
    }

    /** The reported quantities. */
    Draws draws(List<Trace> traces) {
        List<Draws.Quantity> quantities = new ArrayList<>();
        forEach(traces, (entry, own) -> {
            if (entry.parameter != null) {
                quantities.addAll(Draws.Quantity.ofMembers(entry.parameter, own));
            } else if (entry.expression != null) {
                quantities.add(new Draws.Quantity(entry.name, entry.expression, own));
            }
        });
        return new Draws(quantities).withTracked(model, List.of());
    }

    private void forEach(List<Trace> traces, BiConsumer<Entry, List<Trace>> action) {
        int from = 0;
        for (Entry entry : entries) {
            action.accept(entry, traces.subList(from, from + entry.node.size()));
            from += entry.node.size();
        }
    }
}
