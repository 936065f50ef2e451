package io.credence.distribution;

import static io.credence.expr.Functions.real;

import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Mat;
import io.credence.expr.Real;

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

    /** Probabilities that sum to 1. A matrix gives one alpha for each row. */
    public static VectorDistribution dirichlet(Expr alpha) {
        return Law.checked(new Dirichlet(alpha));
    }

    /** Probabilities that sum to 1. A matrix gives one alpha for each row. */
    public static VectorDistribution dirichlet(double[] alpha) {
        return dirichlet(Functions.vec(alpha));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(Expr n, Expr p) {
        return Law.checked(new Multinomial(n, p));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(Expr n, double[] p) {
        return multinomial(n, Functions.vec(p));
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(double n, Expr p) {
        return multinomial(Functions.real(n), p);
    }

    /** The counts in each category after n trials. Both n and p may differ by row. */
    public static VectorDistribution multinomial(double n, double[] p) {
        return multinomial(Functions.real(n), Functions.vec(p));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(Expr mean, Mat covariance) {
        return Law.checked(
                new MultivariateNormal("multivariateNormal", mean, Spread.ofCovariance("covariance", covariance)));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(Expr mean, double[][] covariance) {
        return multivariateNormal(mean, Functions.mat(covariance));
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(double[] mean, Mat covariance) {
        return multivariateNormal(Functions.vec(mean), covariance);
    }

    /** The multivariate normal, by its covariance. A matrix gives one mean for each row. */
    public static VectorDistribution multivariateNormal(double[] mean, double[][] covariance) {
        return multivariateNormal(Functions.vec(mean), Functions.mat(covariance));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(Expr mean, Mat factor) {
        return Law.checked(
                new MultivariateNormal("multivariateNormalCholesky", mean, Spread.ofFactor("factor", factor)));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(Expr mean, double[][] factor) {
        return multivariateNormalCholesky(mean, Functions.mat(factor));
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(double[] mean, Mat factor) {
        return multivariateNormalCholesky(Functions.vec(mean), factor);
    }

    /** The multivariate normal, by the lower Cholesky factor of its covariance. */
    public static VectorDistribution multivariateNormalCholesky(double[] mean, double[][] factor) {
        return multivariateNormalCholesky(Functions.vec(mean), Functions.mat(factor));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, Expr location, Mat scale) {
        return Law.checked(new MultivariateStudentT(df, location, Spread.ofCovariance("scale", scale)));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, Expr location, double[][] scale) {
        return multivariateStudentT(df, location, Functions.mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, double[] location, Mat scale) {
        return multivariateStudentT(df, Functions.vec(location), scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(Expr df, double[] location, double[][] scale) {
        return multivariateStudentT(df, Functions.vec(location), Functions.mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, Expr location, Mat scale) {
        return multivariateStudentT(Functions.real(df), location, scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, Expr location, double[][] scale) {
        return multivariateStudentT(Functions.real(df), location, Functions.mat(scale));
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, double[] location, Mat scale) {
        return multivariateStudentT(Functions.real(df), Functions.vec(location), scale);
    }

    /** The multivariate Student's t, whose covariance is scale · df / (df − 2). */
    public static VectorDistribution multivariateStudentT(double df, double[] location, double[][] scale) {
        return multivariateStudentT(Functions.real(df), Functions.vec(location), Functions.mat(scale));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(Real df, Mat scale) {
        return Law.checked(new Wishart(df, Spread.ofCovariance("scale", scale)));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(Real df, double[][] scale) {
        return wishart(df, Functions.mat(scale));
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(double df, Mat scale) {
        return wishart(Functions.real(df), scale);
    }

    /** Covariance matrices with mean df · scale. */
    public static MatrixDistribution wishart(double df, double[][] scale) {
        return wishart(Functions.real(df), Functions.mat(scale));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(Real df, Mat scale) {
        return Law.checked(new InverseWishart(df, Spread.ofCovariance("scale", scale)));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(Real df, double[][] scale) {
        return inverseWishart(df, Functions.mat(scale));
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(double df, Mat scale) {
        return inverseWishart(Functions.real(df), scale);
    }

    /** Covariance matrices of size k with mean scale / (df − k − 1). */
    public static MatrixDistribution inverseWishart(double df, double[][] scale) {
        return inverseWishart(Functions.real(df), Functions.mat(scale));
    }

    /** Cholesky factors of correlation matrices: uniform at eta = 1, and nearer the identity above. */
    public static MatrixDistribution lkjCholesky(int size, Real eta) {
        return Law.checked(new LkjCholesky(size, eta));
    }

    /** Cholesky factors of correlation matrices: uniform at eta = 1, and nearer the identity above. */
    public static MatrixDistribution lkjCholesky(int size, double eta) {
        return lkjCholesky(size, Functions.real(eta));
    }
}
