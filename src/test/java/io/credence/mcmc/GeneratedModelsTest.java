package io.credence.mcmc;

import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.internal.compile.Ancestral;
import io.credence.internal.compile.Arrayed;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Sum;
import io.credence.internal.model.Declaration.Likelihood;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.statistics.Statistics;

/**
 * Every engine against an integral that uses none of them, nor the compiler: prior draws weighted by the plainly
 * evaluated likelihood. A comparison allows 5.5 combined errors, which chance exceeds once in 26 million.
 */
class GeneratedModelsTest {
    private static final int PRIOR_DRAWS = 40_000;
    private static final double ERRORS = 5.5;

    @Property(tries = 15, shrinking = ShrinkingMode.OFF, edgeCases = net.jqwik.api.EdgeCasesMode.NONE)
    void enginesAgreeWithTheIntegralOrRefuse(@ForAll @LongRange(max = 1L << 40) long seed) {
        Model model = RandomModel.of(seed);
        Integral integral = new Integral(model, seed);
        Assume.that(integral.effectiveDraws() > 2000);
        for (Mcmc engine : List.of(Mcmc.gibbs(), Mcmc.metropolis(), Mcmc.auto())) {
            Statistics.collect(agreesOrRefuses(engine.seed(seed), model, integral));
        }
        Statistics.coverage(share -> share.check(true).percentage(percent -> percent >= 90));
    }

    /** False if the engine refused. */
    static boolean agreesOrRefuses(Mcmc engine, Model model, Integral integral) {
        Posterior posterior;
        try {
            posterior = engine.sample(model);
        } catch (ConvergenceException e) {
            return false;
        }
        for (int element = 0; element < posterior.names().size(); element++) {
            String name = posterior.names().get(element);
            Marginal marginal = posterior.get(name);
            for (double p : new double[] {0.1, 0.5, 0.9}) {
                double cut = integral.priorQuantile(element, p);
                Estimate exact = integral.probabilityUpTo(element, cut);
                double[][] below = Arrays.stream(marginal.chains())
                        .map(chain ->
                                Arrays.stream(chain).map(x -> x <= cut ? 1 : 0).toArray())
                        .toArray(double[][]::new);
                Marginal found = Marginal.of(below);
                double error = Math.max(
                        found.mcse(),
                        Estimate.ofEvent(exact.value(), marginal.essTail()).standardError());
                assertTrue(
                        Math.abs(found.mean() - exact.value()) <= ERRORS * Math.hypot(error, exact.standardError()),
                        () -> "P(" + name + " <= " + cut + ") is " + exact + ", not " + found.mean() + ", in\n" + model
                                + "\nby\n" + engine.plan(model));
            }
        }
        return true;
    }

    static final class Integral {
        private final double[][] draws;
        private final double[] weights = new double[PRIOR_DRAWS];

        Integral(Model model, long seed) {
            List<Node> outputs =
                    new ArrayList<>(Ancestral.of(Declarations.of(model).priors()));
            Map<Node, Node> drawn = new IdentityHashMap<>();
            Declarations.of(model).priors().forEach(prior -> drawn.put(prior.node(), outputs.get(drawn.size())));
            outputs.add(Graphs.substitute(
                    Sum.all(Declarations.of(model).ofKind(Likelihood.class).stream()
                            .map(data -> data.logDensity().sum())
                            .toList()),
                    drawn));
            Routine routine = Evaluator.bind(outputs, Map.of(), Rng.of(seed, 1));
            Arrayed all = Arrayed.outputs(routine, 0, outputs.size());
            draws = new double[PRIOR_DRAWS][all.size()];
            for (int i = 0; i < PRIOR_DRAWS; i++) {
                routine.run();
                all.readInto(draws[i]);
                weights[i] = Math.exp(draws[i][all.size() - 1]);
            }
            double total = Arrays.stream(weights).sum();
            Arrays.setAll(weights, i -> weights[i] / total);
        }

        double effectiveDraws() {
            return 1 / Arrays.stream(weights).map(weight -> weight * weight).sum();
        }

        double priorQuantile(int element, double p) {
            return Arrays.stream(draws, 0, 200)
                    .mapToDouble(draw -> draw[element])
                    .sorted()
                    .toArray()[(int) (200 * p)];
        }

        Estimate probabilityUpTo(int element, double cut) {
            double share = Math.min(
                    1,
                    IntStream.range(0, PRIOR_DRAWS)
                            .mapToDouble(i -> draws[i][element] <= cut ? weights[i] : 0)
                            .sum());
            double variance = IntStream.range(0, PRIOR_DRAWS)
                    .mapToDouble(i -> Math.pow(weights[i] * ((draws[i][element] <= cut ? 1 : 0) - share), 2))
                    .sum();
            return new Estimate(share, Math.sqrt(variance));
        }
    }
}
