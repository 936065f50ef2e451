package io.credence.generated.analysis;

import io.credence.generated.soak.Dice;
import io.credence.random.Rng;
import io.credence.regression.Regression;
import java.util.List;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How an outcome y follows its linear predictor η, in plain Java. {@code own} holds the family's scales, and
 * {@code size} is a binomial's trials or a Poisson's exposure.
 */
enum Family {
    NORMAL,
    LOG_NORMAL,
    STUDENT_T,
    BERNOULLI,
    BINOMIAL,
    POISSON,
    NEGATIVE_BINOMIAL,
    GAMMA,
    WEIBULL;

    boolean isInUnitsOfY() {
        return this == NORMAL || this == STUDENT_T;
    }

    boolean isGaussian() {
        return this == NORMAL || this == LOG_NORMAL;
    }

    Regression regression(String right) {
        String formula = "y ~ " + right;
        return switch (this) {
            case NORMAL -> Regression.normal(formula);
            case LOG_NORMAL -> Regression.logNormal(formula);
            case STUDENT_T -> Regression.studentT(formula);
            case BERNOULLI -> Regression.bernoulli(formula);
            case BINOMIAL -> Regression.binomial("y | trials(size) ~ " + right);
            case POISSON -> Regression.poisson(formula + " + offset(log(size))");
            case NEGATIVE_BINOMIAL -> Regression.negativeBinomial(formula);
            case GAMMA -> Regression.gamma(formula);
            case WEIBULL -> Regression.weibull(formula);
        };
    }

    int size(Row row) {
        return this == BINOMIAL || this == POISSON ? row.size() : 1;
    }

    List<Scale> scales(Dice dice, double unit) {
        Scale sigma = Scale.sd("sigma", Extent::spread, unit * dice.between(0.05, 1.5));
        return switch (this) {
            case NORMAL, LOG_NORMAL -> List.of(sigma);
            case STUDENT_T -> List.of(sigma, Scale.gamma("df", 2, 0.1, dice.between(3, 30)));
            case BERNOULLI, BINOMIAL, POISSON -> List.of();
            case NEGATIVE_BINOMIAL -> List.of(Scale.logNormal("dispersion", Math.E, 2, dice.between(0.7, 30)));
            case GAMMA, WEIBULL -> List.of(Scale.logNormal("shape", Math.E, 2, dice.between(0.7, 10)));
        };
    }

    /** A likely mean of η. */
    double centre(Dice dice, double unit) {
        return switch (this) {
            case NORMAL, STUDENT_T -> unit * dice.pick(0, 5, -1000);
            case BERNOULLI, BINOMIAL -> dice.pick(-2.0, 0.0, 1.0);
            case POISSON -> dice.pick(-3, -1, 3);
            case NEGATIVE_BINOMIAL -> dice.pick(0, 2, 5);
            case LOG_NORMAL, GAMMA, WEIBULL -> dice.pick(-6, 1, 11);
        };
    }

    Extent extent(double[] y, double[] sizes) {
        double total = StatUtils.sum(y);
        double half = this == GAMMA || this == WEIBULL ? 0 : 0.5;
        return switch (this) {
            case NORMAL, STUDENT_T -> new Extent(StatUtils.mean(y), Math.sqrt(StatUtils.variance(y)), false);
            case LOG_NORMAL -> NORMAL.extent(Dice.rows(y.length, i -> Math.log(y[i])), sizes);
            case BERNOULLI, BINOMIAL ->
                new Extent(Math.log((total + half) / (StatUtils.sum(sizes) - total + half)), 1, true);
            case POISSON, NEGATIVE_BINOMIAL, GAMMA, WEIBULL -> {
                double variance = StatUtils.variance(Dice.rows(y.length, i -> Math.log((y[i] + half) / sizes[i])));
                yield new Extent(
                        Math.log((total + half) / StatUtils.sum(sizes)), Math.max(1, Math.sqrt(variance)), true);
            }
        };
    }

    double mean(double eta, double size, double[] own) {
        return switch (this) {
            case NORMAL, STUDENT_T -> eta;
            case LOG_NORMAL -> Math.exp(eta + own[0] * own[0] / 2);
            case BERNOULLI, BINOMIAL -> size / (1 + Math.exp(-eta));
            case POISSON, NEGATIVE_BINOMIAL, GAMMA -> size * Math.exp(eta);
            case WEIBULL -> Math.exp(eta + Gamma.logGamma(1 + 1 / own[0]));
        };
    }

    double draw(double eta, double size, double[] own, Rng rng) {
        return switch (this) {
            case NORMAL -> rng.nextGaussian(eta, own[0]);
            case LOG_NORMAL -> Math.exp(rng.nextGaussian(eta, own[0]));
            case STUDENT_T -> eta + own[0] * rng.nextGaussian() / Math.sqrt(2 * rng.nextGamma(own[1] / 2) / own[1]);
            case BERNOULLI, BINOMIAL -> rng.nextBinomial((long) size, mean(eta, 1, own));
            case POISSON -> count(mean(eta, size, own), rng);
            case NEGATIVE_BINOMIAL -> count(GAMMA.draw(eta, size, own, rng), rng);
            case GAMMA -> Math.exp(eta) * rng.nextGamma(own[0]) / own[0];
            case WEIBULL -> Math.exp(eta) * Math.pow(rng.nextExponential(), 1 / own[0]);
        };
    }

    /** A huge count is its rate, to more digits than are compared. */
    private static double count(double rate, Rng rng) {
        return rate > 1e12 ? rate : rng.nextPoisson(rate);
    }

    /** The part of the log density that reads η. */
    double logKernel(double y, double size, double eta, double[] own) {
        return switch (this) {
            case NORMAL -> -square((y - eta) / own[0]) / 2;
            case LOG_NORMAL -> NORMAL.logKernel(Math.log(y), size, eta, own);
            case STUDENT_T -> -(own[1] + 1) / 2 * Math.log(1 + square((y - eta) / own[0]) / own[1]);
            case BERNOULLI, BINOMIAL -> y * eta - size * Math.log(1 + Math.exp(eta));
            case POISSON -> y * eta - size * Math.exp(eta);
            case NEGATIVE_BINOMIAL -> y * eta - (y + own[0]) * Math.log(own[0] + Math.exp(eta));
            case GAMMA -> -own[0] * (eta + y * Math.exp(-eta));
            case WEIBULL -> -own[0] * eta - Math.exp(own[0] * (Math.log(y) - eta));
        };
    }

    /** The part that reads only the scales, for all the rows. */
    double logConstant(double[] y, double[] own) {
        double k = own.length == 0 ? 0 : own[own.length - 1];
        return switch (this) {
            case NORMAL, LOG_NORMAL -> -y.length * Math.log(own[0]);
            case STUDENT_T ->
                y.length * (Gamma.logGamma((k + 1) / 2) - Gamma.logGamma(k / 2) - Math.log(own[0] * Math.sqrt(k)));
            case BERNOULLI, BINOMIAL, POISSON -> 0;
            case NEGATIVE_BINOMIAL ->
                y.length * (k * Math.log(k) - Gamma.logGamma(k))
                        + StatUtils.sum(Dice.rows(y.length, i -> Gamma.logGamma(y[i] + k)));
            case GAMMA -> y.length * (k * Math.log(k) - Gamma.logGamma(k)) + k * StatUtils.sumLog(y);
            case WEIBULL -> y.length * Math.log(k) + k * StatUtils.sumLog(y);
        };
    }

    /** The slope of the log density in η. Like {@link #information}, it bears on the reference's speed alone. */
    double score(double y, double size, double eta, double[] own) {
        return switch (this) {
            case NORMAL -> (y - eta) / square(own[0]);
            case LOG_NORMAL -> NORMAL.score(Math.log(y), size, eta, own);
            case STUDENT_T -> (own[1] + 1) * (y - eta) / (own[1] * square(own[0]) + square(y - eta));
            case BERNOULLI, BINOMIAL, POISSON -> y - mean(eta, size, own);
            case NEGATIVE_BINOMIAL -> y - (y + own[0]) / (1 + own[0] * Math.exp(-eta));
            case GAMMA -> own[0] * (y * Math.exp(-eta) - 1);
            case WEIBULL -> own[0] * (Math.exp(own[0] * (Math.log(y) - eta)) - 1);
        };
    }

    /** Fisher's, about η. */
    double information(double size, double eta, double[] own) {
        return switch (this) {
            case NORMAL, LOG_NORMAL -> 1 / square(own[0]);
            case STUDENT_T -> (own[1] + 1) / (own[1] + 3) / square(own[0]);
            case BERNOULLI, BINOMIAL -> size / square(2 * Math.cosh(eta / 2));
            case POISSON -> mean(eta, size, own);
            case NEGATIVE_BINOMIAL -> 1 / (Math.exp(-eta) + 1 / own[0]);
            case GAMMA -> own[0];
            case WEIBULL -> square(own[0]);
        };
    }

    private static double square(double x) {
        return x * x;
    }
}
