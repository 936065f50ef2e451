package io.credence.internal.mcmc.chain;

import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.language.distribution.Refinable;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.run.Meter;
import io.credence.internal.run.Oversight;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Runs a model whose priors may be approximations. Short pilot runs show whether they are fine enough, and the recipe
 * declares finer ones until they are. The run itself is then held to the same check.
 */
public final class Refinement {
    /** The mean squared error that an approximation may cause, as a share of the posterior variance. */
    private static final double TOLERANCE = 0.04;

    /** A pilot asks for more, so that the run seldom disagrees. */
    private static final double PILOT_TOLERANCE = TOLERANCE / 2;

    private static final int PILOT_CHAINS = 2;
    private static final int PILOT_WARMUP = 30;
    private static final int PILOT_DRAWS = 24;
    private static final int MOST_REFINEMENTS = 12;

    private final Model declared;
    private final Settings settings;
    private final Map<String, double[]> remedies = new HashMap<>();
    private final Meter meter;
    private Model model;
    private int refinements;

    private Refinement(Model declared, Settings settings, Meter meter) {
        this.meter = meter;
        this.declared = declared;
        this.settings = settings;
        this.model = declared;
    }

    /** @param run samples a model with some settings */
    public static Posterior sample(Model model, Settings settings, BiFunction<Model, Settings, Posterior> run) {
        if (approximationsIn(model).isEmpty()) {
            return run.apply(model, settings);
        }
        try (Meter meter = settings.oversight.meter()) {
            return new Refinement(model, settings, meter).sample(run);
        }
    }

    private Posterior sample(BiFunction<Model, Settings, Posterior> run) {
        List<Refinable.Coarseness> foreseen = List.of();
        // A checkpoint or a cluster's job belongs to one model.
        boolean mayRepeat = settings.oversight.checkpoint() == null && settings.oversight.cluster() == null;
        // Where the run will not store what a review needs, a pilot is all there is to go by.
        boolean unseen = !settings.kept.isEmpty();
        while (unseen
                || (canRefine()
                        && !approximationsIn(model).stream()
                                .allMatch(prior -> familyOf(prior).isNearlyExact()))) {
            Posterior pilot = pilot();
            if (!refine(review(pilot, PILOT_TOLERANCE))) {
                foreseen = unseen ? review(pilot, TOLERANCE) : List.of();
                break;
            }
        }
        while (true) {
            Posterior posterior = run.apply(
                    model,
                    settings.carried(declared, model)
                            .with(changed -> changed.oversight = reporting(changed.oversight, phase -> phase)));
            List<Refinable.Coarseness> faults = foreseen.isEmpty() ? review(posterior, TOLERANCE) : foreseen;
            if (faults.isEmpty() || !settings.checked) {
                return posterior;
            }
            if (!mayRepeat || !refine(faults)) {
                throw new ConvergenceException(
                        faults.get(0).fault() + " Give it a finer grid to start from, with k = …"
                                + (canRefine() ? "." : ", or declare the model in a Recipe, which a run can refine."),
                        posterior);
            }
        }
    }

    /** The user's own steps hold on to the parameters of the model as it was declared. */
    private boolean canRefine() {
        return Declarations.of(declared).origin().isPresent() && settings.ownMoves.isEmpty();
    }

    private Oversight reporting(Oversight oversight, UnaryOperator<String> phases) {
        return meter.isWatched() ? oversight.reportingTo(meter.part(phases)) : oversight;
    }

    private static List<Prior> approximationsIn(Model model) {
        return Declarations.of(model).priors().stream()
                .filter(prior -> prior.law().family() instanceof Refinable)
                .toList();
    }

    private static Refinable familyOf(Prior prior) {
        return (Refinable) prior.law().family();
    }

    /** It has its own seed, so that every run of a model, on any machine, arrives at the same one. */
    private Posterior pilot() {
        Settings brief = new Settings().with(changed -> {
            changed.chains = PILOT_CHAINS;
            changed.warmup = PILOT_WARMUP;
            changed.draws = PILOT_DRAWS;
            changed.checked = false;
            changed.thorough = false;
            changed.seed = 0L;
            changed.threads = settings.threads;
            changed.starts = settings.carried(declared, model).starts;
            changed.oversight = reporting(Oversight.NONE, phase -> "pilot run " + (refinements + 1));
        });
        return Run.sample(model, brief);
    }

    /** What was not stored cannot be reviewed, and rests on the pilots. */
    private List<Refinable.Coarseness> review(Posterior posterior, double tolerance) {
        Draws draws = Fit.of(posterior).draws();
        List<Refinable.Coarseness> faults = new ArrayList<>();
        for (Prior prior : approximationsIn(model)) {
            Refinable family = familyOf(prior);
            List<Node> evidence = family.evidence((Vec) prior.value()).stream()
                    .map(Nodes::nodeOf)
                    .toList();
            if (draws.determine(evidence)) {
                List<double[][]> drawn = draws.of(evidence, Rng.of(0)).stream()
                        .map(traces -> traces.stream().map(Trace::draws).toArray(double[][]::new))
                        .toList();
                family.review(drawn, tolerance).ifPresent(faults::add);
            }
        }
        return faults;
    }

    /** False if there is nothing to mend, or no way to. */
    private boolean refine(List<Refinable.Coarseness> faults) {
        if (faults.stream().allMatch(fault -> fault.remedy().isEmpty())
                || !canRefine()
                || ++refinements > MOST_REFINEMENTS) {
            return false;
        }
        faults.forEach(fault -> remedies.putAll(fault.remedy()));
        model = Declarations.of(declared).origin().orElseThrow().revised(remedies);
        return true;
    }
}
