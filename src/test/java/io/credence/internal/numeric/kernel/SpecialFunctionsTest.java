package io.credence.internal.numeric.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

class SpecialFunctionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** The references are mpmath's, at 50 digits. The tolerance is relative, however near 0 a log probability is. */
    @ParameterizedTest(name = "{0}({1})")
    @CsvFileSource(resources = "special-functions.csv")
    void matchesTheReference(String name, String arguments, double expected) throws ReflectiveOperationException {
        Method function = functions()
                .filter(method -> name.equals(method.getDeclaringClass().getSimpleName() + "." + method.getName()))
                .findFirst()
                .orElseThrow();
        double actual = (double) function.invoke(
                null, Stream.of(arguments.split(" ")).map(Double::valueOf).toArray());
        // Finite differences promise fewer digits, and none of a slope that is all but 0.
        double tolerance =
                name.startsWith("ShapeSlopes") ? 1e-9 * Math.abs(expected) + 1e-15 : 1e-10 * Math.abs(expected);
        assertThat(actual).as("%s(%s)", name, arguments).isCloseTo(expected, within(tolerance));
    }

    static Stream<Method> functions() {
        return Stream.of(
                        Logs.class,
                        Gammas.class,
                        Normals.class,
                        Bessels.class,
                        SaddlePoint.class,
                        IncompleteGamma.class,
                        IncompleteBeta.class,
                        TailIntegrals.class,
                        BetaBinomials.class,
                        ShapeSlopes.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> Modifier.isPublic(method.getModifiers()));
    }

    @ParameterizedTest
    @MethodSource("functions")
    void neverThrowsAndPassesNaNOn(Method function) throws ReflectiveOperationException {
        double[] edges = {Double.NaN, -INFINITY, -1, 0, Double.MIN_VALUE, 0.5, 1, 30, 1e300, INFINITY};
        Object[] arguments = new Object[function.getParameterCount()];
        for (int code = 0; code < Math.pow(edges.length, arguments.length); code++) {
            for (int i = 0, rest = code; i < arguments.length; i++, rest /= edges.length) {
                arguments[i] = edges[rest % edges.length];
            }
            double value = (double) function.invoke(null, arguments);
            if (List.of(arguments).contains(Double.NaN)) {
                assertThat(value)
                        .as(() -> function.getName() + Arrays.toString(arguments))
                        .isNaN();
            }
        }
    }

    @Test
    void limitsAreExact() {
        assertThat(new double[] {
                    Logs.log1mExp(0),
                    Logs.logAddExp(-INFINITY, -INFINITY),
                    Normals.logCdf(-INFINITY),
                    Normals.quantile(0),
                    Gammas.logChoose(3, 4),
                    SaddlePoint.logPoisson(12, 0),
                    SaddlePoint.logBinomial(12, 30, 1),
                    IncompleteGamma.logLower(2, 0),
                    IncompleteGamma.logUpper(2, INFINITY),
                    IncompleteBeta.logLower(2, 3, 0),
                    IncompleteBeta.logLowerOfLogit(2, 3, -INFINITY),
                    TailIntegrals.skewNormalLogCdf(-INFINITY, -2),
                    TailIntegrals.vonMisesLogCdf(-Math.PI, 2)
                })
                .containsOnly(-INFINITY);
        assertThat(new double[] {
                    Logs.softplus(-INFINITY),
                    Logs.invLogit(-INFINITY),
                    Normals.logCdf(INFINITY),
                    Gammas.logGamma(1),
                    Gammas.logGamma(2),
                    Gammas.logChoose(7, 7),
                    SaddlePoint.logPoisson(0, 0),
                    SaddlePoint.logBinomial(0, 10, 0),
                    SaddlePoint.logBinomial(10, 10, 1),
                    IncompleteGamma.logUpper(2, 0),
                    IncompleteBeta.logLower(2, 3, 1),
                    TailIntegrals.skewNormalLogCdf(INFINITY, 2),
                    TailIntegrals.vonMisesLogCdf(Math.PI, 2)
                })
                .containsOnly(new double[] {0}, within(0.0));
    }

    @Test
    void outsideTheDomainIsNaN() {
        assertThat(List.of(
                        Gammas.logGamma(-0.5),
                        Gammas.digamma(-1),
                        Logs.log1mExp(0.1),
                        Normals.quantile(1.1),
                        Normals.quantileOfLog(0.1),
                        IncompleteGamma.logLower(0, 1),
                        IncompleteGamma.logUpper(1, -1),
                        IncompleteBeta.logLower(1, 1, 1.1),
                        TailIntegrals.vonMisesLogCdf(0, -1)))
                .containsOnly(Double.NaN);
    }

    @Provide
    Arbitrary<Double> shapes() {
        return Arbitraries.integers().between(-600, 1200).map(hundredths -> Math.pow(10, hundredths / 100.0));
    }

    /** Q(a + 1, x) = Q(a, x) + the Poisson mass at a, across every change of method. */
    @Property
    void incompleteGammaStepsByAPoissonMass(
            @ForAll("shapes") double shape, @ForAll @DoubleRange(min = -60, max = 60) double z) {
        double a = (shape + 1) - 1;
        double x = a * Math.exp(z / Math.sqrt(a + 10));
        double logMass = SaddlePoint.logPoisson(a, x);
        assertClose(IncompleteGamma.logUpper(a + 1, x), Logs.logAddExp(IncompleteGamma.logUpper(a, x), logMass));
        assertClose(IncompleteGamma.logLower(a, x), Logs.logAddExp(IncompleteGamma.logLower(a + 1, x), logMass));
    }

    /** Iₓ(a, b) = x·Iₓ(a − 1, b) + (1 − x)·Iₓ(a, b − 1), DLMF 8.17.12. */
    @Property
    void incompleteBetaObeysPascalsRule(
            @ForAll("shapes") double first,
            @ForAll("shapes") double second,
            @ForAll @DoubleRange(min = -60, max = 60) double z) {
        double a = first + 1;
        double b = second + 1;
        double logit = Math.log(a / b) + z * Math.sqrt(1 / a + 1 / b);
        double left = IncompleteBeta.logLowerOfLogit(a - 1, b, logit) - Logs.softplus(-logit);
        double right = IncompleteBeta.logLowerOfLogit(a, b - 1, logit) - Logs.softplus(logit);
        assertClose(IncompleteBeta.logLowerOfLogit(a, b, logit), Logs.logAddExp(left, right));
    }

    @Property(tries = 200)
    void aSkewOfOneSquaresTheNormalCdf(@ForAll @DoubleRange(min = -60, max = 60) double z) {
        assertClose(TailIntegrals.skewNormalLogCdf(z, 1), 2 * Normals.logCdf(z));
    }

    private static void assertClose(double actual, double expected) {
        assertThat(actual).isFinite().isCloseTo(expected, within(1e-9 * Math.max(1, Math.abs(expected))));
    }
}
