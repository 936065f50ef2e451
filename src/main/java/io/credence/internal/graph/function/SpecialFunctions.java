package io.credence.internal.graph.function;

import static io.credence.internal.graph.Node.ONE;
import static io.credence.internal.graph.Unary.DIGAMMA;
import static io.credence.internal.graph.Unary.LOG_GAMMA;
import static io.credence.internal.graph.Unary.SOFTPLUS;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Unary;
import io.credence.internal.numeric.kernel.Bessels;
import io.credence.internal.numeric.kernel.BetaBinomials;
import io.credence.internal.numeric.kernel.GammaFunctionBlocks;
import io.credence.internal.numeric.kernel.Gammas;
import io.credence.internal.numeric.kernel.IncompleteBeta;
import io.credence.internal.numeric.kernel.IncompleteGamma;
import io.credence.internal.numeric.kernel.Logs;
import io.credence.internal.numeric.kernel.Normals;
import io.credence.internal.numeric.kernel.SaddlePoint;
import io.credence.internal.numeric.kernel.ShapeSlopes;
import io.credence.internal.numeric.kernel.TailIntegrals;
import java.util.function.ToDoubleFunction;

/** The special functions behind the families' densities and CDFs, each with its slopes. */
public final class SpecialFunctions {
    private static final double LOG_TWO = Math.log(2);
    private static final double LOG_TWO_PI = Math.log(2 * Math.PI);

    private static final NumericFunction DIGAMMA_RISE = new NumericFunction(
            "digammaRise", v -> Gammas.digammaRise(v[0], v[1]), null, () -> GammaFunctionBlocks.DIGAMMA_RISE);

    public static final NumericFunction LOG_BETA = new NumericFunction(
            "logBeta",
            v -> Gammas.logBeta(v[0], v[1]),
            (y, i) -> DIGAMMA_RISE.of(y.input(i), y.input(1 - i)).neg(),
            () -> GammaFunctionBlocks.LOG_BETA);

    public static final NumericFunction LOG_RISING = new NumericFunction(
            "logRising",
            v -> Gammas.logRising(v[0], v[1]),
            (y, i) -> i == 0
                    ? DIGAMMA_RISE.apply(y.inputs())
                    : DIGAMMA.of(y.input(0).plus(y.input(1))),
            () -> GammaFunctionBlocks.LOG_RISING);

    public static final NumericFunction LOG_CHOOSE =
            new NumericFunction("logChoose", v -> Gammas.logChoose(v[0], v[1]), (y, i) -> {
                Node slope = DIGAMMA.of(y.input(i).plus(1))
                        .minus(DIGAMMA.of(y.input(0).minus(y.input(1)).plus(1)));
                return i == 0 ? slope : slope.neg();
            });

    public static final NumericFunction LOG_POISSON_PEAK = new NumericFunction(
            "logPoissonPeak",
            v -> SaddlePoint.logPoissonPeak(v[0]),
            (y, i) -> slope(y, v -> SaddlePoint.peakSlope(v[0])));

    public static final NumericFunction LOG_LOWER_GAMMA = new NumericFunction(
            "logLowerGamma",
            v -> IncompleteGamma.logLower(v[0], v[1]),
            (y, i) -> i == 0 ? slope(y, v -> ShapeSlopes.logLowerGamma(v[0], v[1])) : gammaDensityOver(y));

    public static final NumericFunction LOG_UPPER_GAMMA = new NumericFunction(
            "logUpperGamma",
            v -> IncompleteGamma.logUpper(v[0], v[1]),
            (y, i) -> i == 0
                    ? slope(y, v -> ShapeSlopes.logUpperGamma(v[0], v[1]))
                    : gammaDensityOver(y).neg());

    public static final NumericFunction LOG_LOWER_BETA_OF_LOGIT = new NumericFunction(
            "logLowerBetaOfLogit",
            v -> IncompleteBeta.logLowerOfLogit(v[0], v[1], v[2]),
            SpecialFunctions::incompleteBetaSlope);

    public static final NumericFunction LOG_SCALED_BESSEL_I0 = new NumericFunction(
            "logScaledBesselI0", v -> Bessels.logScaledI0(v[0]), (y, i) -> slope(y, v -> Bessels.scaledSlope(v[0])));

    public static final NumericFunction NORMAL_QUANTILE_OF_LOG =
            new NumericFunction("normalQuantileOfLog", v -> Normals.quantileOfLog(v[0]), (y, i) -> y.input(0)
                    .minus(Unary.logNormalDensity(y))
                    .exp());

    public static final NumericFunction LOG_STUDENT_T_CDF =
            new NumericFunction("logStudentTCdf", SpecialFunctions::studentTLogCdf, SpecialFunctions::studentTSlope);

    public static final NumericFunction LOG_SKEW_NORMAL_CDF = new NumericFunction(
            "logSkewNormalCdf", v -> TailIntegrals.skewNormalLogCdf(v[0], v[1]), SpecialFunctions::skewNormalSlope);

    public static final NumericFunction LOG_VON_MISES_CDF =
            new NumericFunction("logVonMisesCdf", SpecialFunctions::vonMisesLogCdf, SpecialFunctions::vonMisesSlope);

    public static final NumericFunction LOG_BETA_BINOMIAL_CDF = new NumericFunction(
            "logBetaBinomialCdf",
            SpecialFunctions::betaBinomialLogCdf,
            (y, i) -> i < 2 ? Node.ZERO : difference(y, i, SpecialFunctions::betaBinomialLogCdf));

    private SpecialFunctions() {}

    private static Node gammaDensityOver(Node tail) {
        Node shape = tail.input(0);
        Node x = tail.input(1);
        return shape.plus(-1)
                .weigh(x.log())
                .minus(x)
                .minus(LOG_GAMMA.of(shape))
                .minus(tail)
                .exp();
    }

    private static Node incompleteBetaSlope(Node tail, int input) {
        if (input == 0) {
            return slope(tail, v -> ShapeSlopes.logLowerBetaByA(v[0], v[1], v[2]));
        }
        if (input == 1) {
            return slope(tail, v -> ShapeSlopes.logLowerBetaByB(v[0], v[1], v[2]));
        }
        Node a = tail.input(0);
        Node b = tail.input(1);
        Node logit = tail.input(2);
        Node powers = a.times(SOFTPLUS.of(logit.neg())).plus(b.times(SOFTPLUS.of(logit)));
        return powers.plus(LOG_BETA.of(a, b)).plus(tail).neg().exp();
    }

    private static double studentTLogCdf(double[] v) {
        if (v[1] == 1) { // The Cauchy's closed form is many times quicker.
            double tail = Math.atan(1 / Math.abs(v[0])) / Math.PI;
            return v[0] < 0 ? Math.log(tail) : Logs.log1p(-tail);
        }
        double logit = Math.log(v[1]) - 2 * Math.log(Math.abs(v[0]));
        double logTail = IncompleteBeta.logLowerOfLogit(v[1] / 2, 0.5, logit) - LOG_TWO;
        return v[0] < 0 ? logTail : Logs.log1mExp(logTail);
    }

    private static Node studentTSlope(Node tail, int input) {
        if (input == 1) {
            return difference(tail, input, SpecialFunctions::studentTLogCdf);
        }
        Node df = tail.input(1);
        Node power = Unary.LOG1P.of(tail.input(0).pow(2).div(df)).times(df.plus(1));
        return power.plus(df.log())
                .times(-0.5)
                .minus(LOG_BETA.of(df.times(0.5), Constant.of(0.5)))
                .minus(tail)
                .exp();
    }

    private static Node skewNormalSlope(Node tail, int input) {
        Node z = tail.input(0);
        Node shape = tail.input(1);
        if (input == 0) {
            return Unary.logNormalDensity(z)
                    .plus(Unary.LOG_NORMAL_CDF.of(z.times(shape)))
                    .plus(LOG_TWO)
                    .minus(tail)
                    .exp();
        }
        Node spread = ONE.plus(shape.pow(2));
        return z.pow(2).times(spread).times(-0.5).minus(tail).exp().div(spread.times(-Math.PI));
    }

    /** The mass from −π to x, as an arc of the von Mises with mean 0. */
    private static double vonMisesLogCdf(double[] v) {
        double mean = Math.IEEEremainder(v[1], 2 * Math.PI);
        double kappa = v[2];
        double start = mean > 0 ? Math.PI - mean : -Math.PI - mean;
        double end = v[0] - mean;
        if (mean > 0 && end >= -Math.PI) {
            return Math.min(0, Logs.logAddExp(centred(-start, kappa), centred(end, kappa)));
        }
        if (mean > 0) {
            return logDifference(centred(-start, kappa), centred(-end - 2 * Math.PI, kappa));
        }
        if (end > Math.PI) {
            return Math.min(0, Logs.logAddExp(centred(-start, kappa), centred(end - 2 * Math.PI, kappa)));
        }
        return logDifference(centred(end, kappa), centred(start, kappa));
    }

    private static double centred(double x, double concentration) {
        return TailIntegrals.vonMisesLogCdf(x, concentration);
    }

    private static double logDifference(double larger, double smaller) {
        return larger <= smaller ? Double.NEGATIVE_INFINITY : larger + Logs.log1mExp(smaller - larger);
    }

    private static Node vonMisesSlope(Node tail, int input) {
        if (input == 2) {
            return difference(tail, input, SpecialFunctions::vonMisesLogCdf);
        }
        Node atEnd = vonMisesDensityOver(tail, tail.input(0));
        return input == 0
                ? atEnd
                : vonMisesDensityOver(tail, Constant.of(-Math.PI)).minus(atEnd);
    }

    private static Node vonMisesDensityOver(Node tail, Node x) {
        Node kappa = tail.input(2);
        Node exponent = Unary.COS.of(x.minus(tail.input(1))).plus(-1).times(kappa);
        return exponent.minus(LOG_SCALED_BESSEL_I0.of(kappa))
                .plus(-LOG_TWO_PI)
                .minus(tail)
                .exp();
    }

    private static double betaBinomialLogCdf(double[] v) {
        return BetaBinomials.logCdf(v[0], v[1], v[2], v[3]);
    }

    private static Node slope(Node node, ToDoubleFunction<double[]> value) {
        return new NumericFunction("slope", value, null).apply(node.inputs());
    }

    /** The slope in a positive input that has no closed form, by five-point differences: about nine digits. */
    private static Node difference(Node node, int input, ToDoubleFunction<double[]> function) {
        return slope(node, v -> {
            double centre = v[input];
            double step = 1e-3 * centre;
            double sum = 0;
            for (int k = -2; k <= 2; k++) {
                v[input] = centre + k * step;
                sum += k == 0 ? 0 : (Math.abs(k) == 1 ? 8 * k : -0.5 * k) * function.applyAsDouble(v);
            }
            v[input] = centre;
            return sum / (12 * step);
        });
    }
}
