package io.credence.io;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.LogScale;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.draws.History;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a posterior of a model from draws that were read from a file. */
final class Restored {
    private final Model model;
    private final Map<String, Expr> declared;
    private final List<Quantity> quantities = new ArrayList<>();
    private final Map<String, Integer> undeclared = new HashMap<>();

    Restored(Model model) {
        this.model = model;
        this.declared = model.quantities();
    }

    /** Adds draws under one of the model's names, refusing any that its quantity cannot take. */
    void addDeclared(String name, List<Trace> traces) {
        addDeclared(name, traces, List.of());
    }

    /** The same, with any logs of those draws. */
    void addDeclared(String name, List<Trace> traces, List<Trace> logs) {
        Expr value = Objects.requireNonNull(declared.get(name));
        Quantity quantity =
                new Quantity(name, value, traces, logs.isEmpty() ? null : logsOf(value, traces.get(0), logs));
        Node node = nodeOf(quantity.value());
        for (int i = 0; node.op() instanceof Variable && i < traces.size(); i++) {
            for (double[] chain : traces.get(i).chains()) {
                requireInside(node.range(), chain, quantity, i);
            }
        }
        quantities.add(quantity);
    }

    /**
     * Adds a quantity in the shape that it had in the fit, which is the model's unless it belongs to the fitted rows.
     *
     * @param read a trace for each element, and then any for their logs
     */
    void addSaved(String name, Expr saved, List<Trace> read) {
        List<Trace> traces = read.subList(0, nodeOf(saved).size());
        List<Trace> logs = read.subList(traces.size(), read.size());
        Expr own = declared.get(name);
        boolean alike = own != null
                && nodeOf(own).shape().equals(nodeOf(saved).shape())
                && RecipeSection.labelsOf(own).equals(RecipeSection.labelsOf(saved));
        quantities.add(new Quantity(
                name,
                own != null && alike ? own : saved,
                traces,
                own == null || logs.isEmpty() ? null : logsOf(own, traces.get(0), logs)));
    }

    Draws draws() {
        return new Draws(quantities);
    }

    /** Null if the model bounds the parameter otherwise than the fitted one did, so the logs do not apply. */
    private Draws.@Nullable Logs logsOf(Expr parameter, Trace first, List<Trace> logs) {
        if (!(nodeOf(parameter).op() instanceof Variable variable)) {
            return null;
        }
        return LogScale.of(Declarations.of(model)
                        .priors()
                        .get(variable.index())
                        .law()
                        .constraint())
                .filter(scale ->
                        agree(scale.values(Constant.of(logs.get(0).draws())).values(), first.draws()))
                .map(scale -> new Draws.Logs(scale, logs))
                .orElse(null);
    }

    /** The last bits of a computed value may differ between processors. */
    private static boolean agree(double[] computed, double[] saved) {
        return IntStream.range(0, saved.length)
                .allMatch(i -> !(Math.abs(computed[i] - saved[i]) > 16 * Math.ulp(saved[i])));
    }

    /**
     * Adds one number that the model has no handle for. It can be read by name. Release 0.1.0 could save two under one
     * name, so later ones are numbered.
     */
    void addUndeclared(String saved, Trace trace) {
        int copy = undeclared.merge(saved, 1, Integer::sum);
        String name = copy == 1 ? saved : saved + " (" + copy + ")";
        quantities.add(new Quantity(name, exprOf(Variable.placeholder(name, Shape.SCALAR)), List.of(trace)));
    }

    boolean declares(String name) {
        return declared.containsKey(name);
    }

    /** Of a file that does not say what its draws were fitted to. */
    Posterior posterior(long seed, boolean partial, History history) {
        return posterior(seed, partial, history, Sections.NONE);
    }

    /** With every parameter at hand, the model's tracked quantities are computed as it defines them now. */
    Posterior posterior(long seed, boolean partial, History history, Sections sections) {
        Draws read = draws();
        Draws draws =
                partial ? read : read.withTracked(model, Declarations.of(model).ofKind(Tracked.class));
        return Fit.posterior(model, draws, seed, history, sections.provenance(model, draws));
    }

    private static void requireInside(Range range, double[] draws, Quantity quantity, int element) {
        for (double draw : draws) {
            if (!(draw >= range.lower() && draw <= range.upper()) || (range.whole() && draw != Math.rint(draw))) {
                throw new IllegalArgumentException(quantity.elementName(element) + " has the draw " + draw
                        + ", which its prior in this model cannot give. Use the model that was fitted.");
            }
        }
    }
}
