package io.credence.generated.soak;

import io.credence.generated.soak.Outcome.Verdict;
import io.credence.posterior.ConvergenceException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;

/** The runs that are made on one seed's model, and what came of each. */
public final class Attempts {
    /** No generated model has more than a few hundred parameters. */
    private static final double MOST_SECONDS = 30;

    private final long seed;
    private final String model;
    private final List<Outcome> outcomes = new ArrayList<>();

    public Attempts(long seed, String model) {
        this.seed = seed;
        this.model = model;
    }

    public List<Outcome> outcomes() {
        return outcomes;
    }

    public void note(String method, Verdict verdict, double seconds, String message) {
        outcomes.add(new Outcome(seed, method, verdict, seconds, message));
    }

    /** The last run could not be judged after all. */
    public void doubtLast() {
        Outcome last = outcomes.remove(outcomes.size() - 1);
        note(last.method(), Verdict.UNSURE, last.seconds(), "");
    }

    /** The last run turned out to use this method. */
    public void renameLast(String method) {
        Outcome last = outcomes.remove(outcomes.size() - 1);
        note(method, last.verdict(), last.seconds(), last.message());
    }

    /** Notes what comes of a run, and gives its answer if that is right. */
    public <T> Optional<T> make(String method, Supplier<T> run, Function<T, Optional<String>> faultOf) {
        double seconds = 0;
        try {
            T answer;
            CpuLimit limit = new CpuLimit(MOST_SECONDS);
            try (limit) {
                answer = run.get();
            } finally {
                seconds = limit.seconds();
            }
            Optional<String> fault = faultOf.apply(answer);
            note(method, fault.isEmpty() ? Verdict.RIGHT : Verdict.WRONG, seconds, fault.orElse(""));
            return fault.isEmpty() ? Optional.of(answer) : Optional.empty();
        } catch (CancellationException late) {
            note(method, Verdict.TOO_SLOW, seconds, "");
        } catch (ConvergenceException | IllegalStateException | IllegalArgumentException refusal) {
            note(method, Verdict.REFUSED, seconds, refusal.getMessage());
        } catch (RuntimeException | AssertionError failure) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            note(method, Verdict.BROKEN, seconds, trace.toString());
        }
        return Optional.empty();
    }

    /** The model, and all that was wrong or refused; empty if nothing was. */
    public Optional<String> complaint() {
        List<String> complaints = outcomes.stream()
                .filter(outcome ->
                        outcome.verdict().isFault() || outcome.verdict().isRefusal())
                .map(Outcome::toString)
                .toList();
        return complaints.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "The model of seed " + seed + ":\n" + model + "\n" + String.join("\n", complaints) + "\n");
    }
}
