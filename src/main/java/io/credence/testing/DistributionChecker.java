package io.credence.testing;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.NotDefinedException;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Law;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Verifies that the formulas of a distribution agree with each other. Meant for the tests of a custom family. */
public final class DistributionChecker {
    private static final int DRAWS = 100_000;
    private static final int PILOT_DRAWS = 2_000;
    private static final int CELLS = 50;

    private static final double TOLERANCE = 1e-6;

    private final Distribution distribution;
    private final Law law;
    private final double lower;
    private final double upper;
    private final boolean whole;
    private final double[] atoms;
    private final Map<String, String> faults = new TreeMap<>();

    private DistributionChecker(Distribution distribution) {
        this.distribution = distribution;
        law = new Law(distribution);
        Bounds bounds = (Bounds) law.constraint();
        if (!law.shape().isScalar()
                || bounds.hasMovingBounds()
                || distribution.arguments().stream()
                        .anyMatch(argument -> !nodeOf(argument.value()).isConstant())) {
            throw new IllegalArgumentException("Cannot check " + law + ". Give it single numbers as arguments.");
        }
        lower = bounds.range().lower();
        upper = bounds.range().upper();
        whole = bounds.whole();
        atoms = law.atoms().stream()
                .mapToDouble(Node::value)
                .filter(x -> x >= lower && x <= upper)
                .distinct()
                .toArray();
    }

    /** {@link #check(Distribution, long)} with seed 1. */
    public static void check(Distribution distribution) {
        check(distribution, 1);
    }

    /**
     * Checks whichever formulas a distribution with constant arguments has: that the density's total is 1 and the CDF
     * its running total (both to 1e-6), that quantiles invert the CDF, that 100,000 draws follow it, and that the
     * support is where the draws and the density lie. A right distribution fails for at most one seed in a million.
     *
     * @throws AssertionError with a line for each of "support", "normalisation", "draws", "cdf" and "quantile" that
     *     fails
     */
    public static void check(Distribution distribution, long seed) {
        DistributionChecker checker = new DistributionChecker(distribution);
        checker.run(seed);
        if (!checker.faults.isEmpty()) {
            throw new AssertionError(checker.faults.entrySet().stream()
                    .map(fault -> "\n  " + fault.getKey() + ": " + fault.getValue())
                    .collect(Collectors.joining("", checker.law + " fails its checks.", "")));
        }
    }

    private void run(long seed) {
        DoubleUnaryOperator logDensity = ifDefined(this::logDensity);
        boolean hasCdf = ifDefined(() -> distribution.cdf(0)) != null;
        double[] draws = ifDefined(() -> distribution.sample(DRAWS, seed));
        if (logDensity == null && !hasCdf && draws == null) {
            throw new IllegalArgumentException(law + " has nothing to check. Give it a density, a CDF or a draw.");
        }
        double[] edges = edges(draws != null ? pilot(seed) : hasCdf ? quantiles() : magnitudes());
        if (draws != null) {
            checkInSupport(draws);
        }
        double[] below = null;
        if (logDensity != null) {
            Mass mass = new Mass(logDensity, whole);
            below = runningTotals(mass, edges);
            if (draws != null) {
                checkSupportIsFilled(logDensity, mass, draws);
            }
        }
        if (hasCdf && below != null) {
            checkCdf(edges, below);
        }
        if (hasCdf) {
            checkQuantiles();
            below = below != null
                    ? below
                    : Arrays.stream(edges).map(distribution::cdf).toArray();
        }
        if (draws != null && below != null) {
            Frequencies.fault(draws, edges, below, TOLERANCE).ifPresent(fault -> faults.put("draws", fault));
        }
    }

    private DoubleUnaryOperator logDensity() {
        Node x = Variable.placeholder("x", Shape.SCALAR);
        double[] point = new double[1];
        Routine routine = Evaluator.bind(List.of(law.logDensity(x)), Map.of(x, point), Rng.of(0));
        return value -> {
            point[0] = value;
            routine.run();
            return routine.output(0)[0];
        };
    }

    /** Evenly spaced draws and the outermost few, from a sample of their own so that the cells do not fit the other. */
    private DoubleStream pilot(long seed) {
        double[] sorted = distribution.sample(PILOT_DRAWS, ~seed);
        Arrays.sort(sorted);
        return IntStream.range(0, PILOT_DRAWS)
                .filter(i -> i % (PILOT_DRAWS / CELLS) == 0 || i == 8 || i == PILOT_DRAWS - 9 || i == PILOT_DRAWS - 1)
                .mapToDouble(i -> sorted[i]);
    }

    private DoubleStream quantiles() {
        return IntStream.range(1, CELLS).mapToDouble(i -> distribution.quantile((double) i / CELLS));
    }

    /** With nothing to say where the mass lies, a fine grid over every ordinary magnitude. */
    private DoubleStream magnitudes() {
        return IntStream.rangeClosed(-1000, 1000)
                .mapToDouble(i -> Math.pow(10, i / 100.0))
                .flatMap(size -> DoubleStream.of(size, -size, lower + size, upper - size));
    }

    /** The points at which running totals are compared: in order, and clear of a continuous support's bounds. */
    private double[] edges(DoubleStream candidates) {
        double inside =
                Double.isInfinite(upper - lower) ? Math.min(Math.max(0, lower + 1), upper - 1) : lower / 2 + upper / 2;
        return DoubleStream.concat(candidates, DoubleStream.concat(Arrays.stream(atoms), DoubleStream.of(inside)))
                .map(x -> (whole ? Math.floor(x) : x) + 0.0)
                .filter(x -> Math.abs(x) < (whole ? 1e14 : 1e100))
                .filter(x -> x >= lower && x <= upper)
                .filter(x -> whole || x == inside || (isClearOf(lower, x) && isClearOf(upper, x)))
                .sorted()
                .distinct()
                .toArray();
    }

    private static boolean isClearOf(double bound, double x) {
        return Double.isInfinite(bound) || Math.abs(x - bound) > Mass.resolution(bound);
    }

    /** The share of the density's total at or below each edge, or null if there is no such total. */
    private double @Nullable [] runningTotals(Mass mass, double[] edges) {
        int last = edges.length - 1;
        double[] below = new double[edges.length];
        below[0] = mass.outward(edges[0], whole ? lower - 1 : lower, gap(edges, 0));
        for (int i = 1; i <= last; i++) {
            below[i] = below[i - 1] + mass.between(edges[i - 1], edges[i]);
        }
        double total = below[last] + mass.outward(edges[last], upper, gap(edges, last - 1));
        for (double atom : atoms) {
            double probability = mass.at(atom);
            total += probability;
            Arrays.setAll(below, i -> below[i] + (edges[i] >= atom ? probability : 0));
        }
        if (!(Math.abs(total - 1) <= TOLERANCE)) {
            fault("normalisation", "the density's total is %.7g, not 1. Check its constant, and the support.", total);
        }
        double divisor = total;
        return total > 0 && Double.isFinite(total)
                ? Arrays.stream(below).map(sum -> sum / divisor).toArray()
                : null;
    }

    private static double gap(double[] edges, int first) {
        return edges.length < 2 ? 1 : edges[first + 1] - edges[first];
    }

    private void checkInSupport(double[] draws) {
        Arrays.stream(draws)
                .filter(x -> !(x >= lower && x <= upper) || (whole && x != Math.floor(x)))
                .findFirst()
                .ifPresent(x -> fault("support", "%s was drawn, but the support is %s.", x, support()));
    }

    /** A support that is too wide shows as a density that is undefined, or has too much mass, beyond every draw. */
    private void checkSupportIsFilled(DoubleUnaryOperator logDensity, Mass mass, double[] draws) {
        double least = Arrays.stream(draws).min().orElseThrow();
        double most = Arrays.stream(draws).max().orElseThrow();
        double reach = Math.min(most - least + (whole ? 1 : 0), 1e100);
        double from = Math.max(least - reach, whole ? lower - 1 : lower / 2 + least / 2);
        double to = Math.min(most + reach, whole ? upper : upper / 2 + most / 2);
        for (double x : new double[] {whole ? from + 1 : from, to}) {
            if (x > lower && x < upper && Math.abs(x) < 1e100 && Double.isNaN(logDensity.applyAsDouble(x))) {
                fault("support", "the density is NaN at %s, but the support is %s. Narrow it.", x, support());
            }
        }
        if (faults.containsKey("normalisation")) {
            double beyond = mass.between(from, whole ? least - 1 : least) + mass.between(most, to);
            double within = mass.between(whole ? least - 1 : least, most);
            if (beyond > 0.01 * within) {
                fault(
                        "support",
                        "the draws lie from %.4g to %.4g, but the density has mass beyond them in %s. Narrow it.",
                        least,
                        most,
                        support());
            }
        }
    }

    private void checkCdf(double[] edges, double[] below) {
        int stride = Math.max(1, edges.length / (4 * CELLS));
        for (int i = 0; i < edges.length; i += stride) {
            double cdf = distribution.cdf(edges[i]);
            double survival = Math.exp(distribution.logSurvival(edges[i]));
            if (!(Math.abs(cdf - below[i]) <= TOLERANCE && Math.abs(1 - survival - below[i]) <= TOLERANCE)) {
                fault(
                        "cdf",
                        "at %.7g the CDF is %.7g and the survival %.7g, but the density's running total is %.7g.",
                        edges[i],
                        cdf,
                        survival,
                        below[i]);
            }
        }
    }

    private void checkQuantiles() {
        for (double p : new double[] {0.001, 0.1, 0.37, 0.5, 0.8, 0.999}) {
            double x = Math.max(-Double.MAX_VALUE, Math.min(distribution.quantile(p), Double.MAX_VALUE));
            double slack = 4 * Math.ulp(x);
            if (Double.isNaN(x)
                    || !(distribution.cdf(x - slack) <= p + TOLERANCE
                            && distribution.cdf(x + slack) >= p - TOLERANCE)) {
                fault("quantile", "the quantile of %s is %.7g, which is not where the CDF reaches it.", p, x);
            }
        }
    }

    private String support() {
        return (whole ? "the whole numbers from " : "the numbers from ") + Notation.of(lower) + " to "
                + Notation.of(upper);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is Error Prone's own, which is no dependency
    private void fault(String check, String format, Object... values) {
        faults.putIfAbsent(check, String.format(Locale.ROOT, format, values));
    }

    private static <T> @Nullable T ifDefined(Supplier<T> formula) {
        try {
            return formula.get();
        } catch (NotDefinedException missing) {
            return null;
        }
    }
}
