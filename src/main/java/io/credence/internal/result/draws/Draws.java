package io.credence.internal.result.draws;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.constraint.LogScale;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Heap;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The stored draws of some quantities, lined up chain by chain, from which any expression of them can be computed. */
public final class Draws {
    /**
     * One stored parameter or expression, with a trace for each of its elements.
     *
     * @param logs the same draws as logs, where some of them have rounded to a bound
     */
    public record Quantity(
            String name,
            Expr value,
            List<Trace> traces,
            @Nullable Logs logs) {
        public Quantity(String name, Expr value, List<Trace> traces) {
            this(name, value, traces, null);
        }

        /** The declared parameters that one of a problem's holds, given a trace for each of its elements. */
        public static List<Quantity> ofMembers(Parameter parameter, List<Trace> traces) {
            List<Quantity> quantities = new ArrayList<>();
            int from = 0;
            for (Prior member : parameter.members()) {
                List<Trace> own =
                        List.copyOf(traces.subList(from, from + member.node().size()));
                LogScale scale = parameter.scale();
                quantities.add(
                        scale == null
                                ? new Quantity(member.name(), member.value(), own)
                                : ofLogs(member, new Logs(scale, own)));
                from += own.size();
            }
            return quantities;
        }

        /** A parameter from its logs, which are kept only if they say more than its values. */
        public static Quantity ofLogs(Prior prior, Logs logs) {
            List<Trace> values = logs.traces.stream().map(logs::values).toList();
            boolean rounded = values.stream()
                    .flatMap(trace -> Arrays.stream(trace.chains()))
                    .flatMapToDouble(Arrays::stream)
                    .anyMatch(value -> LogScale.isNearBound(value, prior.node().range()));
            return new Quantity(prior.name(), prior.value(), values, rounded ? logs : null);
        }

        List<Trace> picked(Gather gather) {
            return Arrays.stream(gather.indices().array()).mapToObj(traces::get).toList();
        }

        public String elementName(int offset) {
            return name + subscriptOf(value, offset);
        }
    }

    /** A parameter's draws on a log scale, with a trace for each element. */
    public record Logs(LogScale scale, List<Trace> traces) {
        private Trace values(Trace logs) {
            return Trace.of(
                    Arrays.stream(logs.chains())
                            .map(chain -> scale.values(Constant.of(chain)).values())
                            .toArray(double[][]::new),
                    logs.essCap());
        }
    }

    private final List<Quantity> quantities;
    private final Map<Node, Quantity> byNode = new IdentityHashMap<>();
    private final Map<String, Quantity> byName = new HashMap<>();
    private final long elements;
    private final int chains;
    private final int length;
    private final double essCap;

    /** Every trace must have the same chains and length. */
    public Draws(List<Quantity> quantities) {
        this(
                quantities,
                firstTrace(quantities),
                quantities.stream()
                        .mapToLong(quantity -> quantity.traces().size())
                        .sum());
        quantities.forEach(quantity -> markProbabilities(nodeOf(quantity.value()), quantity.traces()));
    }

    private static Trace firstTrace(List<Quantity> quantities) {
        return quantities.stream()
                .flatMap(quantity -> quantity.traces().stream())
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("There is nothing to draw: every parameter has size 0."));
    }

    private Draws(List<Quantity> quantities, Trace first, long elements) {
        this.quantities = List.copyOf(quantities);
        for (Quantity quantity : quantities) {
            byNode.putIfAbsent(nodeOf(quantity.value()), quantity);
            byName.putIfAbsent(quantity.name(), quantity);
        }
        this.elements = elements;
        this.chains = first.chains().length;
        this.length = first.length();
        this.essCap = first.essCap();
    }

    /**
     * The draws of all parameters, with the tracked quantities computed from them.
     *
     * @param elements by element (parameter after parameter), chain and draw; taken over without a copy
     * @param essCap the most effective draws to report; infinite for no cap
     */
    public static Draws ofParameters(Model model, double[][][] elements, double essCap) {
        List<Quantity> parameters = new ArrayList<>();
        int from = 0;
        for (Prior prior : Declarations.of(model).priors()) {
            parameters.add(new Quantity(prior.name(), prior.value(), tracesOf(elements, from, prior.node(), essCap)));
            from += prior.node().size();
        }
        return new Draws(parameters).withTracked(model, Declarations.of(model).ofKind(Tracked.class));
    }

    /** Rows of elements, chain after chain, by element, chain and draw. */
    public static double[][][] byElement(double[][] rows, int chains) {
        int length = rows.length / chains;
        double[][][] elements = new double[rows[0].length][chains][length];
        for (int row = 0; row < rows.length; row++) {
            for (int j = 0; j < elements.length; j++) {
                elements[j][row / length][row % length] = rows[row][j];
            }
        }
        return elements;
    }

    private static List<Trace> tracesOf(double[][][] elements, int from, Node variable, double essCap) {
        return Arrays.stream(elements, from, from + variable.size())
                .map(chains -> Trace.of(chains, essCap))
                .toList();
    }

    /** A trace for each element of a block, given its draws by element, chain and draw. */
    public static Map<Parameter, List<Trace>> byParameter(Block block, double[][][] elements, double essCap) {
        Map<Parameter, List<Trace>> traces = new LinkedHashMap<>();
        int from = 0;
        for (Parameter parameter : block.parameters()) {
            traces.put(parameter, tracesOf(elements, from, parameter.node(), essCap));
            from += parameter.node().size();
        }
        return traces;
    }

    /** The declared parameters and tracked quantities, from the draws of all the parameters of a problem. */
    public static Draws ofParameters(Model model, Map<Parameter, List<Trace>> held) {
        List<Quantity> parameters = new ArrayList<>();
        held.forEach((parameter, traces) -> parameters.addAll(Quantity.ofMembers(parameter, traces)));
        return new Draws(parameters).withTracked(model, Declarations.of(model).ofKind(Tracked.class));
    }

    /** These draws and those of further tracked quantities, in the order in which the model declares them. */
    public Draws withTracked(Model model, List<Tracked> tracked) {
        Map<String, Quantity> named = new LinkedHashMap<>();
        quantities.forEach(quantity -> named.put(quantity.name(), quantity));
        tracked.forEach(one -> named.put(one.name(), new Quantity(one.name(), one.value(), of(nodeOf(one.value())))));
        List<Quantity> ordered = new ArrayList<>();
        model.quantities().keySet().stream()
                .map(named::remove)
                .filter(Objects::nonNull)
                .forEach(ordered::add);
        ordered.addAll(named.values());
        return new Draws(ordered);
    }

    /** Other quantities that line up with these. None of their traces is read yet, so they may be made on demand. */
    public Draws alongside(List<Quantity> others) {
        return new Draws(others, firstTrace(quantities), elements);
    }

    public Optional<Quantity> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public List<Quantity> quantities() {
        return quantities;
    }

    public int chains() {
        return chains;
    }

    /** The draws in each chain. */
    public int length() {
        return length;
    }

    /** The draws in all chains. */
    public int size() {
        return chains * length;
    }

    /** The most effective draws to report; infinite for no cap. */
    public double essCap() {
        return essCap;
    }

    /** A trace for each element of an expression that draws nothing. */
    public List<Trace> of(Node expression) {
        Quantity stored = byNode.get(expression);
        if (stored != null) {
            return stored.traces();
        }
        Quantity source = expression.op() instanceof Gather ? byNode.get(expression.input(0)) : null;
        if (source != null) {
            return source.picked((Gather) expression.op());
        }
        return of(List.of(expression), Rng.of(0)).get(0);
    }

    /** A trace for each element of each expression. Random parts are drawn afresh for each stored draw. */
    public List<List<Trace>> of(List<Node> expressions, Rng rng) {
        long wanted = expressions.stream().mapToLong(Node::size).sum();
        Heap.requireDraws(elements + wanted, chains, length, "Ask for fewer elements at a time, store fewer draws");
        Evaluation.Cursor cursor = evaluation(expressions).cursor(rng);
        List<TraceWriter> writers = expressions.stream()
                .map(root -> new TraceWriter(root.size(), this))
                .toList();
        for (int draw = 0; draw < size(); draw++) {
            Routine routine = cursor.at(draw);
            for (int k = 0; k < writers.size(); k++) {
                writers.get(k).add(routine.output(k));
            }
        }
        List<List<Trace>> traces = writers.stream().map(TraceWriter::traces).toList();
        for (int k = 0; k < traces.size(); k++) {
            markProbabilities(expressions.get(k), traces.get(k));
        }
        return traces;
    }

    /** The same for one expression, and far quicker where it has only a few elements. */
    public List<Trace> simulate(Node expression, Rng rng) {
        return evaluation(List.of(expression))
                .acrossDraws(rng)
                .map(computed -> {
                    List<Trace> traces = tracesOf(computed, 0, expression, essCap);
                    markProbabilities(expression, traces);
                    return traces;
                })
                .orElseGet(() -> of(List.of(expression), rng).get(0));
    }

    private static void markProbabilities(Node expression, List<Trace> traces) {
        if (expression.range().lower() >= -1 && expression.range().upper() <= 1) {
            traces.forEach(Trace::markAsProbability);
        }
    }

    /** Whether the stored quantities are enough to compute these expressions, as they may not be after keep. */
    public boolean determine(List<Node> expressions) {
        return new StoredForm(expressions, quantities, byNode).isComplete();
    }

    /** The expressions, to be computed draw by draw. They read only the stored elements that they pick. */
    public Evaluation evaluation(List<Node> expressions) {
        return new StoredForm(expressions, quantities, byNode).evaluation(chains, length);
    }
}
