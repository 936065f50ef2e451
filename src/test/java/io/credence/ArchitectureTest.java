package io.credence;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.credence.distribution.Distributions;
import io.credence.random.Rng;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final List<String> MCMC = List.of("mcmc", "internal.gibbs", "internal.plan");
    private static final List<String> ABC = List.of("abc", "internal.abc");
    private static final List<String> MONTE_CARLO = List.of("montecarlo");
    private static final List<List<String>> ENGINES = List.of(MCMC, ABC, MONTE_CARLO);

    /** A package may use those in its own tier and in earlier ones. */
    private static final List<List<String>> TIERS = List.of(
            List.of("random", "internal.kernel", "internal.graph", "internal.constraint"),
            List.of("expr"),
            List.of("distribution", "internal.family"),
            List.of("model"),
            List.of(
                    "internal.compile",
                    "internal.density",
                    "internal.step",
                    "internal.diagnostics",
                    "internal.parallel"),
            List.of("internal.draws", "posterior"),
            List.of("internal.run"),
            ENGINES.stream().flatMap(List::stream).toList(),
            List.of("io", "plot", "testing"));

    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .importUrl(Rng.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.credence.(**)")
                .should()
                .beFreeOfCycles()
                // The factories name the built-in families, which otherwise stand where a user's would.
                .ignoreDependency(equivalentTo(Distributions.class), resideInAPackage("io.credence.internal.family"))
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
