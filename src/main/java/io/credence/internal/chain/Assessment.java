package io.credence.internal.chain;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.expr.Real;
import io.credence.internal.density.Block;
import io.credence.internal.diagnostics.Diagnostics;
import io.credence.internal.diagnostics.Flaw;
import io.credence.internal.diagnostics.Trace;
import io.credence.internal.diagnostics.Verdict;
import io.credence.internal.draws.Draws;
import io.credence.internal.gibbs.Move;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.internal.parallel.Workers;
import io.credence.internal.posterior.Fit;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How far the draws so far are from being trusted, and what to tell the user if they never get there. */
final class Assessment {
    /** A chain with a flat prior that gets this far out is held back by floating point alone. */
    private static final double RUNAWAY = 1e100;

    private static final double DISAGREEMENT = 1.1;

    private static final int MOST_EXAMINED = 3;

    private final Stored stored;
    private final Posterior posterior;
    private final Settings settings;
    private final Verdict verdict;
    private final double effectiveDraws;
    private final Optional<String> runaway;
    private final boolean apart;
    private double imprecision;
    private String imprecise = "";

    Assessment(
            List<Trace> traces, Stored stored, Posterior posterior, Settings settings, double wanted, Workers workers) {
        this.stored = stored;
        this.posterior = posterior;
        this.settings = settings;
        this.verdict = Verdict.of(traces, stored::mayBeConstant, wanted, workers);
        double least = traces.stream()
                .map(Trace::diagnostics)
                .mapToDouble(one -> Math.min(one.ess(), one.essTail()))
                .min()
                .orElseThrow();
        this.effectiveDraws = least >= 1 ? least : 1;
        this.runaway = findRunaway();
        this.apart = verdict.flaws().stream()
                .limit(MOST_EXAMINED)
                .anyMatch(flaw -> areApart(traces.get(flaw.quantity()), stored.mayBeConstant(flaw.quantity())));
        settings.precisions().forEach(this::measure);
    }

    private static boolean areApart(Trace trace, boolean mayBeConstant) {
        return trace.diagnostics().rHat() > DISAGREEMENT
                && Arrays.stream(trace.chains())
                        .map(chain -> Trace.of(new double[][] {chain}))
                        .allMatch(chain -> chain.diagnostics().ess() > 100 && (mayBeConstant || chain.sd() > 0));
    }

    /** True if each chain has settled, but somewhere else than the others: the mark of separate modes. */
    boolean chainsAreApart() {
        return apart;
    }

    private void measure(Real quantity, double wanted) {
        Marginal draws = posterior.get(quantity);
        double error = draws.hasReliableMean()
                ? posterior.estimate(quantity).standardError()
                : draws.unchecked().mcse();
        double shortfall = Math.pow(error / wanted, 2);
        if (shortfall > imprecision) {
            imprecision = shortfall;
            imprecise = String.format(
                    Locale.ROOT,
                    "the mean of %s has a Monte Carlo error of %.3g, above the %.3g asked for",
                    quantity,
                    error,
                    wanted);
        }
    }

    private Optional<String> findRunaway() {
        for (Draws.Quantity quantity : Fit.of(posterior).draws().quantities()) {
            for (int i = 0; i < quantity.traces().size(); i++) {
                Diagnostics spread = quantity.traces().get(i).diagnostics();
                boolean farOut = Math.max(-spread.q05(), spread.q95()) > RUNAWAY
                        || (spread.q05() >= 0 && spread.q05() < 1 / RUNAWAY);
                if (farOut && improperPriors().anyMatch(prior -> prior.node() == nodeOf(quantity.value()))) {
                    return Optional.of(quantity.elementName(i) + " ran off to "
                            + (spread.q95() > RUNAWAY ? spread.q95() : spread.q05()));
                }
            }
        }
        return Optional.empty();
    }

    private Stream<Prior> improperPriors() {
        return Declarations.of(posterior.model()).priors().stream().filter(Prior::isFlat);
    }

    /** The least bulk or tail ESS of any stored quantity. */
    double effectiveDraws() {
        return effectiveDraws;
    }

    /** How many times as long the run would have to be; at most 1 if it can be trusted. */
    double shortfall() {
        return runaway.isPresent()
                ? Double.POSITIVE_INFINITY
                : Math.max(imprecision, verdict.trusted() ? 0 : verdict.worst().shortfall());
    }

    /** False where more sweeps cannot help. A chain that has not moved yet may still do so. */
    boolean isCurable() {
        return runaway.isEmpty() && (verdict.trusted() || verdict.worst().kind() != Flaw.Kind.NOT_FINITE);
    }

    String explain(List<Move> moves, long sweeps) {
        Flaw flaw = verdict.trusted() ? null : verdict.worst();
        Optional<String> fault =
                moves.stream().map(Move::fault).flatMap(Optional::stream).findFirst();
        String finding =
                runaway.or(() -> fault).orElse(flaw == null ? imprecise : flaw.describe(stored.name(flaw.quantity())));
        StringJoiner message = new StringJoiner(" ");
        message.add(String.format(
                Locale.ROOT, "The run cannot be trusted: after %,d sweeps of each chain, %s.", sweeps, finding));
        moves.forEach(move -> move.trouble().ifPresent(message::add));
        List<String> obstacles =
                moves.stream().map(Move::obstacle).flatMap(Optional::stream).toList();
        obstacles.forEach(message::add);
        Block flat = new Block(improperPriors().toList());
        if (obstacles.isEmpty()
                && flat.size() > 0
                && (!apart
                        || (flaw != null && flaw.kind() == Flaw.Kind.STUCK && !stored.mayBeConstant(flaw.quantity())))
                && (runaway.isPresent() || (flaw != null && effectiveDraws < 50))) {
            message.add("With a flat prior on " + flat
                    + " the posterior may be improper: a function that does not fall off in"
                    + " every direction is not a density. Use proper priors.");
        }
        return runaway.isPresent() || fault.isPresent() || !obstacles.isEmpty()
                ? message.toString()
                : message.add(remedy(flaw)).toString();
    }

    private String remedy(@Nullable Flaw flaw) {
        if (flaw != null && flaw.kind() == Flaw.Kind.NOT_FINITE) {
            return "Check its formula for a division by zero or an overflow.";
        }
        if (flaw != null && flaw.kind() == Flaw.Kind.STUCK && !apart) {
            return "Every move from its start was refused. Try a smaller proposal, or another start with init.";
        }
        if (settings.draws() != null && !apart) {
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
