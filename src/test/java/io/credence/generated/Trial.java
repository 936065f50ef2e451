package io.credence.generated;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.rewrite.Gradient;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.TemperedPosterior;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Estimate;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One generated model, put to every engine. Each is compared with quadrature where the model is small, else with
 * importance sampling, and where neither is precise, with the first engine that answers. A comparison allows 5.5
 * combined errors, which chance exceeds once in 26 million.
 */
final class Trial {
    private static final double ERRORS = 5.5;

    private static final double ROUNDING = 1e-9;

    /** Quadrature serves when its error is this small, and is then taken to be no smaller, having few batches. */
    private static final double QUADRATURE_ERROR = 0.002;

    /** The estimate of each probe's mean. */
    private record Reference(String source, IntFunction<Estimate> means, Optional<Estimate> logEvidence) {}

    private final long seed;
    private final Model model;
    private final Probes probes;
    private final Consumer<String> tally;
    private Reference reference;

    /** An even seed gives a small model. {@code tally} is told what came of each part. */
    Trial(long seed, Consumer<String> tally) {
        this.seed = seed;
        this.model = RandomModel.of(seed, seed % 2 == 0);
        this.probes = new Probes(model, seed);
        this.tally = tally;
    }

    /** The density as engines see it, stacked, folded and compiled, has the declared value and gradient. */
    void checkCompiledDensity() {
        List<Node> declaredParameters =
                Declarations.of(model).priors().stream().map(Prior::node).toList();
        Problem problem = Problem.of(model, List.of(), declaredParameters);
        Node folded = problem.joint().logDensity();
        Node declared = Integral.logDensity(model, statement -> true);
        Set<Node> blocked = Gradient.blockedVariables(List.of(folded, declared));
        List<Node> fast = new ArrayList<>(List.of(folded));
        List<Node> plain = new ArrayList<>(List.of(declared));
        Map<Node, Node> stacks = new IdentityHashMap<>();
        for (Parameter prior : problem.unknowns().parameters()) {
            List<Node> originals = prior.members().stream().map(Prior::node).toList();
            stacks.put(prior.node(), Concat.of(originals));
            // Off a simplex or the symmetric matrices, equal densities may have different slopes.
            if (!prior.isDiscrete()
                    && prior.support() instanceof Bounds
                    && !blocked.contains(prior.node())
                    && Collections.disjoint(blocked, originals)) {
                fast.addAll(Gradient.of(folded, List.of(prior.node())));
                plain.addAll(Gradient.of(declared, originals));
            }
        }
        Point point = Declarations.of(model).point(Rng.of(seed, 2));
        Routine draws = point.evaluate(Ancestral.of(Declarations.of(model).priors()));
        Routine stacked = point.evaluate(Graphs.imagesOf(problem.unknowns().variables(), stacks));
        Point other = problem.point(Rng.of(0));
        Routine compiled = Program.of(fast).bind(other);
        Routine evaluated = point.evaluate(plain);
        for (int i = 0; i < 10; i++) {
            draws.run();
            new JoinedArrays(point.parameters())
                    .writeFrom(JoinedArrays.outputs(
                            draws, 0, Declarations.of(model).priors().size()));
            stacked.run();
            new JoinedArrays(other.parameters()).writeFrom(JoinedArrays.outputs(stacked, 0, stacks.size()));
            requireSame(run(evaluated, plain.size()), run(compiled, fast.size()));
        }
    }

    private static double[] run(Routine routine, int outputs) {
        routine.prepare();
        routine.run();
        return IntStream.range(0, outputs)
                .mapToObj(routine::output)
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private void requireSame(double[] plain, double[] compiled) {
        if (!Double.isFinite(plain[0])) {
            assertTrue(!Double.isFinite(compiled[0]), () -> "An impossible point has a density, in " + this);
            return;
        }
        double size = 1 + Arrays.stream(plain).map(Math::abs).max().orElseThrow();
        for (int i = 0; i < plain.length; i++) {
            // An ode's steps differ a little when its sensitivities are solved with it.
            assertEquals(plain[i], compiled[i], 1e-6 * size, "Output " + i + " of " + this);
        }
    }

    void checkEngines() {
        integrate();
        check("gibbs", Mcmc.gibbs());
        check("metropolis", Mcmc.metropolis());
        check("auto", Mcmc.auto());
        if (seed % 3 == 0 && hasGradient()) {
            check("nuts", Mcmc.nuts());
        }
        if (seed % 5 == 0) {
            check("tempering", Mcmc.tempering());
        }
    }

    private boolean hasGradient() {
        try {
            Mcmc.nuts().plan(model);
            return true;
        } catch (IllegalArgumentException refusal) {
            assertTrue(refusal.getMessage().matches("(?s).*Mcmc\\.(auto|gibbs|metropolis).*"), refusal.getMessage());
            return false;
        }
    }

    private void integrate() {
        Integral sampled = Integral.bySampling(model, probes, Rng.of(seed, 1));
        double effective = sampled.effectivePoints();
        if (effective > 1500) {
            reference = new Reference(
                    "importance sampling",
                    probe -> atLeast(sampled.mean(probe), 3 / effective),
                    Optional.of(sampled.logEvidence()));
        }
        Integral summed = seed % 2 == 0 ? Integral.byQuadrature(model, probes, Rng.of(seed, 3)) : null;
        if (summed != null && summed.largestError() < QUADRATURE_ERROR && summed.effectivePoints() > 200) {
            Reference exact = new Reference(
                    "quadrature",
                    probe -> atLeast(summed.mean(probe), QUADRATURE_ERROR),
                    Optional.of(new Estimate(
                            summed.logEvidence().value(),
                            QUADRATURE_ERROR + 3 * summed.logEvidence().standardError())));
            compare(exact);
            reference = exact;
        }
        tally.accept("against " + (reference == null ? "each other" : reference.source));
    }

    private static Estimate atLeast(Estimate estimate, double error) {
        return new Estimate(estimate.value(), Math.max(error, estimate.standardError()));
    }

    private void check(String name, Sampler engine) {
        Posterior posterior;
        try {
            posterior = engine.seed(seed).threads(1).sample(model);
        } catch (ConvergenceException refusal) {
            tally.accept(name + " refused");
            return;
        }
        tally.accept(name + " answered");
        Reference found = new Reference(
                name + "\n" + posterior.plan().orElse(""),
                probe -> meanOf(probe, posterior.get(probes.name(probe))),
                posterior instanceof TemperedPosterior tempered
                        ? Optional.of(tempered.logEvidence())
                        : Optional.empty());
        compare(found);
        reference = reference == null ? found : reference;
    }

    /** A region that a chain seldom visits has a misleadingly small spread, so the error has a floor. */
    private Estimate meanOf(int probe, Marginal marginal) {
        Marginal found = Marginal.of(Arrays.stream(marginal.chains())
                .map(chain -> Arrays.stream(chain).map(x -> probes.at(probe, x)).toArray())
                .toArray(double[][]::new));
        double effective = marginal.sd() > 0 ? Math.min(marginal.ess(), marginal.essTail()) : 1000;
        // Populations of particles know of a cap on their worth that the bare draws do not show.
        double spread = Math.max(found.sd() > 0 ? found.mcse() : 0, found.sd() / Math.sqrt(effective));
        return new Estimate(found.mean(), Math.max(spread, 3 / effective));
    }

    private void compare(Reference found) {
        if (reference == null) {
            return;
        }
        for (int probe = 0; probe < probes.count(); probe++) {
            compare(probes.describe(probe), reference.means.apply(probe), found.means.apply(probe), found);
        }
        reference.logEvidence.ifPresent(expected ->
                found.logEvidence.ifPresent(actual -> compare("the log evidence", expected, actual, found)));
    }

    private void compare(String what, Estimate expected, Estimate actual, Reference found) {
        assertTrue(
                Math.abs(actual.value() - expected.value())
                        <= ERRORS * Math.hypot(actual.standardError(), expected.standardError()) + ROUNDING,
                () -> what + " is " + expected + " by " + reference.source + ", but " + actual + " by " + found.source
                        + "\nin " + this);
    }

    @Override
    public String toString() {
        return "the model of seed " + seed + ":\n" + model.toString().replaceAll(RandomModel.PADDING + ".*\n", "");
    }
}
