package io.credence.plot;

import static io.credence.plot.Text.escaped;
import static io.credence.plot.Text.shortened;

import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.Provenance;
import io.credence.posterior.MarginalSummary;
import io.credence.posterior.Posterior;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One self-contained HTML page on a posterior: its diagnostics in plain words, the model, the plan, the summary and
 * pictures. It has no script and fetches nothing. Immutable.
 */
public final class Report {
    private static final int MOST_ROWS = 10_000;
    private static final int MOST_LINES = 200;
    private static final int LONGEST_TEXT = 300;
    private static final int MOST_PICTURED = 8;
    private static final int MOST_OUTCOMES = 3;
    private static final int MOST_PREDICTORS = 12;
    private static final int MOST_FORESTS = 4;
    private static final int FOREST_ROWS = 40;

    private static final String STYLE = """
            body { font: 16px/1.5 system-ui, sans-serif; color: #222; max-width: 70rem; margin: auto; padding: 1rem }
            h1, h2, h3, li, p { overflow-wrap: anywhere }
            pre { background: #f5f5f5; padding: .75rem; overflow-x: auto; font-size: 14px }
            pre.prose { white-space: pre-wrap }
            .verdict { border-left: 6px solid #009e73; background: #f1faf6; padding: .1rem 1rem }
            .verdict.unsound { border-color: #d55e00; background: #fdf3ec }
            .table { overflow: auto; max-height: 32rem }
            table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
            th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap; border-bottom: 1px solid #eee }
            th { position: sticky; top: 0; background: #fff }
            td:first-child { text-align: left }
            .pictures { display: grid; gap: .5rem; align-items: start;
                        grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)) }
            .pictures.wide { grid-template-columns: repeat(auto-fill, minmax(min(100%, 30rem), 1fr)) }
            img { max-width: 100% }
            """;

    private final Posterior posterior;
    private final String title;
    private final List<Supplier<String>> additions;

    private Report(Posterior posterior, String title, List<Supplier<String>> additions) {
        this.posterior = posterior;
        this.title = title;
        this.additions = additions;
    }

    /** The report on a posterior. */
    public static Report of(Posterior posterior) {
        return new Report(posterior, "Posterior report", List.of());
    }

    /** The same under your own title. */
    public Report titled(String newTitle) {
        return new Report(posterior, newTitle, additions);
    }

    /** The same with one more picture. */
    public Report with(Figure figure) {
        return plus(() -> "<p>" + image(figure) + "</p>\n");
    }

    /** The same with one more section, which holds anything's text: a comparison of models, say. */
    public Report with(String heading, Object content) {
        String section = "<h3>" + escaped(heading) + "</h3>\n<pre>" + lines(content.toString()) + "</pre>\n";
        return plus(() -> section);
    }

    private Report plus(Supplier<String> addition) {
        return new Report(
                posterior,
                title,
                Stream.concat(additions.stream(), Stream.of(addition)).toList());
    }

    /** Writes the page, and makes its folder if need be. */
    public void save(Path file) {
        Figure.write(file, html().getBytes(StandardCharsets.UTF_8));
    }

    /** The page. */
    public String html() {
        List<MarginalSummary> summary = posterior.summary();
        Draws draws = Fit.of(posterior).draws();
        StringBuilder page = new StringBuilder("<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n")
                .append("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n")
                .append("<meta http-equiv=\"Content-Security-Policy\"")
                .append(" content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n")
                .append("<title>" + escaped(title) + "</title>\n<style>\n" + STYLE + "</style>\n<h1>" + escaped(title)
                        + "</h1>\n")
                .append(String.format(
                        Locale.ROOT,
                        "<p>%,d quantities; %d x %,d draws; seed %d.</p>\n",
                        summary.size(),
                        draws.chains(),
                        draws.length(),
                        posterior.seed()))
                .append(verdict(new Findings(posterior, summary)))
                .append("<h2>Model</h2>\n<pre>" + lines(posterior.model().toString()) + "</pre>\n");
        posterior
                .plan()
                .ifPresent(plan -> page.append("<h2>Plan</h2>\n<pre class=\"prose\">" + lines(plan) + "</pre>\n"));
        page.append("<h2>Summary</h2>\n").append(table());
        page.append(outcomes());
        if (!additions.isEmpty()) {
            page.append("<h2>Analysis</h2>\n");
            additions.forEach(addition -> page.append(addition.get()));
        }
        return page.append("<h2>Pictures</h2>\n")
                .append(pictures(summary))
                .append("</html>\n")
                .toString();
    }

    private static String verdict(Findings findings) {
        return (findings.areSound()
                        ? "<div class=\"verdict\"><p><b>The diagnostics show no problem.</b></p>"
                        : "<div class=\"verdict unsound\"><p><b>Do not rely on these draws.</b></p>")
                + findings.sentences().stream()
                        .map(sentence -> "<li>" + escaped(sentence) + "</li>")
                        .collect(Collectors.joining("\n", "\n<ul>", "</ul></div>\n"));
    }

    private String table() {
        List<List<String>> cells = Fit.of(posterior).table(MOST_ROWS);
        StringBuilder table = new StringBuilder("<div class=\"table\"><table>\n");
        for (List<String> row : cells) {
            String tag = row == cells.get(0) ? "<th>" : "<td>";
            table.append("<tr>");
            row.forEach(cell -> table.append(tag).append(escaped(shortened(cell, 60))));
            table.append('\n');
        }
        int omitted = posterior.names().size() - (cells.size() - 1);
        return table + "</table></div>\n"
                + (omitted == 0
                        ? ""
                        : String.format(Locale.ROOT, "<p>%,d more quantities are not shown.</p>\n", omitted));
    }

    /** For a recipe's fit, each outcome against its replicates and its predictors. */
    private String outcomes() {
        if (Declarations.of(posterior.model()).origin().isEmpty()
                || Fit.of(posterior).provenance() instanceof Provenance.Served) {
            return "";
        }
        return posterior.model().dataNames().stream()
                .limit(MOST_OUTCOMES)
                .map(data -> "<h2>The outcome " + escaped(shortened(data, LONGEST_TEXT))
                        + "</h2>\n<div class=\"pictures wide\">\n"
                        + orWhyNot("its replicates", () -> small(Plots.replicated(posterior.replicate(data))))
                        + orWhyNot("its predictors", () -> predictors(new RowPictures(posterior, data)))
                        + "</div>\n")
                .collect(Collectors.joining());
    }

    private static String predictors(RowPictures pictures) {
        List<String> names = pictures.predictors();
        return names.stream()
                        .limit(MOST_PREDICTORS)
                        .map(name -> orWhyNot(name, () -> small(pictures.of(name))))
                        .collect(Collectors.joining())
                + (names.size() > MOST_PREDICTORS
                        ? "<p>" + (names.size() - MOST_PREDICTORS) + " more predictors are not shown.</p>\n"
                        : "");
    }

    private static String small(Figure figure) {
        boolean hasRows = !figure.panels().get(0).panel().rowLabels().isEmpty();
        return image(figure.sized(540, hasRows ? figure.height() : 340)) + "\n";
    }

    /** A picture that nobody asked for is no reason to lose the report. */
    private static String orWhyNot(String subject, Supplier<String> picture) {
        try {
            return picture.get();
        } catch (IllegalArgumentException e) {
            return "<p>There is no picture of " + lines(subject + ". " + e.getMessage()) + "</p>\n";
        }
    }

    /** The quantity that mixed worst, then single numbers; and the start of the first few vectors. */
    private String pictures(List<MarginalSummary> summary) {
        Stream<String> worst =
                summary.stream()
                        .min(Comparator.comparingDouble(Findings::effectiveDraws))
                        .map(MarginalSummary::name)
                        .stream();
        List<Quantity> quantities = Fit.of(posterior).draws().quantities();
        Stream<String> singles = quantities.stream()
                .filter(quantity -> quantity.traces().size() == 1)
                .map(quantity -> quantity.elementName(0));
        Stream<Figure> each = Stream.concat(worst, singles)
                .distinct()
                .map(posterior::get)
                .filter(marginal -> Double.isFinite(marginal.unchecked().mean()))
                .limit(MOST_PICTURED)
                .flatMap(marginal -> Stream.of(Plots.density(marginal), Plots.trace(marginal), Plots.rank(marginal)))
                .map(figure -> figure.sized(400, 280));
        Stream<Figure> forests = quantities.stream()
                .filter(quantity -> quantity.traces().size() > 1
                        && quantity.traces().stream()
                                .limit(FOREST_ROWS)
                                .allMatch(trace -> Double.isFinite(trace.mean())))
                .limit(MOST_FORESTS)
                .map(this::forest);
        return Stream.of(each, forests)
                .map(figures -> figures.map(Report::image)
                        .collect(Collectors.joining("\n", "<div class=\"pictures\">\n", "\n</div>\n")))
                .collect(Collectors.joining());
    }

    private Figure forest(Quantity quantity) {
        int rows = Math.min(FOREST_ROWS, quantity.traces().size());
        Figure forest = Plots.forest(IntStream.range(0, rows)
                .mapToObj(i -> posterior.get(quantity.elementName(i)))
                .toList());
        return forest.titled(quantity.name() + (rows < quantity.traces().size() ? ": the first " + rows : ""))
                .sized(400, forest.height());
    }

    /** As an image, an SVG shares no identifiers with the others and can run nothing. */
    private static String image(Figure figure) {
        return "<img alt=\"" + escaped(shortened(figure.title(), LONGEST_TEXT)) + "\" src=\"data:image/svg+xml;base64,"
                + Base64.getEncoder().encodeToString(figure.svg().getBytes(StandardCharsets.UTF_8)) + "\">";
    }

    private static String lines(String text) {
        long omitted = text.lines().count() - MOST_LINES;
        return text.lines()
                        .limit(MOST_LINES)
                        .map(line -> escaped(shortened(line, LONGEST_TEXT)))
                        .collect(Collectors.joining("\n"))
                + (omitted > 0 ? "\n... " + omitted + " more lines" : "");
    }
}
