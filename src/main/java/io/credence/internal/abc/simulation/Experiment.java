package io.credence.internal.abc.simulation;

import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model compiled for simulation, with what its simulations are compared to. Immutable. */
public final class Experiment {
    private final Model model;
    private final Comparison comparison;
    private final Program priorDraws;
    private final Program dataDraws;
    private final AtomicReference<@Nullable Space> space;

    /** Refuses a model whose posterior simulation cannot reach. */
    public Experiment(Model model, Comparison comparison) {
        for (Declaration statement : Declarations.of(model).all()) {
            if (statement instanceof Factor || statement instanceof JavaFactor) {
                throw new IllegalArgumentException(
                        "The factor " + statement.name() + " cannot be simulated, so ABC would"
                                + " ignore it. Write it as a prior or a likelihood, or run the model with Mcmc.");
            }
            if (statement instanceof Likelihood likelihood && likelihood.censored()) {
                throw new IllegalArgumentException(statement.name()
                        + " has censored rows, which ABC would compare as if they were exact. Declare a simulator that"
                        + " censors its own output, or run the model with Mcmc.");
            }
        }
        this.model = model;
        this.space = new AtomicReference<>();
        this.comparison = comparison;
        this.priorDraws = Program.of(Ancestral.of(Declarations.of(model).priors()));
        this.dataDraws =
                Program.of(new Ancestral().drawAll(Declarations.of(model).ofKind(Likelihood.class)));
    }

    private Experiment(Experiment original, Comparison comparison) {
        this.model = original.model;
        this.comparison = comparison;
        this.priorDraws = original.priorDraws;
        this.dataDraws = original.dataDraws;
        this.space = original.space;
    }

    public static Experiment of(Model model) {
        return new Experiment(model, Comparison.of(model));
    }

    /** The same model, compared otherwise. The data sets must keep their sizes. */
    public Experiment with(Comparison other) {
        return new Experiment(this, other);
    }

    public Experiment in(Comparison.Form form) {
        return with(comparison.in(form));
    }

    public Model model() {
        return model;
    }

    public Comparison comparison() {
        return comparison;
    }

    /** The elements of all parameters together. */
    public int size() {
        return Declarations.of(model).elements();
    }

    /** The name of each of those elements. */
    public List<String> names() {
        return Declarations.of(model).priors().stream()
                .flatMap(prior -> IntStream.range(0, prior.node().size())
                        .mapToObj(i -> prior.name() + subscriptOf(prior.value(), i)))
                .toList();
    }

    /** Compiled when first asked for, since rejection has no use for it. */
    public Space space() {
        Space known = space.get();
        if (known == null) {
            known = new Space(model);
            space.set(known);
        }
        return known;
    }

    Program priorDraws() {
        return priorDraws;
    }

    Program dataDraws() {
        return dataDraws;
    }
}
