package io.credence;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.credence.distribution.Distributions;
import io.credence.model.Observed;
import io.credence.random.Rng;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> MCMC = List.of("mcmc", "approximate", "internal.mcmc");
    private static final List<String> ABC = List.of("abc", "internal.abc");
    private static final List<String> MONTE_CARLO = List.of("montecarlo");
    private static final List<List<String>> ENGINES = List.of(MCMC, ABC, MONTE_CARLO);

    /** A package may use those in its own tier and in earlier ones. */
    private static final List<List<String>> TIERS = List.of(
            List.of("random", "internal.numeric"),
            List.of("internal.graph", "internal.sampler"),
            List.of("internal.language.access", "expr", "internal.language.expr"),
            List.of("distribution", "internal.language.distribution", "internal.language.family"),
            List.of("data", "internal.language.data", "model", "internal.language.model"),
            List.of(
                    "internal.language.formula",
                    "internal.language.process",
                    "regression",
                    "internal.language.regression"),
            List.of("internal.problem"),
            List.of("posterior", "internal.result"),
            List.of("internal.run"),
            ENGINES.stream().flatMap(List::stream).toList(),
            List.of("io", "plot", "testing"));

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .importUrl(Rng.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void packagesHaveNoCycles() {
        slices().assignedFrom(new BothSidesTogether())
                .should()
                .beFreeOfCycles()
                // The factories name the built-in families, which otherwise stand where a user's would.
                .ignoreDependency(
                        equivalentTo(Distributions.class), resideInAPackage("io.credence.internal.language.family.."))
                // A recipe takes a table, whose outcomes are in the form that a likelihood takes.
                .ignoreDependency(resideInAPackage("..data"), equivalentTo(Observed.class))
                .check(LIBRARY);
    }

    @Test
    void everyPackageHasItsTier() {
        classes().should().resideInAnyPackage(patterns(TIERS.stream())).check(LIBRARY);
    }

    @Test
    void nothingEarlierKnowsAnythingLater() {
        for (int i = 0; i < TIERS.size() - 1; i++) {
            forbid(TIERS.get(i), TIERS.stream().skip(i + 1L));
        }
    }

    @Test
    void enginesDoNotKnowEachOther() {
        for (List<String> engine : ENGINES) {
            forbid(engine, ENGINES.stream().filter(other -> !other.equals(engine)));
        }
    }

    @Test
    void samplersSeeOnlyABareDensity() {
        forbid(List.of("internal.sampler"), Stream.of(List.of("internal.graph")));
        forbid(List.of("internal.graph"), Stream.of(List.of("internal.sampler")));
    }

    @Test
    void theFoldersAreThePipeline() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("src/main/java/io/credence/internal"))) {
            assertThat(folders.map(folder -> folder.getFileName().toString()))
                    .containsExactlyInAnyOrder(
                            "numeric", "graph", "language", "problem", "sampler", "result", "run", "mcmc", "abc");
        }
    }

    @Test
    void usersSeeNoInternalType() {
        List<String> leaks = userFacingTypes()
                .flatMap(ArchitectureTest::signatures)
                .filter(signature -> signature.contains("io.credence.internal"))
                .toList();
        assertThat(leaks).isEmpty();
    }

    @Test
    void theManualNamesEveryPublicTypeAndMethod() throws IOException {
        Set<String> named = new HashSet<>(List.of("toString", "equals", "hashCode"));
        try (Stream<Path> files = Files.list(Path.of("docs"))) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".md")).toList()) {
                Pattern.compile("```java[^`]*```|`[^`\\n]+`")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(code -> named.addAll(List.of(code.group().split("\\W+"))));
            }
        }
        Stream<String> names = userFacingTypes()
                .flatMap(type -> Stream.concat(
                        Stream.of(type.getSimpleName()),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method -> isVisible(method.getModifiers()))
                                .map(Method::getName)));
        assertThat(names.filter(name -> !named.contains(name)).distinct())
                .as("public names to hide, or to add to docs/reference.md")
                .isEmpty();
    }

    private static Stream<Class<?>> userFacingTypes() {
        return LIBRARY.stream()
                .filter(type -> !type.getPackageName().contains(".internal"))
                .<Class<?>>map(JavaClass::reflect)
                .filter(type -> isVisible(type.getModifiers()));
    }

    /** Inherited members count too. */
    private static Stream<String> signatures(Class<?> type) {
        Stream<String> code = Stream.of(type.getMethods(), type.getDeclaredMethods(), type.getDeclaredConstructors())
                .flatMap(Stream::of)
                .filter(member -> isVisible(member.getModifiers()))
                .map(Executable::toGenericString);
        Stream<String> fields = Stream.of(type.getFields(), type.getDeclaredFields())
                .flatMap(Stream::of)
                .filter(field -> isVisible(field.getModifiers()))
                .map(Field::toGenericString);
        return Stream.concat(code, fields);
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    /** A user-facing package and the internal one of the same name are two sides of one thing. */
    private static final class BothSidesTogether implements SliceAssignment {
        @Override
        public SliceIdentifier getIdentifierOf(JavaClass type) {
            String name = type.getPackageName();
            return name.startsWith("io.credence.")
                    ? SliceIdentifier.of(name.replaceFirst("\\.internal\\.(language\\.|result\\.)?", "."))
                    : SliceIdentifier.ignore();
        }

        @Override
        public String getDescription() {
            return "packages";
        }
    }

    private static void forbid(List<String> users, Stream<List<String>> used) {
        noClasses()
                .that()
                .resideInAnyPackage(patterns(Stream.of(users)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(patterns(used))
                .allowEmptyShould(true)
                .check(LIBRARY);
    }

    private static String[] patterns(Stream<List<String>> groups) {
        return groups.flatMap(List::stream)
                .map(name -> "io.credence." + name + "..")
                .toArray(String[]::new);
    }
}
