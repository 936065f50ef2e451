package io.credence.internal.mcmc.chain;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Real;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.LogScale;
import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Block;
import io.credence.internal.problem.density.Parameter;
import io.credence.internal.result.diagnostics.Diagnostics;
import io.credence.internal.result.diagnostics.Flaw;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.diagnostics.Verdict;
import io.credence.internal.result.draws.Draws;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How far the draws so far are from being trusted, and what to tell the user if they never get there. */
final class Assessment {
    /** A chain with a flat prior that gets this far out is held back by floating point alone. */
    private static final double RUNAWAY = 1e100;

    /** This share of draws may lie within rounding of a bound. */
    private static final double ROUNDED = 0.002;

    private static final double DISAGREEMENT = 1.1;
    private static final int MOST_EXAMINED = 3;

    /** One reason for distrust, as a clause, and how many times as long the run would have to be to lift it. */
    private record Finding(String clause, double shortfall) {}

    private final Stored stored;
    private final Settings settings;
    private final Verdict verdict;
    private final double effectiveDraws;
    private final boolean apart;
    private final Block flat;
    private Finding worst = new Finding("", 0);
    private boolean curable;
    private double delay = 1;

    Assessment(List<Trace> traces, Stored stored, Problem problem, Settings settings, double wanted, Workers workers) {
        this.stored = stored;
        this.settings = settings;
        this.verdict = Verdict.of(traces, stored::mayBeConstant, wanted, workers);
        this.flat = problem.unknowns().where(Parameter::isFlat);
        double least = traces.stream()
                .map(Trace::diagnostics)
                .mapToDouble(one -> Math.min(one.ess(), one.essTail()))
                .min()
                .orElseThrow();
        this.effectiveDraws = least >= 1 ? least : 1;
        this.apart = verdict.flaws().stream()
                .limit(MOST_EXAMINED)
                .anyMatch(flaw -> areApart(traces.get(flaw.quantity()), stored.mayBeConstant(flaw.quantity())));
        // A chain that has not moved yet may still do so.
        this.curable = verdict.trusted() || verdict.worst().kind() != Flaw.Kind.NOT_FINITE;
        if (!verdict.trusted()) {
            note(
                    verdict.worst().describe(stored.name(verdict.worst().quantity())),
                    verdict.worst().shortfall());
        }
        stored.parameters(traces).forEach(this::examineEdges);
        if (!settings.precisions.isEmpty()) {
            Draws draws = stored.draws(traces);
            settings.precisions.forEach((quantity, mcse) ->
                    measure(quantity, draws.of(nodeOf(quantity)).get(0), mcse));
        }
    }

    private void note(String clause, double shortfall) {
        worst = shortfall > worst.shortfall || !curable ? new Finding(clause, shortfall) : worst;
    }

    private static boolean areApart(Trace trace, boolean mayBeConstant) {
        return trace.diagnostics().rHat() > DISAGREEMENT
                && Arrays.stream(trace.chains())
                        .map(chain -> Trace.of(new double[][] {chain}))
                        .allMatch(chain -> chain.diagnostics().ess() > 100 && (mayBeConstant || chain.sd() > 0));
    }

    private void measure(Real quantity, Trace trace, double wanted) {
        note(
                String.format(
                        Locale.ROOT,
                        "the mean of %s has a Monte Carlo error of %.3g, above the %.3g asked for",
                        quantity,
                        trace.mcse(),
                        wanted),
                Math.pow(trace.mcse() / wanted, 2));
    }

    /** Finds draws that only floating point holds back. */
    private void examineEdges(Parameter parameter, List<Trace> traces) {
        Range range = parameter.node().range();
        for (int i = 0; i < traces.size() && curable && !parameter.isDiscrete(); i++) {
            Diagnostics spread = traces.get(i).diagnostics();
            boolean ranUp = spread.q95() > RUNAWAY;
            if (parameter.isFlat()
                    && (ranUp || spread.q05() < -RUNAWAY || (spread.q05() >= 0 && spread.q05() < 1 / RUNAWAY))) {
                curable = false;
                note(
                        parameter.elementName(i) + " ran off to " + (ranUp ? spread.q95() : spread.q05()),
                        Double.POSITIVE_INFINITY);
            } else if (parameter.support() instanceof Bounds
                    && (LogScale.isNearBound(spread.q05(), range) || LogScale.isNearBound(spread.q95(), range))
                    && Arrays.stream(traces.get(i).draws())
                                    .filter(x -> isOnBound(x, range))
                                    .count()
                            > ROUNDED * traces.get(i).size()) {
                curable = false;
                note(
                        parameter.elementName(i) + " has mass so near a bound that it rounds to it."
                                + " Declare its log or logit as the parameter, or keep its prior off the bound",
                        Double.POSITIVE_INFINITY);
            }
        }
    }

    private static boolean isOnBound(double x, Range range) {
        double slack = Math.max(1e-290, 4 * Math.ulp(x));
        return x - range.lower() < slack || range.upper() - x < slack;
    }

    /** Takes note of how long chains take to come back from where the draws have not been. */
    void add(ReturnTimes.Delay slowest) {
        delay = Math.max(delay, slowest.shortfall());
        note(
                stored.name(slowest.element()) + " may have mass where the chains have not been, since one that is put"
                        + " there is slow to leave",
                slowest.shortfall());
    }

    /** How many times as slow as their effective draws suggest the chains are, counting that. At least 1. */
    double delay() {
        return delay;
    }

    /** True if each chain has settled, but somewhere else than the others: the mark of separate modes. */
    boolean chainsAreApart() {
        return apart;
    }

    /** The least bulk or tail ESS of any stored quantity. */
    double effectiveDraws() {
        return effectiveDraws;
    }

    /** How many times as long the run would have to be; at most 1 if it can be trusted. */
    double shortfall() {
        return worst.shortfall;
    }

    /** False where more sweeps cannot help, and nor can another plan. */
    boolean isCurable() {
        return curable;
    }

    /** The variables behind the quantity whose diagnostics are worst. */
    List<Node> suspects() {
        return verdict.trusted()
                ? List.of()
                : stored.variablesBehind(verdict.worst().quantity());
    }

    /**
     * @param fault a move's reason for distrust, as a clause
     * @param troubles what else went wrong in the moves, as sentences
     * @param obstacle what no plan can overcome, as a sentence
     */
    String explain(long sweeps, Optional<String> fault, List<String> troubles, Optional<String> obstacle) {
        String finding = curable && fault.isPresent() ? fault.get() : worst.shortfall > 1 ? worst.clause : "";
        StringJoiner message = new StringJoiner(" ");
        message.add(
                finding.isEmpty()
                        ? "The run cannot be trusted."
                        : String.format(
                                Locale.ROOT,
                                "The run cannot be trusted: after %,d sweeps of each chain, %s.",
                                sweeps,
                                finding));
        troubles.forEach(message::add);
        if (obstacle.isPresent()) {
            return message.add(obstacle.get()).toString();
        }
        Flaw flaw = verdict.trusted() ? null : verdict.worst();
        boolean stuck = flaw != null && flaw.kind() == Flaw.Kind.STUCK;
        if (!flat.isEmpty()
                && (!apart || (flaw != null && stuck && !stored.mayBeConstant(flaw.quantity())))
                && (!curable || effectiveDraws < 50)) {
            message.add("With a flat prior on " + flat + " the posterior may be improper: a function that does not"
                    + " fall off in every direction is not a density. Use proper priors.");
        }
        if (flaw != null && flaw.kind() == Flaw.Kind.NOT_FINITE) {
            message.add("Check its formula for a division by zero or an overflow.");
        } else if (curable && fault.isEmpty()) {
            message.add(remedy(flaw));
        }
        return message.toString();
    }

    private String remedy(@Nullable Flaw flaw) {
        if (flaw != null && flaw.kind() == Flaw.Kind.STUCK && !apart) {
            return "Every move from its start was refused. Try a smaller proposal, or another start with init.";
        }
        if (settings.draws != null && !apart) {
            return "Ask for more draws, leave the length to effectiveDraws(n), or add"
                    + " unchecked() if you want these as they are.";
        }
        return apart || (flaw != null && flaw.kind() == Flaw.Kind.R_HAT && flaw.value() > DISAGREEMENT)
                ? "The chains disagree: the posterior may have several modes, or parameters that the data"
                        + " cannot tell apart. For label switching, give exchangeable components an ordered(...) prior."
                        + " Otherwise use more informative priors, or tempering, Mcmc.tempering()."
                : "The chains mix slowly. Allow a longer run with maxDraws(n), or try another engine.";
    }
}
