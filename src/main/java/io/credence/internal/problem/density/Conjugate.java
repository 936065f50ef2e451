package io.credence.internal.problem.density;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Noise;
import io.credence.expr.Functions;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Notation;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.LogSimplex;
import io.credence.internal.graph.constraint.Simplex;
import io.credence.internal.language.distribution.Noises;
import io.credence.internal.language.family.HugeCounts;
import io.credence.internal.numeric.memory.Lazy;
import io.credence.internal.problem.density.Statistics.Kind;
import io.credence.internal.problem.density.Statistics.Statistic;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A conditional that is a gamma in some power of the parameter, a beta, or a Dirichlet; of its values or their logs.
 */
public final class Conjugate implements ExactDraw {
    /**
     * One such distribution.
     *
     * @param arguments must be positive and finite
     * @param shapes add up to the size of the terms that cancel in the integral
     * @param logIntegral of the exp of the statistics times their coefficients
     */
    private record Form(
            String family,
            String statistics,
            Range range,
            List<Node> arguments,
            Node draw,
            Node shapes,
            Supplier<Node> logIntegral) {}

    private final Parameter parameter;
    private final Supplier<List<Node>> remainder;
    private final Form form;
    private final Lazy<Program> program;
    private final double cost;

    private Conjugate(Parameter parameter, Supplier<List<Node>> remainder, Form form) {
        List<Node> outputs =
                Stream.concat(Stream.of(form.draw), form.arguments.stream()).toList();
        this.parameter = parameter;
        this.remainder = remainder;
        this.form = form;
        this.program = Lazy.of(() -> Program.of(outputs));
        this.cost = Program.cost(outputs) + 20.0 * parameter.node().size();
    }

    /** Empty if the parameter's terms, its guards aside, have none of these forms. */
    public static Optional<Conjugate> of(Parameter parameter, Joint joint) {
        if (parameter.isDiscrete() || !parameter.values().range().isNonNegative()) {
            return Optional.empty();
        }
        List<Term> terms = joint.touching(parameter.node()).stream()
                .filter(term -> !term.isGuard())
                .toList();
        return Optional.ofNullable(Statistics.parts(parameter.node(), terms))
                .flatMap(parts -> Optional.ofNullable(new Recogniser(parameter, parts.coefficients()).form())
                        .map(form -> new Conjugate(parameter, parts.remainder(), form)));
    }

    /** Reads a form from the coefficients of a log density. On the log scale they include the Jacobian's. */
    private static final class Recogniser {
        private final Parameter parameter;
        private final Map<Statistic, Node> left;
        private final Shape shape;
        private final Noise noise;
        private final boolean asLogs;

        Recogniser(Parameter parameter, Map<Statistic, Node> coefficients) {
            this.parameter = parameter;
            this.left = new HashMap<>(coefficients);
            this.shape = parameter.node().shape();
            this.noise = Noises.of(shape);
            this.asLogs = parameter.scale() != null;
        }

        @Nullable
        Form form() {
            Node first = asLogs ? take(Statistic.IDENTITY) : take(Statistic.LOG).plus(1);
            if (parameter.support() == Simplex.SIMPLEX || parameter.support() == LogSimplex.LOG_SIMPLEX) {
                return left.isEmpty() ? dirichlet(first) : null;
            }
            Statistic power = left.size() == 1 ? left.keySet().iterator().next() : null;
            if (power != null && power.kind() == (asLogs ? Kind.EXP : Kind.POWER) && power.exponent() != 0) {
                return gamma(first, take(power).neg(), power.exponent());
            }
            // With u = logit x, log x is −softplus(−u), log(1 − x) is −softplus(u), and u is their difference.
            Node a = asLogs ? first.minus(take(new Statistic(Kind.SOFTPLUS, -1))) : first;
            Node b = asLogs
                    ? first.plus(take(new Statistic(Kind.SOFTPLUS, 1))).neg()
                    : take(Statistic.LOG_COMPLEMENT).plus(1);
            return left.isEmpty() && (asLogs || parameter.support().range().upper() <= 1) ? beta(a, b) : null;
        }

        private Node take(Statistic statistic) {
            return Objects.requireNonNullElse(left.remove(statistic), Node.ZERO).broadcast(shape);
        }

        /** If the density of x is x^(a − 1)·exp(−rate·x^p), then x^p is gamma with shape a/p. */
        private Form gamma(Node a, Node rate, double p) {
            Node k = a.times(1 / p);
            return new Form(
                    p == 1 ? "gamma" : p == -1 ? "inverse-gamma" : "generalised gamma",
                    "log x and " + (p == 1 ? "x" : p == -1 ? "1/x" : "x^" + Notation.of(p)),
                    asLogs ? Range.ANY : Range.NON_NEGATIVE,
                    List.of(k, rate),
                    asLogs
                            ? logGamma(k).minus(rate.log()).times(1 / p)
                            : nodeOf(noise.gamma(exprOf(k))).div(rate).pow(1 / p),
                    k,
                    () -> Unary.LOG_GAMMA.of(k).minus(k.times(rate.log())).plus(-Math.log(Math.abs(p))));
        }

        private Form beta(Node a, Node b) {
            return new Form(
                    "beta",
                    "log x and log(1 - x)",
                    asLogs ? Range.ANY : Range.UNIT,
                    List.of(a, b),
                    asLogs ? logGamma(a).minus(logGamma(b)) : nodeOf(noise.beta(exprOf(a), exprOf(b))),
                    a.plus(b),
                    () -> nodeOf(Functions.logBeta(exprOf(a), exprOf(b))));
        }

        private Form dirichlet(Node alpha) {

            Node logs = RowMaximum.logSoftmax(logGamma(alpha));
            Node total = RowMaximum.total(alpha);
            return new Form(
                    "Dirichlet",
                    "log x",
                    parameter.support().range(),
                    List.of(alpha),
                    asLogs ? logs : logs.exp(),
                    total,
                    () -> RowMaximum.total(Unary.LOG_GAMMA.of(alpha)).minus(Unary.LOG_GAMMA.of(total)));
        }

        private Node logGamma(Node k) {
            return nodeOf(noise.logGamma(exprOf(k)));
        }
    }

    @Override
    public Source at(Point point) {
        Routine routine = program.get().bind(point);
        double[] drawn = routine.output(0);
        double[] values = point.array(parameter.node());
        // A draw that has rounded to a bound has no log. Its prior is bounded there, or it would be held as one.
        boolean open = parameter.scale() == null;
        double lower = open ? 0 : Double.NEGATIVE_INFINITY;
        double upper = open && parameter.support() instanceof Bounds ? form.range.upper() : Double.POSITIVE_INFINITY;
        return () -> {
            routine.run();
            boolean proper = isBetween(drawn, lower, upper);
            for (int k = 1; k <= form.arguments.size(); k++) {
                proper &= isBetween(routine.output(k), 0, Double.POSITIVE_INFINITY);
            }
            if (proper) {
                System.arraycopy(drawn, 0, values, 0, values.length);
            }
            return proper;
        };
    }

    private static boolean isBetween(double[] values, double lower, double upper) {
        for (double value : values) {
            if (!(value > lower && value < upper)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<Term> marginal() {
        List<Node> logDensities = new ArrayList<>(remainder.get());
        logDensities.add(form.logIntegral.get());
        List<Term> terms = new ArrayList<>(Folding.of(logDensities));
        // Beyond this the integral is rounding error, full of false peaks. +∞ marks it as not computed.
        Node precise = Binary.GREATER.of(Constant.of(HugeCounts.HUGE_TOTAL), form.shapes.sum());
        terms.add(new Term(Node.ONE, Term.guard(precise).rows().neg(), false));
        return terms;
    }

    @Override
    public Block block() {
        return Block.of(parameter);
    }

    @Override
    public String method() {
        return "conjugate " + form.family + " draw";
    }

    @Override
    public String reason() {
        return "the log density is linear in " + form.statistics;
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public Range range() {
        return form.range;
    }
}
