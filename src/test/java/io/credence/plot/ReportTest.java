package io.credence.plot;

import static io.credence.distribution.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.credence.expr.Levels;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.mcmc.Mcmc;
import io.credence.mcmc.Proposal;
import io.credence.model.Model;
import io.credence.montecarlo.MonteCarlo;
import io.credence.posterior.Posterior;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static Posterior hostile() {
        var m = Model.builder();
        Real mu = m.prior("</script><script>document.title='ran'</script>", normal(0, 1));
        Vec theta = m.prior("<b>theta", normal(mu, 1), Levels.of("</td><img src=x onerror=alert(1)>", "a&amp;b"));
        return Mcmc.auto()
                .seed(1)
                .sample(m.likelihood("</pre><i>y", normal(theta, 1), new double[] {1, 2})
                        .build());
    }

    @Test
    void itHoldsTheModelThePlanTheSummaryAndTheVerdict() {
        assertThat(Report.of(hostile()).html())
                .contains(
                        "~ normal(0, 1)",
                        "joint Gaussian draw",
                        "<th>tail ess",
                        "The chains agree",
                        "seed 1",
                        "<img alt=\"Trace of ");
    }

    @Test
    void chainsThatDisagreeAreSaidTo() {
        var m = Model.builder();
        Real x = m.prior("x", normal(0, 1));
        Posterior crawling = Mcmc.metropolis()
                .proposal(Proposal.normal(1e-4), x)
                .seed(1)
                .draws(200)
                .unchecked()
                .sample(m.build());
        assertThat(Report.of(crawling).html()).contains("Do not rely on these draws", "The chains disagree");
    }

    @Test
    void tenThousandParametersTakeUnderFiveMegabytes() {
        var m = Model.builder();
        for (int i = 0; i < 10; i++) {
            m.prior("scalar" + i, normal(1e9, 1));
            m.prior("a parameter with a long and descriptive name " + i, normal(1e9, 1e-3), 999);
        }
        String page =
                Report.of(MonteCarlo.draws(1000).seed(1).sample(m.build())).html();
        assertThat(page.getBytes(StandardCharsets.UTF_8).length).isLessThan(5_000_000);
        assertThat(page.contains("name 9[998]")).isTrue();
    }

    @Test
    void aBrowserShowsNamesAsTextAndDrawsEveryPicture(@TempDir Path folder) throws Exception {
        Optional<Path> chromium = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(entry -> Path.of(entry, "chromium"))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(chromium.isPresent(), "chromium is not on the PATH");
        Report.of(hostile()).titled("</title><u>").with("<s>", "</pre><em>").save(folder.resolve("report.html"));
        // The report may run no script, so a page around it looks inside, at a phone's width.
        Files.writeString(folder.resolve("probe.html"), """
                <iframe src="report.html" width="360" height="600" onload="
                  const page = this.contentDocument;
                  const pictures = [...page.images];
                  document.body.textContent = [
                    'foreign ' + page.querySelectorAll('script, u, s, em, i, td b, td img').length,
                    'drawn ' + (pictures.length > 3 && pictures.every(picture => picture.naturalWidth > 0)),
                    'fits ' + (page.documentElement.scrollWidth <= 360),
                    page.title, page.querySelectorAll('td:first-child')[1].textContent].join(';');
                "></iframe>
                """);
        List<String> command = new ArrayList<>(List.of(
                chromium.get().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                folder.resolve("probe.html").toUri().toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--no-sandbox");
        }
        Path dom = folder.resolve("dom.html");
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroyForcibly();
        }
        assertThat(dom)
                .content()
                .contains("foreign 0;drawn true;fits true;&lt;/title&gt;&lt;u&gt;;"
                        + "&lt;b&gt;theta[&lt;/td&gt;&lt;img src=x onerror=alert(1)&gt;]");
    }
}
