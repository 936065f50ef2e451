package io.credence.internal.plan;

import io.credence.expr.Expr;
import io.credence.internal.density.Stacking;
import io.credence.internal.draws.Draws;
import io.credence.internal.draws.Draws.Quantity;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.internal.posterior.Fit;
import io.credence.model.Model;
import io.credence.posterior.CancelledRunException;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Runs a model with the priors of its loops stacked into vectors, and reports the draws under the user's own handles.
 */
public final class Stacked {
    private final Model original;
    private final Stacking stacking;

    public Stacked(Model model, Settings settings) {
        this.original = model;
        List<Expr> pinned = new ArrayList<>(settings.kept());
        pinned.addAll(settings.starts().keySet());
        pinned.addAll(settings.precisions().keySet());
        if (!settings.ownMoves().isEmpty()) {
            Declarations.of(model).priors().forEach(prior -> pinned.add(prior.value()));
        }
        this.stacking = new Stacking(model, pinned);
    }

    /** The model that is planned and run. */
    public Model model() {
        return stacking.model();
    }

    public Posterior sample(Function<Model, Posterior> run) {
        if (stacking.changesNothing()) {
            return run.apply(original);
        }
        try {
            return unstacked(run.apply(model()));
        } catch (ConvergenceException e) {
            throw new ConvergenceException(String.valueOf(e.getMessage()), unstacked(e.posterior()));
        } catch (CancelledRunException e) {
            throw new CancelledRunException(e.posterior().map(this::unstacked).orElse(null));
        }
    }

    private Posterior unstacked(Posterior posterior) {
        Map<String, Expr> handles = original.quantities();
        List<Quantity> quantities = new ArrayList<>();
        for (Quantity quantity : Fit.of(posterior).draws().quantities()) {
            List<Prior> members = stacking.membersOf(quantity.value());
            for (int i = 0; i < members.size(); i++) {
                quantities.add(new Quantity(
                        members.get(i).name(),
                        members.get(i).value(),
                        List.of(quantity.traces().get(i))));
            }
            if (members.isEmpty()) {
                quantities.add(new Quantity(
                        quantity.name(), handles.getOrDefault(quantity.name(), quantity.value()), quantity.traces()));
            }
        }
        return Fit.posterior(
                original,
                new Draws(quantities).withTracked(original, List.of()),
                posterior.seed(),
                Fit.of(posterior).history());
    }
}
