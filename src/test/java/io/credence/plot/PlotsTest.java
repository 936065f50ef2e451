package io.credence.plot;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.credence.abc.Abc;
import io.credence.abc.AbcPosterior;
import io.credence.expr.Real;
import io.credence.mcmc.Mcmc;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.io.IOException;
import java.io.StringReader;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.numbers.gamma.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class PlotsTest {
    static final String HOSTILE = "</script><img src=x>&\"\u0001";

    private static Model model() {
        var m = Model.builder();
        Real mu = m.prior(HOSTILE, normal(1e9, 1));
        m.prior("count", poisson(3));
        m.track("constant", real(2));
        return m.likelihood("y", normal(mu, 1), new double[] {1e9 + 1, 1e9})
                .summary("y", Summaries.mean())
                .build();
    }

    private static List<Figure> everyFigure() {
        Posterior posterior = Mcmc.auto().seed(1).sample(model());
        Marginal mu = posterior.get(HOSTILE);
        Marginal count = posterior.get("count");
        return List.of(
                Plots.trace(mu),
                Plots.rank(mu),
                Plots.autocorrelation(mu),
                Plots.histogram(mu, normal(1e9, 0.6)),
                Plots.density(mu),
                Plots.joint(mu, count),
                Plots.contours((x, y) -> -Math.pow(x - 1e9, 2) - Math.pow(y - 3, 2), mu, count, 20),
                Plots.pairs(posterior, HOSTILE, "count", "constant"),
                Plots.forest(List.of(mu, count)),
                Plots.check(posterior.replicate("y").check(y -> y[0])).titled(HOSTILE),
                Plots.histogram(count, poisson(3)).titled(HOSTILE),
                Plots.area(gamma(2, 1), 1, Double.POSITIVE_INFINITY).titled(HOSTILE),
                Plots.thresholds(
                        HOSTILE,
                        List.of(Abc.rejection().threshold(1).draws(200).seed(1).sample(model()))));
    }

    /** The text that the picture shows, by an XML parser's reading. */
    private static String textOf(Figure figure) throws Exception {
        var parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
        parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
        return parser.parse(new InputSource(new StringReader(figure.svg())))
                .getDocumentElement()
                .getTextContent();
    }

    @Test
    void everyFigureIsWellFormedAndKeepsNamesAsText() throws Exception {
        for (Figure figure : everyFigure()) {
            assertThat(textOf(figure)).contains("</script><img src=x>&\"");
        }
    }

    @Test
    void figuresAreTheSameInEveryLocale() {
        List<String> expected = everyFigure().stream().map(Figure::svg).toList();
        Locale usual = Locale.getDefault();
        try {
            for (String tag : List.of("de-DE", "ar-EG", "tr-TR")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(everyFigure().stream().map(Figure::svg).toList().equals(expected))
                        .as(tag)
                        .isTrue();
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void ticksTellValuesApartFarFromZero() throws Exception {
        assertThat(textOf(
                        Plots.density(Marginal.of(new double[][] {normal(1e9, 1).sample(1000, 1)}))))
                .contains("1000000002", "999999998");
    }

    @Test
    void anAreaStatesItsProbability() {
        assertThat(Plots.area(normal(0, 1), -2, 0).title()).endsWith("0.47725");
        assertThat(Plots.area(binomial(2, 0.5), 1, 2).title()).endsWith("0.75000");
    }

    @Test
    void pairsMarkTheDrawsThatDiverged() {
        // A funnel written as a factor cannot be recentred.
        var m = Model.builder();
        Real v = m.prior("v", normal(0, 3));
        Model funnel = m.factor("neck", normal(0, exp(v)).logDensity(m.prior("x", flat())))
                .build();
        Posterior posterior = Mcmc.nuts().seed(1).draws(1000).unchecked().sample(funnel);
        boolean[] divergent = posterior.divergent();
        long diverged =
                IntStream.range(0, divergent.length).filter(i -> divergent[i]).count();

        assertThat(diverged).isPositive();
        assertThat(Plots.pairs(posterior, "v", "x").title()).contains(diverged + " draws diverged");
        assertThat(Report.of(posterior).html()).contains("Do not rely on these draws", "divergent");
    }

    @Test
    void theEndingChoosesTheFormat(@TempDir Path folder) throws IOException {
        Figure figure = Plots.area(normal(0, 1), -1, 1).sized(300, 200);
        figure.save(folder.resolve("new/area.PNG"));
        figure.save(folder.resolve("area.svg"));
        var image = ImageIO.read(folder.resolve("new/area.PNG").toFile());

        assertThat(image.getWidth()).isEqualTo(600);
        assertThat(image.getRGB(345, 250)).as("inside the shaded area").isNotEqualTo(image.getRGB(598, 2));
        assertThat(folder.resolve("area.svg")).content().contains("<svg");
        assertThatThrownBy(() -> figure.save(folder.resolve("area.jpg")))
                .hasMessageContainingAll("area.jpg", ".svg or .png");
    }

    @Test
    void withoutTheChartingLibrariesTheMessageNamesThem() throws Exception {
        List<URL> path = new ArrayList<>();
        for (Class<?> kept : List.of(Plots.class, Erf.class)) {
            path.add(kept.getProtectionDomain().getCodeSource().getLocation());
        }
        try (var bare = new URLClassLoader(path.toArray(new URL[0]), ClassLoader.getPlatformClassLoader())) {
            Class<?> marginal = bare.loadClass(Marginal.class.getName());
            Object draws = marginal.getMethod("of", double[][].class).invoke(null, (Object) new double[][] {{1, 2, 3}});
            Object figure = bare.loadClass(Plots.class.getName())
                    .getMethod("rank", marginal)
                    .invoke(null, draws);
            assertThatThrownBy(() -> figure.getClass().getMethod("svg").invoke(figure))
                    .cause()
                    .hasMessageContainingAll("jfreechart", "batik-svggen");
        }
    }

    @Test
    void aRunWithoutAThresholdIsLabelledSo() {
        var m = Model.builder();
        Model model =
                m.likelihood("y", normal(m.prior("mu", normal(0, 1)), 1), 0.5).build();
        AbcPosterior synthetic = Abc.syntheticLikelihood(10).draws(100).seed(1).sample(model);
        assertThat(Plots.thresholds("mu", List.of(synthetic)).svg()).contains("no threshold");
    }

    @Test
    void anyCharacterOfALabelLeavesThePictureWellFormed() throws Exception {
        String smile = Character.toString(0x1F600);
        Figure figure = Plots.area(normal(0, 1), -1, 1).titled("Pölten " + smile + smile.charAt(0) + (char) 0xFFFF);
        assertThat(textOf(figure)).contains("Pölten " + smile);
    }
}
