package io.credence.expr;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Data;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Seam;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Unary;
import io.credence.internal.graph.Where;
import io.credence.internal.graph.algebra.Bracket;
import io.credence.internal.graph.algebra.Cholesky;
import io.credence.internal.graph.algebra.CumulativeSum;
import io.credence.internal.graph.algebra.LogDeterminant;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.graph.algebra.RowMaximum;
import io.credence.internal.graph.algebra.Solve;
import io.credence.internal.graph.algebra.Squares;
import io.credence.internal.graph.algebra.TriangularSolve;
import io.credence.internal.graph.constraint.Covariance;
import io.credence.internal.graph.function.Opaque;
import io.credence.internal.graph.function.SpecialFunctions;
import io.credence.internal.graph.sequence.Lags;
import io.credence.internal.graph.sequence.LinearFlow;
import io.credence.internal.graph.sequence.OdeSystem;
import io.credence.internal.graph.sequence.Recurrences;
import io.credence.internal.language.expr.Nodes;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.ToDoubleFunction;

/** Constants and functions of expressions. Meant for {@code import static io.credence.expr.Functions.*}. */
public final class Functions {
    static final double ODE_TOLERANCE = 1e-7;

    private Functions() {}

    /** A constant. */
    public static Real real(double value) {
        return Real.of(value);
    }

    /** A constant vector. */
    public static Vec vec(double... values) {
        return Vec.of(values);
    }

    /** A constant vector. */
    public static Vec vec(int[] values) {
        return new Vec(Data.vector(values), null);
    }

    /** A vector of these elements. */
    public static Vec vec(Real... elements) {
        return concat(elements);
    }

    /** A constant matrix, given row by row. */
    public static Mat mat(double[][] rows) {
        return new Mat(Data.matrix("values", rows), null, null);
    }

    /** A matrix of these rows. */
    public static Mat mat(Vec... rows) {
        int width = rows.length == 0 ? 0 : rows[0].length();
        Levels columns = null;
        for (int i = 0; i < rows.length; i++) {
            Data.requireWidth("rows", i, rows[i].length(), width);
            columns = Levels.agreed(columns, rows[i].rowLevels);
        }
        return new Mat(nodeOf(concat(rows)).reshape(Shape.matrix(rows.length, width)), null, columns);
    }

    /** The elements of these numbers, vectors and matrices (row by row), one after another. */
    public static Vec concat(Expr... parts) {
        return new Vec(Concat.of(nodes(parts)), null);
    }

    /** The n by n identity matrix. */
    public static Mat identity(int n) {
        return diagonal(new Vec(Node.ONE.broadcast(Shape.vector(n)), null));
    }

    /** The matrix with this diagonal, and 0 elsewhere. */
    public static Mat diagonal(Vec x) {
        int n = x.length();
        return new Mat(Scatter.of(nodeOf(x), Squares.diagonalOffsets(n), Shape.matrix(n, n)), x.rowLevels, x.rowLevels);
    }

    /** The matrix that has this vector as each of its n rows. */
    public static Mat repeatRows(Vec row, int n) {
        return new Mat(Gather.repeatRows(nodeOf(row), n), null, row.rowLevels);
    }

    /** The matrix that has this vector as each of its n columns. */
    public static Mat repeatColumns(Vec column, int n) {
        return new Mat(Gather.repeatColumns(nodeOf(column), n), column.rowLevels, null);
    }

    /** The sum of all elements. */
    public static Real sum(Expr x) {
        return new Real(nodeOf(x).sum());
    }

    /** The mean of all elements. */
    public static Real mean(Expr x) {
        return sum(x).div(nodeOf(x).size());
    }

    /** The sum of each row. */
    public static Vec rowSums(Mat x) {
        return new Vec(Scatter.rowSums(nodeOf(x)), x.rowLevels);
    }

    /** The sum of each column. */
    public static Vec columnSums(Mat x) {
        return new Vec(Scatter.columnSums(nodeOf(x)), x.columnLevels);
    }

    /** The sum of each group's rows. */
    public static Vec groupSums(Vec x, Levels groups) {
        return new Vec(Scatter.of(nodeOf(x), new Indices(codes(x, groups)), Shape.vector(groups.size())), groups);
    }

    /** log Σ exp(x), without overflow. */
    public static Real logSumExp(Vec x) {
        return new Real(RowMaximum.logSumExp(nodeOf(x)));
    }

    /** log Σ exp(x) over each row, without overflow. */
    public static Vec logSumExp(Mat x) {
        return new Vec(RowMaximum.logSumExp(nodeOf(x)), x.rowLevels);
    }

    /** exp(x) scaled to sum to 1. */
    public static Vec softmax(Vec x) {
        return new Vec(RowMaximum.logSoftmax(nodeOf(x)).exp(), x.rowLevels);
    }

    /** exp(x) scaled so that each row sums to 1. */
    public static Mat softmax(Mat x) {
        return new Mat(RowMaximum.logSoftmax(nodeOf(x)).exp(), x.rowLevels, x.columnLevels);
    }

    /**
     * A function in plain Java, given the elements of all its inputs one after another. It may be called from several
     * threads. It has no gradient, so the parameters in its inputs get steps that need none.
     */
    public static Real apply(ToDoubleFunction<double[]> function, Expr... inputs) {
        Opaque op = new Opaque("apply", Shape.SCALAR, binding -> {
            double[] input = binding.input(0);
            double[] copy = new double[input.length];
            return () -> {
                System.arraycopy(input, 0, copy, 0, copy.length);
                binding.out()[0] = function.applyAsDouble(copy);
            };
        });
        return new Real(op.apply(List.of(nodeOf(concat(inputs)))));
    }

    /** The square root. */
    public static <T extends Expr> T sqrt(T x) {
        return pow(x, 0.5);
    }

    /** x times x. */
    public static <T extends Expr> T square(T x) {
        return pow(x, 2);
    }

    /** log(x / (1 − x)). */
    public static <T extends Expr> T logit(T x) {
        return Handle.typed(log(x).minus(log1p(x.neg())));
    }

    /** e to the power x. */
    public static <T extends Expr> T exp(T x) {
        return Handle.typed(Handle.combine(Unary.EXP, x));
    }

    /** The natural logarithm. */
    public static <T extends Expr> T log(T x) {
        return Handle.typed(Handle.combine(Unary.LOG, x));
    }

    /** log(1 + x), accurate near 0. */
    public static <T extends Expr> T log1p(T x) {
        return Handle.typed(Handle.combine(Unary.LOG1P, x));
    }

    /** exp(x) − 1, accurate near 0. */
    public static <T extends Expr> T expm1(T x) {
        return Handle.typed(Handle.combine(Unary.EXPM1, x));
    }

    /** log(1 − exp(x)), accurate for every x below 0. */
    public static <T extends Expr> T log1mExp(T x) {
        return Handle.typed(Handle.combine(Unary.LOG1M_EXP, x));
    }

    /** The absolute value. */
    public static <T extends Expr> T abs(T x) {
        return Handle.typed(Handle.combine(Unary.ABS, x));
    }

    /** The largest whole number not above x. */
    public static <T extends Expr> T floor(T x) {
        return Handle.typed(Handle.combine(Unary.FLOOR, x));
    }

    /** The sine. */
    public static <T extends Expr> T sin(T x) {
        return Handle.typed(Handle.combine(Unary.SIN, x));
    }

    /** The cosine. */
    public static <T extends Expr> T cos(T x) {
        return Handle.typed(Handle.combine(Unary.COS, x));
    }

    /** The hyperbolic tangent. */
    public static <T extends Expr> T tanh(T x) {
        return Handle.typed(Handle.combine(Unary.TANH, x));
    }

    /** 1 / (1 + exp(−x)). */
    public static <T extends Expr> T invLogit(T x) {
        return Handle.typed(Handle.combine(Unary.INV_LOGIT, x));
    }

    /** log(1 + exp(x)), without overflow. */
    public static <T extends Expr> T softplus(T x) {
        return Handle.typed(Handle.combine(Unary.SOFTPLUS, x));
    }

    /** The log of the gamma function. */
    public static <T extends Expr> T logGamma(T x) {
        return Handle.typed(Handle.combine(Unary.LOG_GAMMA, x));
    }

    /** The standard normal distribution function. */
    public static <T extends Expr> T normalCdf(T x) {
        return Handle.typed(Handle.combine(Unary.NORMAL_CDF, x));
    }

    /** The log of the standard normal distribution function, accurate in both tails. */
    public static <T extends Expr> T logNormalCdf(T x) {
        return Handle.typed(Handle.combine(Unary.LOG_NORMAL_CDF, x));
    }

    /**
     * {@code where} for two formulas that meet at the change of the condition. Unlike a jump, this keeps the gradient.
     */
    public static Expr piecewise(Expr condition, Expr then, Expr otherwise) {
        return where(Handle.combine(Seam.SEAM, condition), then, otherwise);
    }

    /** The log of the beta function. */
    public static Expr logBeta(Expr a, Expr b) {
        return Handle.combine(SpecialFunctions.LOG_BETA, a, b);
    }

    /** logGamma(x + k) − logGamma(x), without cancellation when x is huge. */
    public static Expr logRising(Expr x, Expr k) {
        return Handle.combine(SpecialFunctions.LOG_RISING, x, k);
    }

    /** The log of the binomial coefficient. */
    public static Expr logChoose(Expr n, Expr k) {
        return Handle.combine(SpecialFunctions.LOG_CHOOSE, n, k);
    }

    /** The log of the regularised lower incomplete gamma function. */
    public static Expr logLowerGamma(Expr shape, Expr x) {
        return Handle.combine(SpecialFunctions.LOG_LOWER_GAMMA, shape, x);
    }

    /** The log of the regularised upper incomplete gamma function. */
    public static Expr logUpperGamma(Expr shape, Expr x) {
        return Handle.combine(SpecialFunctions.LOG_UPPER_GAMMA, shape, x);
    }

    /** The log of the regularised incomplete beta function. */
    public static Expr logLowerBeta(Expr a, Expr b, Expr x) {
        return logLowerBetaOfLogit(a, b, logit(x));
    }

    /** The log of 1 minus the regularised incomplete beta function. */
    public static Expr logUpperBeta(Expr a, Expr b, Expr x) {
        return logLowerBetaOfLogit(b, a, logit(x).neg());
    }

    /** {@link #logLowerBeta} at invLogit(logit), accurate where that is very near 0 or 1. */
    public static Expr logLowerBetaOfLogit(Expr a, Expr b, Expr logit) {
        return Handle.combine(SpecialFunctions.LOG_LOWER_BETA_OF_LOGIT, a, b, logit);
    }

    /** log I₀(x) − |x|, for the modified Bessel function I₀. */
    public static <T extends Expr> T logScaledBesselI0(T x) {
        return Handle.typed(Handle.combine(SpecialFunctions.LOG_SCALED_BESSEL_I0, x));
    }

    /** The inverse of {@link #logNormalCdf}. */
    public static <T extends Expr> T normalQuantileOfLog(T logP) {
        return Handle.typed(Handle.combine(SpecialFunctions.NORMAL_QUANTILE_OF_LOG, logP));
    }

    /** The log CDF of Student's t with location 0 and scale 1. */
    public static Expr logStudentTCdf(Expr z, Expr df) {
        return Handle.combine(SpecialFunctions.LOG_STUDENT_T_CDF, z, df);
    }

    /** The log CDF of the skew normal with location 0 and scale 1. */
    public static Expr logSkewNormalCdf(Expr z, Expr shape) {
        return Handle.combine(SpecialFunctions.LOG_SKEW_NORMAL_CDF, z, shape);
    }

    /** The log of the probability from −π to x under a von Mises. */
    public static Expr logVonMisesCdf(Expr x, Expr mean, Expr concentration) {
        return Handle.combine(SpecialFunctions.LOG_VON_MISES_CDF, x, mean, concentration);
    }

    /** The log CDF of the beta-binomial, in time proportional to x. */
    public static Expr logBetaBinomialCdf(Expr x, Expr n, Expr a, Expr b) {
        return Handle.combine(SpecialFunctions.LOG_BETA_BINOMIAL_CDF, x, n, a, b);
    }

    /** a to the power b. */
    public static Expr pow(Expr a, Expr b) {
        return Handle.combine(Binary.POWER, a, b);
    }

    /** a to the power b. */
    public static Real pow(Real a, Real b) {
        return (Real) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Vec pow(Vec a, Vec b) {
        return (Vec) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Vec pow(Vec a, Real b) {
        return (Vec) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Vec pow(Real a, Vec b) {
        return (Vec) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Mat pow(Mat a, Mat b) {
        return (Mat) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Mat pow(Mat a, Real b) {
        return (Mat) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static Mat pow(Real a, Mat b) {
        return (Mat) pow((Expr) a, (Expr) b);
    }

    /** a to the power b. */
    public static <T extends Expr> T pow(T a, double b) {
        return Handle.typed(pow(a, (Expr) real(b)));
    }

    /** a to the power b. */
    public static <T extends Expr> T pow(double a, T b) {
        return Handle.typed(pow((Expr) real(a), b));
    }

    /** The smaller of the two. */
    public static Expr min(Expr a, Expr b) {
        return Handle.combine(Binary.MIN, a, b);
    }

    /** The smaller of the two. */
    public static Real min(Real a, Real b) {
        return (Real) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Vec min(Vec a, Vec b) {
        return (Vec) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Vec min(Vec a, Real b) {
        return (Vec) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Vec min(Real a, Vec b) {
        return (Vec) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Mat min(Mat a, Mat b) {
        return (Mat) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Mat min(Mat a, Real b) {
        return (Mat) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static Mat min(Real a, Mat b) {
        return (Mat) min((Expr) a, (Expr) b);
    }

    /** The smaller of the two. */
    public static <T extends Expr> T min(T a, double b) {
        return Handle.typed(min(a, (Expr) real(b)));
    }

    /** The smaller of the two. */
    public static <T extends Expr> T min(double a, T b) {
        return Handle.typed(min((Expr) real(a), b));
    }

    /** The larger of the two. */
    public static Expr max(Expr a, Expr b) {
        return Handle.combine(Binary.MAX, a, b);
    }

    /** The larger of the two. */
    public static Real max(Real a, Real b) {
        return (Real) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Vec max(Vec a, Vec b) {
        return (Vec) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Vec max(Vec a, Real b) {
        return (Vec) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Vec max(Real a, Vec b) {
        return (Vec) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Mat max(Mat a, Mat b) {
        return (Mat) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Mat max(Mat a, Real b) {
        return (Mat) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static Mat max(Real a, Mat b) {
        return (Mat) max((Expr) a, (Expr) b);
    }

    /** The larger of the two. */
    public static <T extends Expr> T max(T a, double b) {
        return Handle.typed(max(a, (Expr) real(b)));
    }

    /** The larger of the two. */
    public static <T extends Expr> T max(double a, T b) {
        return Handle.typed(max((Expr) real(a), b));
    }

    /** a · log(b), and 0 where a is 0. */
    public static Expr xlogy(Expr a, Expr b) {
        return Handle.combine(Binary.WEIGH, a, log(b));
    }

    /** a · log(b), and 0 where a is 0. */
    public static Real xlogy(Real a, Real b) {
        return (Real) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Vec xlogy(Vec a, Vec b) {
        return (Vec) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Vec xlogy(Vec a, Real b) {
        return (Vec) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Vec xlogy(Real a, Vec b) {
        return (Vec) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Mat xlogy(Mat a, Mat b) {
        return (Mat) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Mat xlogy(Mat a, Real b) {
        return (Mat) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static Mat xlogy(Real a, Mat b) {
        return (Mat) xlogy((Expr) a, (Expr) b);
    }

    /** a · log(b), and 0 where a is 0. */
    public static <T extends Expr> T xlogy(T a, double b) {
        return Handle.typed(xlogy(a, (Expr) real(b)));
    }

    /** a · log(b), and 0 where a is 0. */
    public static <T extends Expr> T xlogy(double a, T b) {
        return Handle.typed(xlogy((Expr) real(a), b));
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Expr xlog1py(Expr a, Expr b) {
        return Handle.combine(Binary.WEIGH, a, log1p(b));
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Real xlog1py(Real a, Real b) {
        return (Real) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Vec xlog1py(Vec a, Vec b) {
        return (Vec) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Vec xlog1py(Vec a, Real b) {
        return (Vec) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Vec xlog1py(Real a, Vec b) {
        return (Vec) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Mat xlog1py(Mat a, Mat b) {
        return (Mat) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Mat xlog1py(Mat a, Real b) {
        return (Mat) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static Mat xlog1py(Real a, Mat b) {
        return (Mat) xlog1py((Expr) a, (Expr) b);
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static <T extends Expr> T xlog1py(T a, double b) {
        return Handle.typed(xlog1py(a, (Expr) real(b)));
    }

    /** a · log(1 + b), and 0 where a is 0. */
    public static <T extends Expr> T xlog1py(double a, T b) {
        return Handle.typed(xlog1py((Expr) real(a), b));
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Expr logAddExp(Expr a, Expr b) {
        return Handle.combine(Binary.LOG_ADD_EXP, a, b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Real logAddExp(Real a, Real b) {
        return (Real) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Vec logAddExp(Vec a, Vec b) {
        return (Vec) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Vec logAddExp(Vec a, Real b) {
        return (Vec) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Vec logAddExp(Real a, Vec b) {
        return (Vec) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Mat logAddExp(Mat a, Mat b) {
        return (Mat) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Mat logAddExp(Mat a, Real b) {
        return (Mat) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static Mat logAddExp(Real a, Mat b) {
        return (Mat) logAddExp((Expr) a, (Expr) b);
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static <T extends Expr> T logAddExp(T a, double b) {
        return Handle.typed(logAddExp(a, (Expr) real(b)));
    }

    /** log(exp(a) + exp(b)), without overflow. */
    public static <T extends Expr> T logAddExp(double a, T b) {
        return Handle.typed(logAddExp((Expr) real(a), b));
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Expr where(Expr condition, Expr then, Expr otherwise) {
        return Handle.combine(Where.WHERE, condition, then, otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Real where(Real condition, Real then, Real otherwise) {
        return (Real) where((Expr) condition, (Expr) then, (Expr) otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Vec where(Real condition, Vec then, Vec otherwise) {
        return (Vec) where((Expr) condition, (Expr) then, (Expr) otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Vec where(Real condition, Vec then, Real otherwise) {
        return (Vec) where((Expr) condition, (Expr) then, (Expr) otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Vec where(Real condition, Real then, Vec otherwise) {
        return (Vec) where((Expr) condition, (Expr) then, (Expr) otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Mat where(Real condition, Mat then, Mat otherwise) {
        return (Mat) where((Expr) condition, then, otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Vec where(Vec condition, Expr then, Expr otherwise) {
        return (Vec) where((Expr) condition, then, otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static Mat where(Mat condition, Expr then, Expr otherwise) {
        return (Mat) where((Expr) condition, then, otherwise);
    }

    /** {@code then} where the condition is not 0, else {@code otherwise}. A NaN in the one not taken does no harm. */
    public static <T extends Expr> T where(T condition, double then, double otherwise) {
        return Handle.typed(where((Expr) condition, real(then), real(otherwise)));
    }

    /** The running sum: element i is the sum of elements 0 to i. */
    public static Vec cumulativeSum(Vec x) {
        return new Vec(CumulativeSum.FORWARD.of(nodeOf(x)), x.rowLevels);
    }

    /** Element i is element i − steps, and 0 before the first. */
    public static Vec lag(Vec x, int steps) {
        return new Vec(Lags.lag(nodeOf(x), steps, new int[x.length()]), x.rowLevels);
    }

    /** The same within each of many series, whose rows are in order of time and may be interleaved. */
    public static Vec lag(Vec x, int steps, Levels series) {
        return new Vec(Lags.lag(nodeOf(x), steps, codes(x, series)), x.rowLevels);
    }

    /** Element i is Σ weights[k] · x[i − k], where x is 0 before its first element. It is as long as x. */
    public static Vec convolve(Vec x, Vec weights) {
        return new Vec(Lags.convolve(nodeOf(x), nodeOf(weights), new int[x.length()]), x.rowLevels);
    }

    /** The same within each of many series, whose rows are in order of time and may be interleaved. */
    public static Vec convolve(Vec x, Vec weights, Levels series) {
        return new Vec(Lags.convolve(nodeOf(x), nodeOf(weights), codes(x, series)), x.rowLevels);
    }

    /** At each x, the straight line between the values at the knots on either side. Beyond the ends it is level. */
    public static <T extends Expr> T interpolate(double[] knots, Vec values, T x) {
        Handle<?> at = (Handle<?>) x;
        return Handle.typed(
                Handle.of(Bracket.interpolate(knots, nodeOf(values), nodeOf(x)), at.rowLevels, at.columnLevels));
    }

    /** The matrix whose element [i, j] is a[i] · b[j]. */
    public static Mat outer(Vec a, Vec b) {
        return new Mat(MatrixProduct.outer(nodeOf(a), nodeOf(b)), a.rowLevels, b.rowLevels);
    }

    /** The matrix exponential, I + x + x·x/2 + …; NaN where it overflows. */
    public static Mat matrixExp(Mat x) {
        return new Mat(LinearFlow.exponential(nodeOf(x)), x.rowLevels, x.columnLevels);
    }

    /** The diagonal of a square matrix. */
    public static Vec diagonal(Mat x) {
        Squares.require(nodeOf(x), "diagonal");
        return new Vec(Squares.diagonal(nodeOf(x)), x.rowLevels);
    }

    /**
     * The lower triangular L with L·Lᵀ = x. Data that are not symmetric and positive definite are refused; for such
     * parameters the result is NaN.
     */
    public static Mat cholesky(Mat x) {
        Node factor = Cholesky.of(nodeOf(x));
        Covariance.COVARIANCE
                .conditions(nodeOf(x))
                .forEach(condition ->
                        condition.requireOfData("x", "cholesky(x)", "Check the calculation that made it."));
        return new Mat(factor, x.rowLevels, x.columnLevels);
    }

    /** The x with a·x = b. Singular data are refused; for singular parameters the result is NaN. */
    public static Vec solve(Mat a, Vec b) {
        Levels.requireAgreed(a.rowLevels, b.rowLevels);
        return new Vec(Solve.of(nodeOf(a), nodeOf(b)), a.columnLevels);
    }

    /** The x with a·x = b. Singular data are refused; for singular parameters the result is NaN. */
    public static Mat solve(Mat a, Mat b) {
        Levels.requireAgreed(a.rowLevels, b.rowLevels);
        return new Mat(Solve.of(nodeOf(a), nodeOf(b.transpose())), b.columnLevels, a.columnLevels).transpose();
    }

    /** The x with lower·x = b, reading only the lower triangle. */
    public static Vec solveLower(Mat lower, Vec b) {
        Levels.requireAgreed(lower.rowLevels, b.rowLevels);
        return new Vec(TriangularSolve.LOWER.of(nodeOf(lower), nodeOf(b)), lower.columnLevels);
    }

    /** The x with lower·x = b, reading only the lower triangle. */
    public static Mat solveLower(Mat lower, Mat b) {
        Levels.requireAgreed(lower.rowLevels, b.rowLevels);
        return new Mat(
                        TriangularSolve.LOWER.of(nodeOf(lower), nodeOf(b.transpose())),
                        b.columnLevels,
                        lower.columnLevels)
                .transpose();
    }

    /** The log of the absolute value of the determinant. */
    public static Real logDeterminant(Mat x) {
        return new Real(LogDeterminant.of(nodeOf(x)));
    }

    /**
     * A recurrence: element i is {@code step(element i − 1, inputs[i])}, where {@code initial} comes before the first.
     * The step is called once, to build an expression; it may use any parameter.
     */
    public static Vec scan(Real initial, Vec inputs, BinaryOperator<Real> step) {
        return new Vec(
                Recurrences.ofNumbers(
                        nodeOf(initial),
                        nodeOf(inputs),
                        (state, input) -> nodeOf(step.apply(new Real(state), new Real(input)))),
                inputs.rowLevels);
    }

    /** A recurrence by rows: row i is {@code step(row i − 1, row i of inputs)}, from {@code initial}. */
    public static Mat scan(Vec initial, Mat inputs, BinaryOperator<Vec> step) {
        Node states = Recurrences.ofRows(
                nodeOf(initial),
                nodeOf(inputs),
                (state, input) ->
                        nodeOf(step.apply(new Vec(state, initial.rowLevels), new Vec(input, inputs.columnLevels))));
        return new Mat(states, inputs.rowLevels, initial.rowLevels);
    }

    /**
     * The solution of y′ = rate(t, y) with y(start) = initial, as a row for each time. Each step has a relative error
     * of about 1e-7, and the system may be stiff. Constants for which the solution blows up are refused; for such
     * parameters the result is NaN, which a sampler rejects. A small linear system that does not read the time is
     * solved exactly. For many subjects, or doses, see {@link Dynamics}.
     */
    public static Mat ode(Vec initial, double start, double[] times, BiFunction<Real, Vec, Vec> rate) {
        return ode(initial, start, times, ODE_TOLERANCE, rate);
    }

    /** The solution of y′ = rate(t, y), with this relative error in each step. */
    public static Mat ode(
            Vec initial, double start, double[] times, double tolerance, BiFunction<Real, Vec, Vec> rate) {
        Node states = OdeSystem.solve(
                nodeOf(initial),
                start,
                times,
                tolerance,
                (time, state) -> nodeOf(rate.apply(new Real(time), new Vec(state, initial.rowLevels))));
        return new Mat(states, null, initial.rowLevels);
    }

    private static int[] codes(Vec x, Levels groups) {
        int[] codes = groups.codes();
        if (codes.length != x.length()) {
            throw new IllegalArgumentException(x + " has " + x.length() + " elements, but the groups have "
                    + codes.length + " rows. Give the group of each element.");
        }
        return codes;
    }

    private static List<Node> nodes(Expr[] expressions) {
        return Arrays.stream(expressions).map(Nodes::nodeOf).toList();
    }
}
