package io.credence.abc;

import static io.credence.Interruptions.cancelAt;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.poisson;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs that release 0.1.0 saved when they were cancelled, one for each kind of stage. Never write them again. */
class UpgradeTest {
    private static final Grid EXACT = Grid.of(rate -> 13 * Math.log(rate) - 3.5 * rate, 0, 20);

    /** {@code done} is the simulations after which it was cancelled. */
    record Saved(String name, Abc engine, boolean summarised, long done) {
        Model model() {
            var m = Model.builder();
            m.likelihood("y", poisson(m.prior("rate", gamma(2, 0.5))), new int[] {3, 5, 4});
            return (summarised ? m.summary("y", Summaries.sum()) : m).build();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @TempDir
    private Path scratch;

    static Stream<Saved> runs() {
        return Stream.of(
                new Saved("rejection", Abc.rejection().draws(150), false, 50_000),
                new Saved("rejection-summary", Abc.rejection().draws(150), true, 2_000),
                new Saved("rejection-budget", Abc.rejection().draws(150).simulations(200_000), false, 50_000),
                new Saved("smc", Abc.smc().draws(150), false, 4_000),
                new Saved("smc-summary", Abc.smc().draws(150), true, 2_000),
                new Saved("smc-threshold", Abc.smc().draws(150).threshold(0), false, 8_000),
                new Saved("mcmc", Abc.mcmc().draws(100), false, 17_000),
                new Saved("mcmc-threshold", Abc.mcmc().draws(100).threshold(0), true, 8_500),
                new Saved("synthetic", Abc.syntheticLikelihood(30).draws(100), true, 45_000));
    }

    @ParameterizedTest
    @MethodSource("runs")
    void aRunGoesOnFromWhereItWasAndCanBeSavedAgain(Saved run) throws IOException {
        List<Progress> reports = new ArrayList<>();
        AbcPosterior whole =
                run.engine.checkpoint(copyOf(run.name)).progress(reports::add).sample(run.model());
        EXACT.check(whole.get("rate"));
        assertThat(whole.seed()).as("the file's").isEqualTo(1);
        assertThat(reports.get(0).done()).as("the work that was kept").isGreaterThan(run.done / 2);

        Abc again = run.engine.checkpoint(copyOf(run.name));
        long halfway = (reports.get(0).done() + whole.simulations()) / 2;
        cancelAt(halfway, listener -> again.progress(listener).sample(run.model()));
        assertThat(again.sample(run.model()).particles()).isDeepEqualTo(whole.particles());
    }

    @Test
    void aTableIsFilled() throws IOException {
        Model model = new Saved("table", Abc.rejection(), false, 0).model();
        ReferenceTable table =
                Abc.rejection().simulations(1_000).checkpoint(copyOf("table")).table(model);
        assertThat(table.nearest(1_000).failures()).isZero();
        EXACT.check(table.nearest(100).get("rate"));
    }

    private Path copyOf(String name) throws IOException {
        Path original = Path.of("src/test/resources/abc/0.1.0", name + ".checkpoint");
        return Files.write(scratch.resolve(name), Files.readAllBytes(original));
    }
}
