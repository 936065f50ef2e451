package io.credence.internal.chain;

import io.credence.expr.Expr;
import io.credence.internal.draws.Draws;
import io.credence.internal.draws.Draws.Quantity;
import io.credence.internal.expr.Nodes;
import io.credence.internal.graph.Node;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.internal.posterior.Fit;
import io.credence.internal.stacking.Stacking;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Runs a model with the priors of its loops stacked into vectors, and reports the draws under the user's own handles.
 */
public final class Stacked {
    private final Model original;
    private final Stacking stacking;
    private final Settings settings;
    private final Map<Expr, Expr> asked = new IdentityHashMap<>();

    public Stacked(Model model, Settings settings) {
        this.original = model;
        List<Expr> pinned = new ArrayList<>(settings.starts().keySet());
        if (!settings.ownMoves().isEmpty()) {
            Declarations.of(model).priors().forEach(prior -> pinned.add(prior.value()));
        }
        List<Expr> queries = new ArrayList<>(settings.kept());
        queries.addAll(settings.precisions().keySet());
        this.stacking = new Stacking(model, pinned, queries);
        this.settings = settings.restated(stacking::restated);
        Footprint.require(model, stacking.model(), settings.chains());
        queries.forEach(query -> asked.put(stacking.restated(query), query));
    }

    /** The model with its loops of data and its long sums merged, and with the same parameters. */
    public static Model withDataMerged(Model model) {
        List<Expr> parameters =
                Declarations.of(model).priors().stream().map(Prior::value).toList();
        Model merged = new Stacking(model, parameters, List.of()).model();
        Footprint.require(model, merged, 1);
        return merged;
    }

    /** The model that is planned and run. */
    public Model model() {
        return stacking.model();
    }

    public Posterior sample(BiFunction<Model, Settings, Posterior> run) {
        try {
            return stacking.changesNothing() ? run.apply(original, settings) : sampleStacked(run);
        } catch (OutOfMemoryError e) {
            throw Footprint.overflow(e);
        }
    }

    private Posterior sampleStacked(BiFunction<Model, Settings, Posterior> run) {
        try {
            return unstacked(run.apply(model(), settings));
        } catch (ConvergenceException e) {
            throw new ConvergenceException(String.valueOf(e.getMessage()), unstacked(e.posterior()));
        } catch (CancelledRunException e) {
            throw new CancelledRunException(e.posterior().map(this::unstacked).orElse(null));
        }
    }

    private Posterior unstacked(Posterior posterior) {
        List<Quantity> stored = Fit.of(posterior).draws().quantities();
        Map<String, Expr> handles = original.quantities();
        List<Quantity> quantities = new ArrayList<>();
        if (settings.kept().isEmpty()) {
            stored.forEach(quantity -> addUnstacked(quantity, handles, quantities));
        } else {
            Map<Node, String> names = new IdentityHashMap<>();
            handles.forEach((name, value) -> names.putIfAbsent(Nodes.nodeOf(value), name));
            for (Quantity quantity : stored) {
                Expr query = asked.getOrDefault(quantity.value(), quantity.value());
                String name = names.getOrDefault(Nodes.nodeOf(query), query.toString());
                quantities.add(new Quantity(name, query, quantity.traces()));
            }
        }
        return Fit.posterior(
                original,
                new Draws(quantities).withTracked(original, List.of()),
                posterior.seed(),
                Fit.of(posterior).history());
    }

    private void addUnstacked(Quantity quantity, Map<String, Expr> handles, List<Quantity> quantities) {
        List<Prior> members = stacking.membersOf(quantity.value());
        int from = 0;
        for (Prior member : members) {
            int to = from + member.node().size();
            quantities.add(new Quantity(
                    member.name(), member.value(), List.copyOf(quantity.traces().subList(from, to))));
            from = to;
        }
        if (members.isEmpty()) {
            quantities.add(new Quantity(
                    quantity.name(), handles.getOrDefault(quantity.name(), quantity.value()), quantity.traces()));
        }
    }
}
