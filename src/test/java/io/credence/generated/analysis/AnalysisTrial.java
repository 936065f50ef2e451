package io.credence.generated.analysis;

import io.credence.approximate.Approximate;
import io.credence.data.Table;
import io.credence.generated.soak.Attempts;
import io.credence.generated.soak.Outcome.Verdict;
import io.credence.internal.mcmc.approximation.Forced;
import io.credence.io.PosteriorFile;
import io.credence.mcmc.Mcmc;
import io.credence.posterior.ConvergenceException;
import io.credence.posterior.Posterior;
import io.credence.posterior.Sampler;
import io.credence.random.Rng;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** One seed's analysis from end to end: a fit, new rows, an update of an earlier fit, and an approximate fit. */
final class AnalysisTrial {
    static final String FIT = "fit";
    static final String ON = "on";
    static final String UPDATE = "startingFrom";

    private final long seed;
    private final Analysis analysis;
    private final Attempts attempts;
    private final Reference reference;
    private final Judge judge;

    private AnalysisTrial(long seed) {
        this.seed = seed;
        this.analysis = new Analysis(seed);
        this.attempts = new Attempts(seed, analysis.toString());
        this.reference = new Reference(analysis, Rng.of(seed, 1));
        this.judge = new Judge(reference);
        attempts.note("reference", reference.isSettled() ? Verdict.RIGHT : Verdict.UNSURE, 0, "");
    }

    static Attempts of(long seed) {
        AnalysisTrial trial = new AnalysisTrial(seed);
        // Where a fit fails, all that follows would fail with it.
        trial.fit().ifPresent(fit -> {
            trial.predict(fit);
            trial.update();
            if (trial.analysis.isLarge()) {
                trial.approximate();
            }
            trial.forceApproximation();
        });
        return trial.attempts;
    }

    private long seed(int run) {
        return seed + ((long) run << 40);
    }

    private Mcmc engine(int run) {
        return Mcmc.auto().seed(seed(run)).threads(1);
    }

    private Posterior sample(Sampler engine, Table table) {
        return engine.sample(analysis.recipe.model(table));
    }

    private Optional<Posterior> fit() {
        return judgeParameters(FIT, run -> sample(engine(run), analysis.table()));
    }

    private void predict(Posterior fit) {
        attempt(
                ON,
                () -> reference.predictionsOf(seed % 2 == 0 ? fit : savedAndLoaded(fit)),
                found -> judge.faultOfDraws(
                        found, run -> reference.predictionsOf(sample(engine(run), analysis.table()))));
    }

    private Posterior savedAndLoaded(Posterior fit) {
        try {
            Path file = Files.createTempFile("analysis", ".credence");
            try {
                PosteriorFile.save(fit, file);
                return PosteriorFile.load(file, analysis.recipe);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The earlier fit has no reference, and need only not throw. */
    private void update() {
        attempts.make("earlier fit", () -> sample(engine(0), analysis.earlierTable()), any -> Optional.empty())
                .ifPresent(earlier ->
                        judgeParameters(UPDATE, run -> sample(engine(run).startingFrom(earlier), analysis.table())));
    }

    private void approximate() {
        judgeParameters(
                        "Approximate",
                        run -> sample(Approximate.auto().seed(seed(run)).threads(1), analysis.table()))
                .filter(AnalysisTrial::isExact)
                .ifPresent(fit -> attempts.renameLast("Approximate, by exact draws"));
    }

    /** Declining is no fault: a user would have had exact draws, or been sent to {@code Mcmc}. */
    private void forceApproximation() {
        Supplier<Optional<Posterior>> run = () -> {
            try {
                return Optional.of(Forced.approximate(analysis.recipe.model(analysis.table()), seed));
            } catch (ConvergenceException declined) {
                return Optional.empty();
            }
        };
        attempt(
                        "approximation forced",
                        run,
                        found -> found.flatMap(fit -> judge.faultOfApproximation(reference.parametersOf(fit))))
                .filter(Optional::isEmpty)
                .ifPresent(none -> attempts.renameLast("approximation declined"));
    }

    private static boolean isExact(Posterior fit) {
        String plan = fit.plan().orElseThrow();
        return !plan.startsWith("Approximate") || plan.contains("these are exact");
    }

    private Optional<Posterior> judgeParameters(String method, IntFunction<Posterior> runs) {
        return attempt(method, () -> runs.apply(0), fit -> {
            Map<String, Draws> found = reference.parametersOf(fit);
            Optional<String> fault = isExact(fit)
                    ? judge.faultOfDraws(found, run -> reference.parametersOf(runs.apply(run)))
                    : judge.faultOfApproximation(found);
            return fault.map(text -> text + "\n" + fit.plan().orElseThrow());
        });
    }

    /** Without a settled reference a run is still made, to see that it is not refused. */
    private <T> Optional<T> attempt(String method, Supplier<T> run, Function<T, Optional<String>> faultOf) {
        if (reference.isSettled()) {
            return attempts.make(method, run, faultOf);
        }
        Optional<T> answer = attempts.make(method, run, any -> Optional.empty());
        answer.ifPresent(any -> attempts.doubtLast());
        return answer;
    }
}
