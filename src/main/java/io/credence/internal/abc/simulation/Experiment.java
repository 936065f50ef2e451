package io.credence.internal.abc.simulation;

import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.Problem;
import io.credence.model.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A model compiled for simulation, with what its simulations are compared to. Immutable. */
public final class Experiment {
    private final Model model;
    private final Comparison comparison;
    private final Problem priors;
    private final Program priorDraws;
    private final Map<Simulated, Node> simulated;
    private final Program dataDraws;
    private final Lazy<Space> space;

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
        this.comparison = comparison;
        Ancestral.requireRoom(comparison.sets().size()); // The reduction studies each apart.
        this.priors = priorsOf(model);
        this.space = Lazy.of(() -> new Space(priors, true));
        this.priorDraws = Program.of(priors.unknowns().draws());
        this.simulated = new LinkedHashMap<>();
        this.dataDraws =
                Program.of(List.of(priors.joined(Declarations.of(model).ofKind(Observation.class), this::draw)));
    }

    /** Particles hold the parameters as they were declared, and never as logs. */
    static Problem priorsOf(Model model) {
        return Problem.ofPriors(model, Declarations.of(model).variables());
    }

    private Node draw(Observation set) {
        return set instanceof Simulated own
                ? simulated.computeIfAbsent(
                        own,
                        key -> Variable.placeholder(
                                own.name(), nodeOf(own.observed()).shape()))
                : Ancestral.draw((Likelihood) set);
    }

    private Experiment(Experiment original, Comparison comparison) {
        this.model = original.model;
        this.comparison = comparison;
        this.priors = original.priors;
        this.priorDraws = original.priorDraws;
        this.simulated = original.simulated;
        this.dataDraws = original.dataDraws;
        this.space =
                comparison.form() == Comparison.Form.LEARNT ? Lazy.of(() -> new Space(priors, false)) : original.space;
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
        return space.get();
    }

    Problem priors() {
        return priors;
    }

    /** What stands for each simulator's output among the data. */
    Map<Simulated, Node> simulated() {
        return simulated;
    }

    Program priorDraws() {
        return priorDraws;
    }

    /** Its one output holds all data sets in turn. */
    Program dataDraws() {
        return dataDraws;
    }
}
