package samples;

import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WellSwitchingTest {
    @Test
    void theFitIsTheTextbooks() {
        // Gelman and Hill (2007, section 5.4) print 0.00, -0.90 and 0.46, by maximum likelihood.
        Posterior posterior = WellSwitching.fit(vec(WellSwitching.ARSENIC));
        Map.of("base", 0.0, "per100Metres", -0.90, "perDose", 0.46).forEach((name, printed) -> {
            Marginal marginal = posterior.get(name);
            assertThat(marginal.mean()).isCloseTo(printed, within(0.005 + 4.5 * marginal.mcse()));
        });
    }

    @Test
    void theAnalysisPrefersLogArsenicAndWritesItsReport() throws IOException {
        Path report = Path.of("target/figures/wells.html");
        Files.deleteIfExists(report);
        assertThat(Printed.by(WellSwitching::main)).containsPattern("parameters\\s+log arsenic");
        assertThat(report).content().contains("Switching wells", "leave-one-out");
    }
}
