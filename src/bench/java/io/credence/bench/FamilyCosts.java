package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.distribution.NotDefinedException;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.distribution.Law;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The part of {@link Features} that times each family, in nanoseconds an element. */
final class FamilyCosts {
    private static final int ROWS = 2_000;
    private static final double SECONDS = 0.04;

    /** A family as a regression uses it: given a linear predictor, and a positive number for its other argument. */
    private record Row(String name, BiFunction<Expr, Real, Distribution> family) {}

    private static final List<Row> ALL = List.of(
            new Row("normal", (eta, s) -> normal(eta, s)),
            new Row("normal, varying sd", (eta, s) -> normal(s, exp(eta))),
            new Row("studentT", (eta, s) -> studentT(s.plus(2), eta, s)),
            new Row("cauchy", (eta, s) -> cauchy(eta, s)),
            new Row("laplace", (eta, s) -> laplace(eta, s)),
            new Row("logistic", (eta, s) -> logistic(eta, s)),
            new Row("gumbel", (eta, s) -> gumbel(eta, s)),
            new Row("skewNormal", (eta, s) -> skewNormal(eta, s, s)),
            new Row("halfNormal", (eta, s) -> halfNormal(exp(eta))),
            new Row("halfCauchy", (eta, s) -> halfCauchy(exp(eta))),
            new Row("halfStudentT", (eta, s) -> halfStudentT(s.plus(2), exp(eta))),
            new Row("logNormal", (eta, s) -> logNormal(eta, s)),
            new Row("exponential", (eta, s) -> exponential(exp(eta))),
            new Row("gamma", (eta, s) -> gamma(s, s.div(exp(eta)))),
            new Row("gamma, varying shape", (eta, s) -> gamma(exp(eta), s)),
            new Row("inverseGamma", (eta, s) -> inverseGamma(s, exp(eta))),
            new Row("chiSquared", (eta, s) -> chiSquared(exp(eta))),
            new Row("weibull", (eta, s) -> weibull(s, exp(eta))),
            new Row("pareto", (eta, s) -> pareto(1, exp(eta))),
            new Row("inverseGaussian", (eta, s) -> inverseGaussian(exp(eta), s)),
            new Row("uniform", (eta, s) -> uniform(0, exp(eta).plus(1e6))),
            new Row(
                    "beta",
                    (eta, s) -> beta(
                            invLogit(eta).times(s.times(9)), invLogit(eta.neg()).times(s.times(9)))),
            new Row("vonMises", (eta, s) -> vonMises(eta, s)),
            new Row("bernoulli, probit", (eta, s) -> bernoulli(normalCdf(eta))),
            new Row(
                    "bernoulli, cloglog",
                    (eta, s) -> bernoulli(expm1(exp(eta).neg()).neg())),
            new Row("bernoulliLogit", (eta, s) -> bernoulliLogit(eta)),
            new Row("binomial", (eta, s) -> binomial(20, invLogit(eta))),
            new Row("binomialLogit", (eta, s) -> binomialLogit(20, eta)),
            new Row("betaBinomial", (eta, s) -> betaBinomial(20, exp(eta), s)),
            new Row("poisson", (eta, s) -> poisson(exp(eta).times(5))),
            new Row("poissonLog", (eta, s) -> poissonLog(eta)),
            new Row("negativeBinomial", (eta, s) -> negativeBinomial(exp(eta).times(5), s)),
            new Row("geometric", (eta, s) -> geometric(invLogit(eta))),
            new Row("discreteUniform", (eta, s) -> discreteUniform(0, 9)),
            new Row("categorical", (eta, s) -> categorical(softmax(vec(s, real(0), s.neg(), real(1))))),
            new Row("categoricalLogit", (eta, s) -> categoricalLogit(scores(eta))),
            new Row("orderedLogistic", (eta, s) -> orderedLogistic(eta, vec(s.neg(), real(0), s))),
            new Row("normal mixture", (eta, s) -> mixture(vec(0.3, 0.7), normal(eta, s), normal(2, s))),
            new Row("zero-inflated poisson", (eta, s) -> zeroInflated(invLogit(s.neg()), poissonLog(eta))),
            new Row("truncated normal", (eta, s) -> normal(eta, s).truncated(-1, 2)),
            new Row("truncated gamma", (eta, s) -> gamma(s, exp(eta)).truncated(0, 3)),
            new Row("censored normal", (eta, s) -> censored(normal(eta, s), 0, Double.POSITIVE_INFINITY)));

    private FamilyCosts() {}

    static void print(Predicate<String> chosen) {
        System.out.println("| Family, ns an element | Gradient of a regression | Log density | Log CDF | Draw"
                + " | Draw, fixed arguments | One call of cdf | Of quantile |\n|---|--:|--:|--:|--:|--:|--:|--:|");
        List<Row> rows =
                ALL.stream().filter(row -> chosen.test("family " + row.name)).toList();
        rows.forEach(FamilyCosts::timed); // Once unseen, for the JIT.
        rows.forEach(row -> System.out.println(timed(row)));
    }

    private static String timed(Row row) {
        double[] x = normal(0, 0.5).sample(ROWS, 1);
        Node eta = Variable.placeholder("eta", Shape.vector(ROWS));
        Node other = Variable.placeholder("s", Shape.SCALAR);
        Node at = Variable.placeholder("y", Shape.vector(ROWS));
        Distribution varying = row.family.apply(exprOf(eta), (Real) exprOf(other));
        Distribution fixed = row.family.apply(real(0.2), real(1.5));
        double[] y = new double[ROWS];
        Map<Node, double[]> given = Map.of(eta, x, other, new double[] {1.5}, at, y);
        Routine draws = Program.bound(List.of(new Law(varying).draw(at.shape())), given, Rng.of(2));
        draws.run();
        System.arraycopy(draws.output(0), 0, y, 0, ROWS);

        var m = Model.builder();
        Vec predictor = vec(x).times(m.prior("slope", normal(0, 1))).plus(m.prior("intercept", normal(0, 1)));
        Model regression = m.likelihood("y", row.family.apply(predictor, m.prior("s", exponential(1))), y)
                .build();
        return String.join(
                " | ",
                "| " + row.name,
                nanos(ROWS, () -> new Slope(regression)),
                nanos(ROWS, () -> compiled(new Law(varying).logDensityInside(at), given)),
                nanos(ROWS, () -> compiled(nodeOf(varying.logCdf(exprOf(at))), given)),
                nanos(ROWS, () -> draws::run),
                nanos(10 * ROWS, () -> () -> fixed.sample(10 * ROWS, 1)),
                nanos(20, () -> () -> IntStream.range(0, 20).forEach(i -> fixed.cdf(y[i]))),
                nanos(5, () -> () -> IntStream.range(0, 5).forEach(i -> fixed.quantile(0.1 + 0.2 * i))) + " |");
    }

    private static Runnable compiled(Node output, Map<Node, double[]> given) {
        return Program.bound(List.of(output), given, Rng.of(0))::run;
    }

    private static Expr scores(Expr eta) {
        return eta instanceof Vec rows ? mat(rows, rows.times(0), rows.neg()).transpose() : vec(0.2, 0, -0.2);
    }

    private static String nanos(int elements, Supplier<Runnable> prepare) {
        try {
            Runnable work = prepare.get();
            return String.format(
                    Locale.ROOT, "%,.1f", 1e9 * Timing.of(SECONDS, () -> work).seconds() / elements);
        } catch (NotDefinedException e) {
            return "";
        }
    }
}
