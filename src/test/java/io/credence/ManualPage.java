package io.credence;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A Markdown page as a program: its {@code java} blocks, in order, are the statements of one method. Every statement
 * keeps its line number, so compiler errors and stack traces point into the page.
 */
record ManualPage(String name, String markdown) {
    private static final List<String> PACKAGES = List.of(
            "random",
            "expr",
            "data",
            "regression",
            "distribution",
            "model",
            "posterior",
            "mcmc",
            "approximate",
            "abc",
            "montecarlo",
            "io",
            "plot",
            "testing");
    private static final List<String> STATIC_IMPORTS = List.of("expr.Functions", "distribution.Distributions");

    String className() {
        return "Page_" + name.replaceAll("\\W", "_");
    }

    boolean hasCode() {
        return markdown.lines().anyMatch(ManualPage::opensJava);
    }

    String source() {
        StringBuilder imports = new StringBuilder(impliedImports());
        List<String> body = new ArrayList<>();
        boolean inJava = false;
        for (String line : markdown.lines().toList()) {
            boolean fence = line.strip().startsWith("```");
            if (fence) {
                inJava = opensJava(line);
            }
            boolean isImport = inJava && line.strip().startsWith("import ");
            if (isImport) {
                imports.append(line, 0, line.indexOf(';') + 1);
            }
            body.add(inJava && !fence && !isImport ? line : "");
        }
        return imports + "public class " + className() + " { public static void run() throws Exception {"
                + String.join("\n", body) + "\n}}";
    }

    private static boolean opensJava(String line) {
        return line.strip().equals("```java");
    }

    private static String impliedImports() {
        Stream<String> types = PACKAGES.stream()
                .filter(name -> exists(name + ".package-info"))
                .map(name -> "import io.credence." + name + ".*;");
        Stream<String> members = STATIC_IMPORTS.stream()
                .filter(ManualPage::exists)
                .map(name -> "import static io.credence." + name + ".*;");
        return Stream.concat(types, members)
                .collect(Collectors.joining("", "import java.util.*;", "import java.nio.file.*;"));
    }

    private static boolean exists(String type) {
        return ManualPage.class.getResource(type.replace('.', '/') + ".class") != null;
    }
}
