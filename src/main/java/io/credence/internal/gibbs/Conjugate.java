package io.credence.internal.gibbs;

import io.credence.internal.compile.Point;
import io.credence.internal.compile.Program;
import io.credence.internal.constraint.Constraint;
import io.credence.internal.constraint.Simplex;
import io.credence.internal.density.Block;
import io.credence.internal.density.Statistics;
import io.credence.internal.density.Statistics.Kind;
import io.credence.internal.density.Statistics.Statistic;
import io.credence.internal.density.fold.Term;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.model.Declaration.Prior;
import io.credence.random.Rng;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A conditional that is a gamma in some power of the parameter, a beta, or a Dirichlet. */
final class Conjugate implements ExactDraw {
    /** Draws are kept off the bounds, where their logs would be infinite. */
    private static final double SMALLEST = Double.MIN_NORMAL;

    private static final double BELOW_ONE = Math.nextDown(1.0);

    /** Overwrites {@code out} with draws, given positive finite parameters for each element. */
    @FunctionalInterface
    private interface Variates {
        void fill(double[] first, double[] second, Rng rng, double[] out);
    }

    private final Block block;
    private final String family;
    private final String form;
    private final Range range;
    private final Program parameters;
    private final double cost;
    private final Variates variates;

    private Conjugate(Prior prior, String family, String form, Range range, List<Node> parameters, Variates variates) {
        this.block = new Block(List.of(prior));
        this.family = family;
        this.form = form;
        this.range = range;
        this.parameters = Program.of(parameters.stream()
                .map(node -> node.broadcast(prior.node().shape()))
                .toList());
        this.cost = Program.cost(parameters) + 20.0 * block.size();
        this.variates = variates;
    }

    /** Null if the terms, which hold no guards, have none of these forms. */
    static @Nullable Conjugate of(Prior prior, List<Term> terms) {
        Constraint support = prior.law().constraint();
        Map<Statistic, Node> found =
                support.range().isNonNegative() ? Statistics.coefficients(prior.node(), terms) : null;
        if (found == null) {
            return null;
        }
        Map<Statistic, Node> others = new HashMap<>(found);
        Node shape = Objects.requireNonNullElse(others.remove(Statistic.LOG), Node.ZERO)
                .plus(1);
        if (support == Simplex.SIMPLEX) {
            Shape size = prior.node().shape();
            int width = size.rank() == 1 ? size.rows() : size.columns();
            return others.isEmpty()
                    ? new Conjugate(
                            prior,
                            "Dirichlet",
                            "log x",
                            Range.UNIT,
                            List.of(shape, Node.ONE),
                            (a, b, rng, out) -> dirichlet(a, width, rng, out))
                    : null;
        }
        if (support.range().upper() <= 1 && Set.of(Statistic.LOG_COMPLEMENT).containsAll(others.keySet())) {
            Node second =
                    others.getOrDefault(Statistic.LOG_COMPLEMENT, Node.ZERO).plus(1);
            return new Conjugate(
                    prior, "beta", "log x and log(1 - x)", Range.UNIT, List.of(shape, second), Conjugate::beta);
        }
        Statistic power = others.size() == 1 ? others.keySet().iterator().next() : null;
        if (power == null || power.kind() != Kind.POWER || power.exponent() == 0) {
            return null;
        }
        // If the density of x is x^(a − 1)·exp(−b·x^p), then x^p is gamma with shape a/p and rate b.
        double p = power.exponent();
        String written = p == 1 ? "x" : p == -1 ? "1/x" : "x^" + Notation.of(p);
        List<Node> shapeAndRate = List.of(
                shape.times(1 / p), others.getOrDefault(power, Node.ZERO).neg());
        return new Conjugate(
                prior,
                p == 1 ? "gamma" : p == -1 ? "inverse-gamma" : "generalised gamma",
                "log x and " + written,
                Range.NON_NEGATIVE,
                shapeAndRate,
                (a, b, rng, out) -> gamma(a, b, p, rng, out));
    }

    private static void gamma(double[] shape, double[] rate, double power, Rng rng, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double draw = Math.max(SMALLEST, rng.nextGamma(shape[i]) / rate[i]);
            out[i] = power == 1 ? draw : power == -1 ? 1 / draw : Math.pow(draw, 1 / power);
        }
    }

    private static void beta(double[] a, double[] b, Rng rng, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.min(BELOW_ONE, Math.max(SMALLEST, rng.nextBeta(a[i], b[i])));
        }
    }

    private static void dirichlet(double[] alpha, int width, Rng rng, double[] out) {
        for (int start = 0; start < out.length; start += width) {
            double largest = Double.NEGATIVE_INFINITY;
            for (int i = start; i < start + width; i++) {
                out[i] = rng.nextLogGamma(alpha[i]);
                largest = Math.max(largest, out[i]);
            }
            double total = 0;
            for (int i = start; i < start + width; i++) {
                out[i] = Math.exp(out[i] - largest);
                total += out[i];
            }
            for (int i = start; i < start + width; i++) {
                out[i] = Math.max(SMALLEST, out[i] / total);
            }
        }
    }

    @Override
    public BooleanSupplier bind(Point point) {
        Routine routine = parameters.bind(point);
        double[] first = routine.output(0);
        double[] second = routine.output(1);
        double[] out = point.array(block.variables().get(0));
        return () -> {
            routine.run();
            if (!isProper(first) || !isProper(second)) {
                return false;
            }
            variates.fill(first, second, point.rng(), out);
            return true;
        };
    }

    private static boolean isProper(double[] parameters) {
        for (double parameter : parameters) {
            if (!(parameter > 0 && parameter < Double.POSITIVE_INFINITY)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Block block() {
        return block;
    }

    @Override
    public String method() {
        return "conjugate " + family + " draw";
    }

    @Override
    public String reason() {
        return "the log density is linear in " + form;
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Range range() {
        return range;
    }
}
