package io.credence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the Java in the README and the manual. {@code -Dpage=name} picks the pages whose path has it. */
class ManualTest {
    @TempDir
    private Path classes;

    @TestFactory
    Stream<DynamicTest> everyPageRuns() throws IOException {
        List<ManualPage> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.exists(Path.of("docs")) ? Files.list(Path.of("docs")) : Stream.empty()) {
            for (Path path : Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                    .toList()) {
                String name = path.toString();
                if (name.endsWith(".md") && name.contains(System.getProperty("page", "")) && Files.exists(path)) {
                    pages.add(new ManualPage(name, Files.readString(path)));
                }
            }
        }
        pages.removeIf(page -> !page.hasCode());
        compile(pages);
        return pages.stream().map(page -> dynamicTest(page.name(), () -> run(page)));
    }

    @Test
    void blocksShareOneScopeAndTheirFailuresSurface() throws IOException {
        ManualPage page = new ManualPage("example.md", """
                ```java
                record Point(int x) {}
                var point = new Point(Rng.of(1).nextInt(3, 4));
                ```
                ```text
                not Java
                ```
                ```java
                import java.math.BigInteger; // hoisted
                throw new IllegalStateException("x is " + BigInteger.valueOf(point.x()));
                ```
                """);
        compile(List.of(page));
        assertThatThrownBy(() -> run(page)).hasMessage("x is 3");
    }

    @Test
    void compilerErrorsNameThePageAndLine() {
        ManualPage page = new ManualPage("broken.md", "Text.\n```java\nint x = missing;\n```\n");
        assertThatThrownBy(() -> compile(List.of(page))).hasMessageContaining("broken_md.java:3");
    }

    private void compile(List<ManualPage> pages) throws IOException {
        if (pages.isEmpty()) {
            return;
        }
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString()));
        for (ManualPage page : pages) {
            arguments.add(Files.writeString(classes.resolve(page.className() + ".java"), page.source())
                    .toString());
        }
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(status).withFailMessage(() -> errors.toString(UTF_8)).isZero();
    }

    private void run(ManualPage page) throws Throwable {
        PrintStream console = System.out;
        URL[] path = {classes.toUri().toURL()};
        try (var loader = new URLClassLoader(path, getClass().getClassLoader())) {
            if (System.getProperty("page") == null) {
                System.setOut(new PrintStream(OutputStream.nullOutputStream()));
            }
            loader.loadClass(page.className()).getMethod("run").invoke(null);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } finally {
            System.setOut(console);
        }
    }
}
