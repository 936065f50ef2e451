package io.credence.internal.mcmc.plan;

import io.credence.internal.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The list of rules, and the choice among what they offer. */
final class Rules {
    /** Those that take little study come first, so that the others know what they have to beat. */
    static final List<Rule> ALL = List.of(
            new NutsRule(),
            new SliceRule(),
            new RandomWalkRule(),
            new GroupsRule(),
            new GaussianRule(),
            new ConjugateRule(),
            new SummingRule(),
            new EliminationRule(),
            new WhiteningRule(),
            new GibbsRule(false));

    /** One rule's offer. */
    record Offer(Rule rule, Candidate candidate) {}

    private Rules() {}

    /** The best of all rules for each component of a problem; empty if that is more work than {@code toBeat}. */
    static Optional<Candidate> best(Problem problem, double toBeat) {
        List<Candidate> parts = new ArrayList<>();
        for (Problem component : problem.components()) {
            Optional<Offer> best = best(ALL, component, toBeat);
            if (best.isEmpty()) {
                return Optional.empty();
            }
            parts.add(best.get().candidate);
        }
        return Optional.of(Candidate.together(parts));
    }

    /** The cheapest offer for a connected problem. */
    static Optional<Offer> best(List<Rule> rules, Problem problem, double toBeat) {
        Offer best = null;
        for (Rule rule : rules) {
            double bar = best == null ? toBeat : best.candidate.work();
            Candidate candidate = rule.offer(problem, bar).orElse(null);
            if (candidate != null && candidate.work() < bar) {
                best = new Offer(rule, candidate);
            }
        }
        return Optional.ofNullable(best);
    }
}
