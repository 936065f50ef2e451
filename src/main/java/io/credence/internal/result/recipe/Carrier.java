package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Graphs;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Tracked;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.draws.Forward;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Carries a fit's draws over to the model of other rows. What is kept is not copied, and what is new is drawn when it
 * is first read, so the cost does not grow with the fit.
 */
final class Carrier {
    private final Declarations model;
    private final FittedRecipe fit;
    private final Positions positions;
    private final Streams streams;
    private final List<Quantity> quantities = new ArrayList<>();
    private final Supplier<Draws> carried;

    private Carrier(Model model, FittedRecipe fit, Positions positions, Streams streams) {
        this.model = Declarations.of(model);
        this.fit = fit;
        this.positions = positions;
        this.streams = streams;
        this.carried = Lazy.of(() -> fit.draws().alongside(quantities));
    }

    static Draws carry(Model model, FittedRecipe fit, Positions positions, Streams streams) {
        Carrier carrier = new Carrier(model, fit, positions, streams);
        for (Declaration statement : carrier.model.all()) {
            if (statement instanceof Prior prior) {
                carrier.quantities.add(carrier.parameter(prior));
            } else if (statement instanceof Tracked tracked) {
                carrier.quantities.add(carrier.tracked(tracked));
            }
        }
        return carrier.carried.get();
    }

    private Quantity tracked(Tracked tracked) {
        return onDemand(
                tracked.name(), tracked.value(), () -> carried.get().simulate(nodeOf(tracked.value()), Rng.of(0)));
    }

    private static Quantity onDemand(String name, Expr value, Supplier<List<Trace>> maker) {
        Supplier<List<Trace>> traces = Lazy.of(maker);
        return new Quantity(
                name, value, view(nodeOf(value).size(), i -> traces.get().get(i)));
    }

    private Quantity parameter(Prior prior) {
        Optional<Quantity> kept = fit.draws().find(prior.name());
        boolean gaps = model.fillsGaps(prior);
        boolean fresh = positions instanceof Positions.Fresh;
        if (gaps && (fresh || kept.isEmpty())) {
            // An outcome that is absent is all gaps. Nothing reads those, so they need not even be drawable.
            return onDemand(
                    prior.name(), prior.value(), () -> draw(prior, NewValues.all(prior), streams.ofRows(prior.name())));
        }
        if (fresh && fit.survey().isPerRow(prior.name())) {
            requireOnlyItsPrior(prior);
            NewValues values = NewValues.all(prior);
            return onDemand(prior.name(), prior.value(), () -> draw(prior, values, streams.ofRows(prior.name())));
        }
        Quantity fitted = kept.orElseThrow(() -> new IllegalArgumentException("The fit has no draws of " + prior.name()
                + ", which the recipe declares for these rows. If the run used keep(...), list it there. If it belongs"
                + " to a group or a row, declare one vector for all of them."));
        Alignment alignment = Alignment.of(model, prior, fitted.value(), positions);
        if (alignment.rows().fresh().length + alignment.columns().fresh().length > 0) {
            Supplier<NewValues> values = gaps
                    ? () -> NewValues.picked(prior, alignment.rows().fresh())
                    : furtherValues(prior, alignment, fitted);
            return extended(prior, alignment, fitted, values);
        }
        int size = prior.node().size();
        Draws.Logs logs = fitted.logs();
        return new Quantity(
                prior.name(),
                prior.value(),
                view(size, i -> fitted.traces().get(alignment.sourceOf(i))),
                logs == null
                        ? null
                        : new Draws.Logs(
                                logs.scale(), view(size, i -> logs.traces().get(alignment.sourceOf(i)))));
    }

    /** Refuses at once what cannot be drawn. */
    private Supplier<NewValues> furtherValues(Prior prior, Alignment alignment, Quantity fitted) {
        requireOnlyItsPrior(prior);
        if (fit.survey().unsettled().contains(prior.name())) {
            throw new IllegalArgumentException("These rows have a new group, but the prior of " + prior.name()
                    + " changes with the table, so it is not the population that was fitted. Compute any statistic that"
                    + " it reads in data.learnt, or give it a column of its own.");
        }
        NewValues values = NewValues.of(prior, alignment, fitted);
        return () -> values;
    }

    private Quantity extended(Prior prior, Alignment alignment, Quantity fitted, Supplier<NewValues> further) {
        Supplier<Map<Integer, Trace>> drawn = Lazy.of(() -> {
            NewValues values = further.get();
            List<Trace> traces = draw(
                    prior,
                    values,
                    alignment.alongRows() ? streams.ofRows(prior.name()) : streams.ofLabels(prior, values.offsets()));
            Map<Integer, Trace> byOffset = new HashMap<>();
            traces.forEach(trace -> byOffset.put(values.offsets()[byOffset.size()], trace));
            return byOffset;
        });
        return new Quantity(prior.name(), prior.value(), view(prior.node().size(), i -> {
            int source = alignment.sourceOf(i);
            return source == Alignment.NEW
                    ? Objects.requireNonNull(drawn.get().get(i))
                    : fitted.traces().get(source);
        }));
    }

    private List<Trace> draw(Prior prior, NewValues values, Rng rng) {
        Draws known = values.given().isEmpty()
                ? carried.get()
                : fit.draws()
                        .alongside(Stream.concat(quantities.stream(), values.given().stream())
                                .toList());
        return Forward.requireNumbers(prior, known.simulate(values.draw(), rng));
    }

    /** A factor is part of the distribution of all that it reads, and no draw follows from it. */
    private void requireOnlyItsPrior(Prior prior) {
        for (Declaration statement : model.all()) {
            if (statement instanceof JavaFactor
                    || (statement instanceof Factor factor
                            && Graphs.variables(List.of(nodeOf(factor.logWeight())))
                                    .contains(prior.node()))) {
                throw new IllegalArgumentException("These rows need new values of " + prior.name() + ", but the factor "
                        + statement.name() + " bears on them, and nothing can be drawn from a factor. Write it as a"
                        + " prior or a likelihood.");
            }
        }
    }

    private static List<Trace> view(int size, IntFunction<Trace> element) {
        return new AbstractList<>() {
            @Override
            public Trace get(int index) {
                return element.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
