package io.credence.plot;

import static io.credence.distribution.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.credence.Forks;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** In a JVM of its own whose fontconfig lists no font, as in a slim container. */
class NoFontsTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void everyDrawingSaysWhatToInstall(@TempDir Path folder) throws Exception {
        Path empty = Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>");
        // Java keeps a list of fonts under the user's home.
        ProcessBuilder java = Forks.of(List.of("-Djava.awt.headless=true", "-Duser.home=" + folder), NoFontsTest.class);
        java.environment().put("FONTCONFIG_FILE", empty.toString());
        Forks.assertEndsWell(java, folder);
    }

    public static void main(String[] args) {
        var m = Model.builder();
        m.prior("x", normal(0, 1));
        Posterior draws = MonteCarlo.draws(100).seed(1).sample(m.build());
        Figure figure = Plots.histogram(draws.get("x"));
        for (Runnable drawing : List.<Runnable>of(figure::svg, figure::png, Report.of(draws)::html)) {
            assertThatIllegalStateException().isThrownBy(drawing::run).withMessageContaining("fonts-dejavu-core");
        }
    }
}
