package io.credence.testing;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Real;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.JavaFactor;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Simulated;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Forward;
import io.credence.internal.result.posterior.Fit;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Fits a model to data that were simulated from known parameters. */
record Rehearsal(Model model, Sampler sampler, Map<String, Simulator> simulators, Map<Node, double[]> fixed) {
    /** One quantity's true value beside its draws. */
    record Finding(String name, double truth, Marginal draws) {}

    /** One fit. Where the sampler did not trust it, {@code fault} says why. */
    record Refit(Posterior posterior, List<Finding> findings, Optional<String> fault) {}

    static Rehearsal of(Model model, Sampler sampler) {
        for (Declaration one : Declarations.of(model).all()) {
            if (one instanceof Factor || one instanceof JavaFactor) {
                throw new IllegalArgumentException("The factor " + one.name()
                        + " cannot be simulated. Write it as a prior or a likelihood whose family defines draw.");
            }
        }
        if (model.dataNames().isEmpty()) {
            throw new IllegalArgumentException(
                    "The model has no data to simulate. Declare a likelihood or a simulator.");
        }
        return new Rehearsal(model, sampler, Map.of(), Map.of());
    }

    Rehearsal withSimulator(String name, Simulator simulator) {
        Map<String, Simulator> all = new HashMap<>(simulators);
        all.put(Declarations.of(model).data(name).name(), simulator);
        return new Rehearsal(model, sampler, all, fixed);
    }

    Rehearsal withTruth(Expr parameter, Node value) {
        Prior prior = Declarations.of(model).parameter(parameter, "truth");
        if (!value.shape().equals(prior.node().shape())) {
            throw new IllegalArgumentException(
                    prior.name() + " is " + prior.node().shape() + ", but its true value is " + value.shape() + ".");
        }
        prior.law().requireData(prior.name(), value);
        Map<Node, double[]> all = new HashMap<>(fixed);
        all.put(prior.node(), value.values());
        return new Rehearsal(model, sampler, simulators, all);
    }

    /** Draws the parameters that are not fixed, simulates every data set from them, and samples. */
    Refit run(Rng rng) {
        Draws truth = drawTruth(rng);
        long seed = rng.nextLong();
        Model refitted = model;
        for (String name : model.dataNames()) {
            refitted = refitted.withData(name, simulate(name, truth, seed));
        }
        Posterior known = Fit.posterior(refitted, truth, seed);
        try {
            return compare(known, sampler.seed(rng.nextLong()).sample(refitted), Optional.empty());
        } catch (ConvergenceException e) {
            return compare(known, e.posterior(), Optional.of(String.valueOf(e.getMessage())));
        }
    }

    private Draws drawTruth(Rng rng) {
        List<Prior> priors = Declarations.of(model).priors();
        Iterator<Node> drawn = Ancestral.of(priors.stream()
                        .filter(prior -> !fixed.containsKey(prior.node()))
                        .toList())
                .iterator();
        List<Node> values = priors.stream()
                .map(prior -> fixed.containsKey(prior.node()) ? prior.node() : drawn.next())
                .toList();
        Routine routine = Evaluator.bind(values, fixed, rng);
        routine.run();
        double[] elements = IntStream.range(0, values.size())
                .mapToObj(routine::output)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return Draws.ofParameters(model, Draws.byElement(new double[][] {elements}, 1), 1);
    }

    private double[] simulate(String name, Draws truth, long seed) {
        Simulator own = simulators.get(name);
        if (own == null) {
            return Fit.posterior(model, truth, seed).replicate(name).get(0);
        }
        Expr observed = Declarations.of(model).data(name).observed();
        Simulated simulated = new Simulated(
                name, own, Functions.vec(new double[nodeOf(observed).size()]));
        return Forward.replicate(truth, seed, model, simulated).get().apply(0);
    }

    /** The log likelihood is among the quantities because a fit that ignores the data passes on the others. */
    private static Refit compare(Posterior known, Posterior fitted, Optional<String> fault) {
        List<Finding> findings = new ArrayList<>();
        Set<String> kept = new HashSet<>(fitted.names());
        List<String> names = known.names().stream().filter(kept::contains).toList();
        names.forEach(name -> findings.add(new Finding(name, known.get(name).mean(), fitted.get(name))));
        for (Likelihood data : Declarations.of(known.model()).ofKind(Likelihood.class)) {
            Node logDensity = data.logDensity();
            if (logDensity != null && names.size() == known.names().size()) {
                Real total = (Real) exprOf(logDensity.sum());
                findings.add(new Finding(
                        "the log likelihood of " + data.name(), known.get(total).mean(), fitted.get(total)));
            }
        }
        if (findings.isEmpty()) {
            throw new IllegalArgumentException(
                    "The sampler keeps none of the model's named quantities. Remove keep(...).");
        }
        return new Refit(fitted, findings, fault);
    }
}
