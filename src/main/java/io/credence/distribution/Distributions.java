package io.credence.distribution;

import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.vec;

import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Indices;
import io.credence.internal.language.distribution.Checked;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.family.*;
import io.credence.internal.language.family.combinator.*;
import io.credence.internal.language.family.multivariate.*;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.distribution.IntegerDistribution;
import org.apache.commons.math3.distribution.RealDistribution;

/** The built-in families. Meant for {@code import static io.credence.distribution.Distributions.*}. */
public final class Distributions {
    private Distributions() {}

    /** The normal, by its standard deviation. */
    public static Distribution normal(Expr mean, Expr sd) {
        return Checked.of(new Normal(mean, sd));
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(Expr mean, double sd) {
        return normal(mean, real(sd));
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(double mean, Expr sd) {
        return normal(real(mean), sd);
    }

    /** The normal, by its standard deviation. */
    public static Distribution normal(double mean, double sd) {
        return normal(real(mean), real(sd));
    }

    /** Student's t. */
    public static Distribution studentT(Expr df, Expr location, Expr scale) {
        return Checked.of(new StudentT(df, location, scale));
    }

    /** Student's t. */
    public static Distribution studentT(Expr df, Expr location, double scale) {
        return studentT(df, location, real(scale));
    }

    /** Student's t. */
    public static Distribution studentT(Expr df, double location, Expr scale) {
        return studentT(df, real(location), scale);
    }

    /** Student's t. */
    public static Distribution studentT(Expr df, double location, double scale) {
        return studentT(df, real(location), real(scale));
    }

    /** Student's t. */
    public static Distribution studentT(double df, Expr location, Expr scale) {
        return studentT(real(df), location, scale);
    }

    /** Student's t. */
    public static Distribution studentT(double df, Expr location, double scale) {
        return studentT(real(df), location, real(scale));
    }

    /** Student's t. */
    public static Distribution studentT(double df, double location, Expr scale) {
        return studentT(real(df), real(location), scale);
    }

    /** Student's t. */
    public static Distribution studentT(double df, double location, double scale) {
        return studentT(real(df), real(location), real(scale));
    }

    /** The Cauchy. */
    public static Distribution cauchy(Expr location, Expr scale) {
        return Checked.of(new Cauchy(location, scale));
    }

    /** The Cauchy. */
    public static Distribution cauchy(Expr location, double scale) {
        return cauchy(location, real(scale));
    }

    /** The Cauchy. */
    public static Distribution cauchy(double location, Expr scale) {
        return cauchy(real(location), scale);
    }

    /** The Cauchy. */
    public static Distribution cauchy(double location, double scale) {
        return cauchy(real(location), real(scale));
    }

    /** The double exponential. */
    public static Distribution laplace(Expr location, Expr scale) {
        return Checked.of(new Laplace(location, scale));
    }

    /** The double exponential. */
    public static Distribution laplace(Expr location, double scale) {
        return laplace(location, real(scale));
    }

    /** The double exponential. */
    public static Distribution laplace(double location, Expr scale) {
        return laplace(real(location), scale);
    }

    /** The double exponential. */
    public static Distribution laplace(double location, double scale) {
        return laplace(real(location), real(scale));
    }

    /** The logistic. */
    public static Distribution logistic(Expr location, Expr scale) {
        return Checked.of(new Logistic(location, scale));
    }

    /** The logistic. */
    public static Distribution logistic(Expr location, double scale) {
        return logistic(location, real(scale));
    }

    /** The logistic. */
    public static Distribution logistic(double location, Expr scale) {
        return logistic(real(location), scale);
    }

    /** The logistic. */
    public static Distribution logistic(double location, double scale) {
        return logistic(real(location), real(scale));
    }

    /** The Gumbel, with its long tail to the right. */
    public static Distribution gumbel(Expr location, Expr scale) {
        return Checked.of(new Gumbel(location, scale));
    }

    /** The Gumbel, with its long tail to the right. */
    public static Distribution gumbel(Expr location, double scale) {
        return gumbel(location, real(scale));
    }

    /** The Gumbel, with its long tail to the right. */
    public static Distribution gumbel(double location, Expr scale) {
        return gumbel(real(location), scale);
    }

    /** The Gumbel, with its long tail to the right. */
    public static Distribution gumbel(double location, double scale) {
        return gumbel(real(location), real(scale));
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(Expr location, Expr scale, Expr shape) {
        return Checked.of(new SkewNormal(location, scale, shape));
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(Expr location, Expr scale, double shape) {
        return skewNormal(location, scale, real(shape));
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(Expr location, double scale, Expr shape) {
        return skewNormal(location, real(scale), shape);
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(Expr location, double scale, double shape) {
        return skewNormal(location, real(scale), real(shape));
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(double location, Expr scale, Expr shape) {
        return skewNormal(real(location), scale, shape);
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(double location, Expr scale, double shape) {
        return skewNormal(real(location), scale, real(shape));
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(double location, double scale, Expr shape) {
        return skewNormal(real(location), real(scale), shape);
    }

    /** Azzalini's skew normal. */
    public static Distribution skewNormal(double location, double scale, double shape) {
        return skewNormal(real(location), real(scale), real(shape));
    }

    /** The improper density 1 on every number, with no draw. Truncated at a parameter, it is jointly flat with that. */
    public static Distribution flat() {
        return Checked.of(Flat.REAL_LINE);
    }

    /** The absolute value of a normal with mean 0. */
    public static Distribution halfNormal(Expr sd) {
        return Checked.of(new HalfNormal(sd));
    }

    /** The absolute value of a normal with mean 0. */
    public static Distribution halfNormal(double sd) {
        return halfNormal(real(sd));
    }

    /** The absolute value of a Cauchy with location 0. */
    public static Distribution halfCauchy(Expr scale) {
        return Checked.of(new HalfCauchy(scale));
    }

    /** The absolute value of a Cauchy with location 0. */
    public static Distribution halfCauchy(double scale) {
        return halfCauchy(real(scale));
    }

    /** The absolute value of a Student's t with location 0. */
    public static Distribution halfStudentT(Expr df, Expr scale) {
        return Checked.of(new HalfStudentT(df, scale));
    }

    /** The absolute value of a Student's t with location 0. */
    public static Distribution halfStudentT(Expr df, double scale) {
        return halfStudentT(df, real(scale));
    }

    /** The absolute value of a Student's t with location 0. */
    public static Distribution halfStudentT(double df, Expr scale) {
        return halfStudentT(real(df), scale);
    }

    /** The absolute value of a Student's t with location 0. */
    public static Distribution halfStudentT(double df, double scale) {
        return halfStudentT(real(df), real(scale));
    }

    /** The exponential of a normal. */
    public static Distribution logNormal(Expr meanLog, Expr sdLog) {
        return Checked.of(new LogNormal(meanLog, sdLog));
    }

    /** The exponential of a normal. */
    public static Distribution logNormal(Expr meanLog, double sdLog) {
        return logNormal(meanLog, real(sdLog));
    }

    /** The exponential of a normal. */
    public static Distribution logNormal(double meanLog, Expr sdLog) {
        return logNormal(real(meanLog), sdLog);
    }

    /** The exponential of a normal. */
    public static Distribution logNormal(double meanLog, double sdLog) {
        return logNormal(real(meanLog), real(sdLog));
    }

    /** The exponential, with mean 1/rate. */
    public static Distribution exponential(Expr rate) {
        return Checked.of(new Exponential(rate));
    }

    /** The exponential, with mean 1/rate. */
    public static Distribution exponential(double rate) {
        return exponential(real(rate));
    }

    /** The gamma, with mean shape/rate. */
    public static Distribution gamma(Expr shape, Expr rate) {
        return Checked.of(new Gamma(shape, rate));
    }

    /** The gamma, with mean shape/rate. */
    public static Distribution gamma(Expr shape, double rate) {
        return gamma(shape, real(rate));
    }

    /** The gamma, with mean shape/rate. */
    public static Distribution gamma(double shape, Expr rate) {
        return gamma(real(shape), rate);
    }

    /** The gamma, with mean shape/rate. */
    public static Distribution gamma(double shape, double rate) {
        return gamma(real(shape), real(rate));
    }

    /** The reciprocal of a gamma whose rate is this scale. */
    public static Distribution inverseGamma(Expr shape, Expr scale) {
        return Checked.of(new InverseGamma(shape, scale));
    }

    /** The reciprocal of a gamma whose rate is this scale. */
    public static Distribution inverseGamma(Expr shape, double scale) {
        return inverseGamma(shape, real(scale));
    }

    /** The reciprocal of a gamma whose rate is this scale. */
    public static Distribution inverseGamma(double shape, Expr scale) {
        return inverseGamma(real(shape), scale);
    }

    /** The reciprocal of a gamma whose rate is this scale. */
    public static Distribution inverseGamma(double shape, double scale) {
        return inverseGamma(real(shape), real(scale));
    }

    /** The chi-squared. */
    public static Distribution chiSquared(Expr df) {
        return Checked.of(new ChiSquared(df));
    }

    /** The chi-squared. */
    public static Distribution chiSquared(double df) {
        return chiSquared(real(df));
    }

    /** The Weibull, with survival exp(−(x/scale)^shape). */
    public static Distribution weibull(Expr shape, Expr scale) {
        return Checked.of(new Weibull(shape, scale));
    }

    /** The Weibull, with survival exp(−(x/scale)^shape). */
    public static Distribution weibull(Expr shape, double scale) {
        return weibull(shape, real(scale));
    }

    /** The Weibull, with survival exp(−(x/scale)^shape). */
    public static Distribution weibull(double shape, Expr scale) {
        return weibull(real(shape), scale);
    }

    /** The Weibull, with survival exp(−(x/scale)^shape). */
    public static Distribution weibull(double shape, double scale) {
        return weibull(real(shape), real(scale));
    }

    /** The Pareto, which starts at its minimum. */
    public static Distribution pareto(Expr minimum, Expr shape) {
        return Checked.of(new Pareto(minimum, shape));
    }

    /** The Pareto, which starts at its minimum. */
    public static Distribution pareto(Expr minimum, double shape) {
        return pareto(minimum, real(shape));
    }

    /** The Pareto, which starts at its minimum. */
    public static Distribution pareto(double minimum, Expr shape) {
        return pareto(real(minimum), shape);
    }

    /** The Pareto, which starts at its minimum. */
    public static Distribution pareto(double minimum, double shape) {
        return pareto(real(minimum), real(shape));
    }

    /** The inverse Gaussian, with variance mean³/shape. */
    public static Distribution inverseGaussian(Expr mean, Expr shape) {
        return Checked.of(new InverseGaussian(mean, shape));
    }

    /** The inverse Gaussian, with variance mean³/shape. */
    public static Distribution inverseGaussian(Expr mean, double shape) {
        return inverseGaussian(mean, real(shape));
    }

    /** The inverse Gaussian, with variance mean³/shape. */
    public static Distribution inverseGaussian(double mean, Expr shape) {
        return inverseGaussian(real(mean), shape);
    }

    /** The inverse Gaussian, with variance mean³/shape. */
    public static Distribution inverseGaussian(double mean, double shape) {
        return inverseGaussian(real(mean), real(shape));
    }

    /** The improper density 1 on the numbers from 0. It has no draw. */
    public static Distribution halfFlat() {
        return Checked.of(Flat.HALF_LINE);
    }

    /** The uniform. */
    public static Distribution uniform(Expr lower, Expr upper) {
        return Checked.of(new Uniform(lower, upper));
    }

    /** The uniform. */
    public static Distribution uniform(Expr lower, double upper) {
        return uniform(lower, real(upper));
    }

    /** The uniform. */
    public static Distribution uniform(double lower, Expr upper) {
        return uniform(real(lower), upper);
    }

    /** The uniform. */
    public static Distribution uniform(double lower, double upper) {
        return uniform(real(lower), real(upper));
    }

    /** The beta, with mean a/(a + b). */
    public static Distribution beta(Expr a, Expr b) {
        return Checked.of(new Beta(a, b));
    }

    /** The beta, with mean a/(a + b). */
    public static Distribution beta(Expr a, double b) {
        return beta(a, real(b));
    }

    /** The beta, with mean a/(a + b). */
    public static Distribution beta(double a, Expr b) {
        return beta(real(a), b);
    }

    /** The beta, with mean a/(a + b). */
    public static Distribution beta(double a, double b) {
        return beta(real(a), real(b));
    }

    /** The von Mises, for angles from −π to π. */
    public static Distribution vonMises(Expr mean, Expr concentration) {
        return Checked.of(new VonMises(mean, concentration));
    }

    /** The von Mises, for angles from −π to π. */
    public static Distribution vonMises(Expr mean, double concentration) {
        return vonMises(mean, real(concentration));
    }

    /** The von Mises, for angles from −π to π. */
    public static Distribution vonMises(double mean, Expr concentration) {
        return vonMises(real(mean), concentration);
    }

    /** The von Mises, for angles from −π to π. */
    public static Distribution vonMises(double mean, double concentration) {
        return vonMises(real(mean), real(concentration));
    }

    /** 1 with probability p, and otherwise 0. */
    public static Distribution bernoulli(Expr p) {
        return Checked.of(new Bernoulli(p));
    }

    /** 1 with probability p, and otherwise 0. */
    public static Distribution bernoulli(double p) {
        return bernoulli(real(p));
    }

    /** 1 with probability invLogit(eta), and otherwise 0. */
    public static Distribution bernoulliLogit(Expr eta) {
        return Checked.of(new BernoulliLogit(eta));
    }

    /** 1 with probability invLogit(eta), and otherwise 0. */
    public static Distribution bernoulliLogit(double eta) {
        return bernoulliLogit(real(eta));
    }

    /** The successes in n trials of probability p. */
    public static Distribution binomial(Expr n, Expr p) {
        return Checked.of(new Binomial(n, p));
    }

    /** The successes in n trials of probability p. */
    public static Distribution binomial(Expr n, double p) {
        return binomial(n, real(p));
    }

    /** The successes in n trials of probability p. */
    public static Distribution binomial(double n, Expr p) {
        return binomial(real(n), p);
    }

    /** The successes in n trials of probability p. */
    public static Distribution binomial(double n, double p) {
        return binomial(real(n), real(p));
    }

    /** The successes in n trials of probability invLogit(eta). */
    public static Distribution binomialLogit(Expr n, Expr eta) {
        return Checked.of(new BinomialLogit(n, eta));
    }

    /** The successes in n trials of probability invLogit(eta). */
    public static Distribution binomialLogit(Expr n, double eta) {
        return binomialLogit(n, real(eta));
    }

    /** The successes in n trials of probability invLogit(eta). */
    public static Distribution binomialLogit(double n, Expr eta) {
        return binomialLogit(real(n), eta);
    }

    /** The successes in n trials of probability invLogit(eta). */
    public static Distribution binomialLogit(double n, double eta) {
        return binomialLogit(real(n), real(eta));
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(Expr n, Expr a, Expr b) {
        return Checked.of(new BetaBinomial(n, a, b));
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(Expr n, Expr a, double b) {
        return betaBinomial(n, a, real(b));
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(Expr n, double a, Expr b) {
        return betaBinomial(n, real(a), b);
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(Expr n, double a, double b) {
        return betaBinomial(n, real(a), real(b));
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(double n, Expr a, Expr b) {
        return betaBinomial(real(n), a, b);
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(double n, Expr a, double b) {
        return betaBinomial(real(n), a, real(b));
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(double n, double a, Expr b) {
        return betaBinomial(real(n), real(a), b);
    }

    /** The successes in n trials whose shared probability is a beta. */
    public static Distribution betaBinomial(double n, double a, double b) {
        return betaBinomial(real(n), real(a), real(b));
    }

    /** The Poisson. */
    public static Distribution poisson(Expr rate) {
        return Checked.of(new Poisson(rate));
    }

    /** The Poisson. */
    public static Distribution poisson(double rate) {
        return poisson(real(rate));
    }

    /** The Poisson with rate exp(eta). */
    public static Distribution poissonLog(Expr eta) {
        return Checked.of(new PoissonLog(eta));
    }

    /** The Poisson with rate exp(eta). */
    public static Distribution poissonLog(double eta) {
        return poissonLog(real(eta));
    }

    /** Counts with variance mean + mean²/dispersion. */
    public static Distribution negativeBinomial(Expr mean, Expr dispersion) {
        return Checked.of(new NegativeBinomial(mean, dispersion));
    }

    /** Counts with variance mean + mean²/dispersion. */
    public static Distribution negativeBinomial(Expr mean, double dispersion) {
        return negativeBinomial(mean, real(dispersion));
    }

    /** Counts with variance mean + mean²/dispersion. */
    public static Distribution negativeBinomial(double mean, Expr dispersion) {
        return negativeBinomial(real(mean), dispersion);
    }

    /** Counts with variance mean + mean²/dispersion. */
    public static Distribution negativeBinomial(double mean, double dispersion) {
        return negativeBinomial(real(mean), real(dispersion));
    }

    /** The failures before the first success, from 0. */
    public static Distribution geometric(Expr p) {
        return Checked.of(new Geometric(p));
    }

    /** The failures before the first success, from 0. */
    public static Distribution geometric(double p) {
        return geometric(real(p));
    }

    /** The whole numbers from lower to upper, both included. */
    public static Distribution discreteUniform(Expr lower, Expr upper) {
        return Checked.of(new DiscreteUniform(lower, upper));
    }

    /** The whole numbers from lower to upper, both included. */
    public static Distribution discreteUniform(Expr lower, double upper) {
        return discreteUniform(lower, real(upper));
    }

    /** The whole numbers from lower to upper, both included. */
    public static Distribution discreteUniform(double lower, Expr upper) {
        return discreteUniform(real(lower), upper);
    }

    /** The whole numbers from lower to upper, both included. */
    public static Distribution discreteUniform(double lower, double upper) {
        return discreteUniform(real(lower), real(upper));
    }

    /** An index from 0, with these probabilities. A matrix gives one vector for each row of data. */
    public static Distribution categorical(Expr p) {
        return Checked.of(new Categorical(p));
    }

    /** An index from 0, with these probabilities. */
    public static Distribution categorical(double... p) {
        return categorical(vec(p));
    }

    /** An index from 0, with probabilities softmax(eta). A matrix gives one vector for each row of data. */
    public static Distribution categoricalLogit(Expr eta) {
        return Checked.of(new CategoricalLogit(eta));
    }

    /** An index from 0, with probabilities softmax(eta). */
    public static Distribution categoricalLogit(double... eta) {
        return categoricalLogit(vec(eta));
    }

    /** A grade from 0: how many of the increasing cutpoints lie below eta plus logistic noise. */
    public static Distribution orderedLogistic(Expr eta, Vec cutpoints) {
        return Checked.of(new OrderedLogistic(eta, cutpoints));
    }

    /** A grade from 0: how many of the increasing cutpoints lie below eta plus logistic noise. */
    public static Distribution orderedLogistic(double eta, Vec cutpoints) {
        return orderedLogistic(real(eta), cutpoints);
    }

    /** A draw from one of the parts, chosen with these probabilities. */
    public static Distribution mixture(Vec weights, Distribution... parts) {
        return Mixture.of(weights, parts);
    }

    /** A mixture with one row of weights for each row of data. */
    public static Distribution mixture(Mat weights, Distribution... parts) {
        return Mixture.of(weights, parts);
    }

    /** 0 with this probability, and otherwise a draw from the distribution. */
    public static Distribution zeroInflated(Expr zeroChance, Distribution distribution) {
        return Checked.of(new ZeroInflated(zeroChance, Checked.of(distribution)));
    }

    /** 0 with this probability, and otherwise a draw from the distribution. */
    public static Distribution zeroInflated(double zeroChance, Distribution distribution) {
        return zeroInflated(real(zeroChance), distribution);
    }

    /** Values beyond a bound are recorded as that bound. Either bound may be infinite. */
    public static Distribution censored(Distribution distribution, Expr lower, Expr upper) {
        return Censored.of(Checked.of(distribution), lower, upper);
    }

    /** Values beyond a bound are recorded as that bound. Either bound may be infinite. */
    public static Distribution censored(Distribution distribution, Expr lower, double upper) {
        return censored(distribution, lower, real(upper));
    }

    /** Values beyond a bound are recorded as that bound. Either bound may be infinite. */
    public static Distribution censored(Distribution distribution, double lower, Expr upper) {
        return censored(distribution, real(lower), upper);
    }

    /** Values beyond a bound are recorded as that bound. Either bound may be infinite. */
    public static Distribution censored(Distribution distribution, double lower, double upper) {
        return censored(distribution, real(lower), real(upper));
    }

    /** A commons-math3 distribution. Its own generator is never used: draws follow the seed of the run. */
    public static Distribution from(RealDistribution distribution) {
        return CommonsMath.adapt(distribution);
    }

    /** A commons-math3 distribution. Its own generator is never used: draws follow the seed of the run. */
    public static Distribution from(IntegerDistribution distribution) {
        return CommonsMath.adapt(distribution);
    }

    /** A family in plain Java, whose functions are given the values of these arguments. */
    public static CustomDistribution custom(String name, Support support, Expr... arguments) {
        return CustomDistribution.of(name, support, List.of(arguments));
    }

    /** A family in plain Java, whose arguments are any mix of numbers, arrays of doubles and expressions. */
    public static CustomDistribution custom(String name, Support support, Object... arguments) {
        return CustomDistribution.of(name, support, List.of(arguments));
    }

    /** Probabilities that sum to 1. A matrix gives one alpha for each row. */
    public static VectorDistribution dirichlet(Expr alpha) {
        return Law.checked(new Dirichlet(alpha));
    }

    /** Probabilities that sum to 1. A matrix gives one alpha for each row. */
    public static VectorDistribution dirichlet(double[] alpha) {
        return dirichlet(vec(alpha));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(Expr n, Expr p) {
        return Law.checked(new Multinomial(n, p));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(Expr n, double[] p) {
        return multinomial(n, vec(p));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(double n, Expr p) {
        return multinomial(real(n), p);
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(double n, double[] p) {
        return multinomial(real(n), vec(p));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(Expr mean, Mat covariance) {
        return Law.checked(
                new MultivariateNormal("multivariateNormal", mean, Spread.ofCovariance("covariance", covariance)));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(Expr mean, double[][] covariance) {
        return multivariateNormal(mean, mat(covariance));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(double[] mean, Mat covariance) {
        return multivariateNormal(vec(mean), covariance);
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(double[] mean, double[][] covariance) {
        return multivariateNormal(vec(mean), mat(covariance));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(Expr mean, Mat factor) {
        return Law.checked(
                new MultivariateNormal("multivariateNormalCholesky", mean, Spread.ofFactor("factor", factor)));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(Expr mean, double[][] factor) {
        return multivariateNormalCholesky(mean, mat(factor));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(double[] mean, Mat factor) {
        return multivariateNormalCholesky(vec(mean), factor);
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(double[] mean, double[][] factor) {
        return multivariateNormalCholesky(vec(mean), mat(factor));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, Expr location, Mat scale) {
        return Law.checked(new MultivariateStudentT(df, location, Spread.ofCovariance("scale", scale)));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, Expr location, double[][] scale) {
        return multivariateStudentT(df, location, mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, double[] location, Mat scale) {
        return multivariateStudentT(df, vec(location), scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, double[] location, double[][] scale) {
        return multivariateStudentT(df, vec(location), mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, Expr location, Mat scale) {
        return multivariateStudentT(real(df), location, scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, Expr location, double[][] scale) {
        return multivariateStudentT(real(df), location, mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, double[] location, Mat scale) {
        return multivariateStudentT(real(df), vec(location), scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, double[] location, double[][] scale) {
        return multivariateStudentT(real(df), vec(location), mat(scale));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(Real df, Mat scale) {
        return Law.checked(new Wishart(df, Spread.ofCovariance("scale", scale)));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(Real df, double[][] scale) {
        return wishart(df, mat(scale));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(double df, Mat scale) {
        return wishart(real(df), scale);
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(double df, double[][] scale) {
        return wishart(real(df), mat(scale));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(Real df, Mat scale) {
        return Law.checked(new InverseWishart(df, Spread.ofCovariance("scale", scale)));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(Real df, double[][] scale) {
        return inverseWishart(df, mat(scale));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(double df, Mat scale) {
        return inverseWishart(real(df), scale);
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(double df, double[][] scale) {
        return inverseWishart(real(df), mat(scale));
    }

    /** Cholesky factors of correlation matrices: uniform at eta = 1, and nearer the identity above. */
    public static MatrixDistribution lkjCholesky(int size, Real eta) {
        return Law.checked(new LkjCholesky(size, eta));
    }

    /** Cholesky factors of correlation matrices: uniform at eta = 1, and nearer the identity above. */
    public static MatrixDistribution lkjCholesky(int size, double eta) {
        return lkjCholesky(size, real(eta));
    }

    /**
     * n values of a continuous distribution, given that they increase. If its arguments are numbers, these are n sorted
     * draws, and the density is normalised. If they are vectors, element i has the i-th distribution and the density is
     * their plain product over increasing values: it lacks the chance of that order, which matters if the arguments are
     * parameters and for model evidence, and it has no draw.
     */
    public static VectorDistribution ordered(Distribution distribution, int n) {
        return Law.checked(new Ordered(Checked.of(distribution), n));
    }

    /** n values: the first from {@code start}, and each of the rest the one before plus an independent step. */
    public static VectorDistribution randomWalk(Distribution start, Distribution step, int n) {
        return Law.checked(new RandomWalk(Checked.of(start), Checked.of(step), n));
    }

    /** A vector with one independent element from each part. Arguments that are vectors run over the rows of data. */
    public static VectorDistribution independent(Distribution... parts) {
        return Law.checked(new Independent(Parts.of("independent", parts)));
    }

    /** A whole vector from one of the parts, which is summed out. */
    public static VectorDistribution mixture(Vec weights, VectorDistribution... parts) {
        return Law.checked(VectorMixture.of(weights, parts));
    }

    /** A whole vector from one of the parts, with a row of weights for each row of data. */
    public static VectorDistribution mixture(Mat weights, VectorDistribution... parts) {
        return Law.checked(VectorMixture.of(weights, parts));
    }

    /**
     * A series of n numbers, each from the emission of the state that a Markov chain is then in. The states are summed
     * out. {@code initial} gives the chances of the first, and row i of {@code transition} those of the one after i.
     */
    public static VectorDistribution hiddenMarkov(Vec initial, Mat transition, int n, Distribution... emissions) {
        return hiddenMarkov(MarkovChain.of(initial, transition, n), emissions);
    }

    /**
     * The same with a row at each of the n steps. For several series, give each state {@link #independent} emissions.
     */
    public static MatrixDistribution hiddenMarkov(Vec initial, Mat transition, int n, VectorDistribution... emissions) {
        return hiddenMarkov(MarkovChain.of(initial, transition, n), emissions);
    }

    /**
     * A number for each row of any chain, from the emission of its state there. The states are summed out, and
     * {@code Posterior.states} draws them afterwards. The data may be {@code Observed} with gaps.
     */
    public static VectorDistribution hiddenMarkov(MarkovChain chain, Distribution... emissions) {
        return Law.checked(
                new HiddenMarkov.OfNumbers(HiddenMarkov.of(chain, emissions), Indices.run(0, chain.length())));
    }

    /** The same with a vector for each row of the chain. */
    public static MatrixDistribution hiddenMarkov(MarkovChain chain, VectorDistribution... emissions) {
        return Law.checked(new HiddenMarkov.OfRows(HiddenMarkov.of(chain, emissions)));
    }

    /** A family of vectors in plain Java. Its arguments are numbers, arrays of doubles or expressions. */
    public static CustomVectorDistribution customVector(String name, Support support, int length, Object... arguments) {
        List<Expr> values = Arrays.stream(arguments)
                .map(argument -> CustomDistribution.expression(name, argument))
                .toList();
        return Law.checked(new CustomVectorDistribution(name, support, length, values, null, null));
    }
}
