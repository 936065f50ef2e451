package io.credence.internal.language.family;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model with huge counts or shapes, and a quantity whose posterior is known. At such sizes every family here is
 * normal to six digits, and each prior is flat on the log scale over the posterior's range.
 */
record HugeCase(String name, Model model, Real pivot, Distribution exact) {
    private static final int ROWS = 1000;
    private static final double CV = 1e-6;
    private static final int[] GROUPS = IntStream.range(0, ROWS).map(i -> i % 4).toArray();
    private static final double[] NOISE = normal(0, 1).sample(ROWS, 1);

    /** The sum of squares about the mean, times the precision. */
    private static final Distribution SCATTER = chiSquared(ROWS - 1);

    static List<HugeCase> all() {
        return Stream.concat(ofMeasurements().stream(), ofCounts().stream()).toList();
    }

    private static List<HugeCase> ofMeasurements() {
        return List.of(
                ofShape("gamma by its mean", (m, shape) -> gamma(shape, shape.div(m.prior("mean", logNormal(0, 3))))),
                ofShape("gamma by its rate", (m, shape) -> gamma(shape, m.prior("rate", logNormal(25, 20)))),
                ofShape(
                        "inverse gamma",
                        (m, shape) -> inverseGamma(shape, shape.times(m.prior("mean", logNormal(0, 3))))),
                of("gamma in groups", chiSquared(ROWS - 4), m -> {
                    Real shape = huge(m);
                    Vec means = m.prior("mean", logNormal(0, 3), 4);
                    double[] y = rows(i -> (1 + GROUPS[i]) * (1 + CV * NOISE[i]));
                    m.likelihood("y", gamma(shape, shape.div(means.at(GROUPS))), y);
                    return shape.times(CV * CV * squares(4));
                }),
                of("gamma in a loop", SCATTER, m -> {
                    Real shape = huge(m);
                    Real mean = m.prior("mean", logNormal(0, 3));
                    for (int i = 0; i < ROWS; i++) {
                        m.likelihood("y" + i, gamma(shape, shape.div(mean)), 5 * (1 + CV * NOISE[i]));
                    }
                    return shape.times(CV * CV * squares(1));
                }),
                of("gamma with a known shape", gamma(1e14 * ROWS, 1), m -> {
                    Real rate = m.prior("rate", gamma(1e-3, 1e-3));
                    double[] y = around(5e14, 5e7);
                    m.likelihood("y", gamma(1e14, rate), y);
                    return rate.times(Arrays.stream(y).sum());
                }),
                of("beta", SCATTER, m -> {
                    Real size = huge(m);
                    Real mean = m.prior("mean", beta(1, 1));
                    m.likelihood("y", beta(size.times(mean), size.times(real(1).minus(mean))), around(0.2, CV));
                    return size.times(CV * CV * squares(1) / (0.2 * 0.8));
                }),
                of("beta near 0", gamma(3 * ROWS, 1), m -> {
                    Real b = huge(m);
                    double[] y = gamma(3, 1e15).sample(ROWS, 1);
                    m.likelihood("y", beta(real(3), b), y);
                    return b.times(Arrays.stream(y).sum());
                }),
                of("Dirichlet", chiSquared(2 * (ROWS - 1)), HugeCase::dirichletRows),
                of("Weibull", gamma(ROWS, 1), m -> {
                    Real scale = m.prior("scale", logNormal(0, 3));
                    double[] y = weibull(1e10, 5).sample(ROWS, 1);
                    m.likelihood("y", weibull(real(1e10), scale), y);
                    return sum(exp(log1p(vec(y).minus(scale).div(scale)).times(1e10)));
                }),
                of("von Mises", SCATTER, m -> {
                    Real concentration = huge(m);
                    m.likelihood("y", vonMises(m.prior("mean", uniform(0, 2)), concentration), around(1, 1e-7));
                    return concentration.times(1e-14 * squares(1));
                }));
    }

    private static List<HugeCase> ofCounts() {
        return List.of(
                of("negative binomial", SCATTER, m -> {
                    Real dispersion = huge(m);
                    Real mean = m.prior("mean", logNormal(30, 10));
                    m.likelihood("y", negativeBinomial(mean, dispersion), whole(around(4e15, 2e10)));
                    return dispersion.times(25e-12 * squares(1));
                }),
                of("negative binomial of huge counts", gamma(3 * ROWS, 1), m -> {
                    Real mean = m.prior("mean", logNormal(30, 20));
                    double[] y = whole(gamma(3, 3e-14).sample(ROWS, 1));
                    m.likelihood("y", negativeBinomial(mean, real(3)), y);
                    return real(3 * Arrays.stream(y).sum()).div(mean);
                }),
                of("beta-binomial", SCATTER, m -> {
                    Real size = huge(m);
                    Real mean = m.prior("mean", beta(1, 1));
                    Expr b = size.times(real(1).minus(mean));
                    m.likelihood("y", betaBinomial(real(4e15), size.times(mean), b), whole(around(8e14, 8e9)));
                    return size.times(4e-12 * squares(1) / (0.2 * 0.8));
                }),
                of("Poisson with exposures", normal(0, 1), m -> {
                    Real rate = m.prior("rate", gamma(1, 1e-12));
                    double[] times = rows(i -> 1 + i % 7);
                    double[] y = whole(rows(i -> 1e12 * times[i] + 1e6 * NOISE[i]));
                    m.likelihood("y", poisson(rate.times(vec(times))), y);
                    double total = Arrays.stream(y).sum();
                    return rate.times(Arrays.stream(times).sum()).minus(total).div(Math.sqrt(total));
                }),
                of("Poisson regression", normal(0, 1), m -> {
                    Real slope = m.prior("slope", normal(0, 1));
                    Expr eta = m.prior("level", normal(25, 10)).plus(slope.times(vec(rows(i -> i % 2))));
                    m.likelihood("y", poissonLog(eta), rows(i -> i % 2 == 0 ? 1e13 + i - 499 : 2e13 + i - 500));
                    return slope.minus(Math.log(2)).div(Math.sqrt((1 / 1e13 + 1 / 2e13) / 500));
                }),
                ofChance("binomial", (m, p) -> m.likelihood("y", binomial(real(1e15), p), new double[] {2e14, 2e14})),
                ofChance(
                        "binomial on the logit scale",
                        (m, p) -> m.likelihood("y", binomialLogit(real(2e15), logit(p)), 4e14)),
                of("multinomial", normal(0, 1), m -> {
                    Vec p = m.prior("p", dirichlet(vec(1, 1, 1, 1)));
                    m.likelihood("y", multinomial(real(2e15), p), new double[] {4e14, 0, 6e14, 1e15});
                    return p.at(0).minus(0.2).div(Math.sqrt(0.2 * 0.8 / 2e15));
                }),
                ofLimit("Student's t", df -> studentT(df, real(0), real(1)), NOISE),
                ofLimit(
                        "negative binomial near a Poisson",
                        size -> negativeBinomial(real(4), size),
                        poisson(4).sample(ROWS, 1)),
                ofLimit(
                        "beta-binomial near a binomial",
                        size -> betaBinomial(real(9), size, size),
                        binomial(9, 0.5).sample(ROWS, 1)));
    }

    private static HugeCase of(String name, Distribution exact, Function<Model.Builder, Real> statements) {
        Model.Builder m = Model.builder();
        Real pivot = statements.apply(m);
        return new HugeCase(name, m.build(), pivot, exact);
    }

    private static HugeCase ofShape(String name, BiFunction<Model.Builder, Real, Distribution> family) {
        return of(name, SCATTER, m -> {
            Real shape = huge(m);
            m.likelihood("y", family.apply(m, shape), around(5, 5 * CV));
            return shape.times(CV * CV * squares(1));
        });
    }

    /** A fifth of 2e15 trials succeed. */
    private static HugeCase ofChance(String name, BiFunction<Model.Builder, Real, Model.Builder> likelihood) {
        return of(name, normal(0, 1), m -> {
            Real p = m.prior("p", beta(1, 1));
            likelihood.apply(m, p);
            return p.minus(0.2).div(Math.sqrt(0.2 * 0.8 / 2e15));
        });
    }

    /** The family has all but reached its limit, so the data say nothing. */
    private static HugeCase ofLimit(String name, Function<Real, Distribution> family, double[] y) {
        return of(name, logNormal(36, 1), m -> {
            Real size = m.prior("size", logNormal(36, 1));
            m.likelihood("y", family.apply(size), y);
            return size;
        });
    }

    /** Two contrasts of the shares 1/4, 1/4 and 1/2 are independent, with variances of 1/2 and 1/4 over the size. */
    private static Real dirichletRows(Model.Builder m) {
        Real size = huge(m);
        double[][] y = new double[ROWS][];
        for (int i = 0; i < ROWS; i++) {
            double difference = Math.sqrt(0.5) * CV * NOISE[i];
            double last = 0.5 + 0.5 * CV * NOISE[ROWS - 1 - i];
            y[i] = new double[] {(1 - last + difference) / 2, (1 - last - difference) / 2, last};
        }
        m.likelihood("y", dirichlet(m.prior("mean", dirichlet(vec(1, 1, 1))).times(size)), y);
        return size.times(2 * CV * CV * squares(1));
    }

    private static Real huge(Model.Builder m) {
        return m.prior("size", logNormal(25, 20));
    }

    private static double[] rows(IntToDoubleFunction row) {
        return IntStream.range(0, ROWS).mapToDouble(row).toArray();
    }

    private static double[] around(double mean, double sd) {
        return rows(i -> mean + sd * NOISE[i]);
    }

    private static double[] whole(double[] values) {
        return Arrays.stream(values).map(Math::rint).toArray();
    }

    /** The noise's sum of squares about the means of this many groups. */
    private static double squares(int groups) {
        double[] totals = new double[groups];
        IntStream.range(0, ROWS).forEach(i -> totals[i % groups] += NOISE[i]);
        return Arrays.stream(NOISE).map(z -> z * z).sum()
                - Arrays.stream(totals).map(total -> total * total).sum() * groups / ROWS;
    }

    @Override
    public String toString() {
        return name;
    }
}
