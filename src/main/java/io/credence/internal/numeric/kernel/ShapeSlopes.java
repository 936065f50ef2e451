package io.credence.internal.numeric.kernel;

/**
 * Derivatives of the log incomplete gamma and beta functions in their shapes, which the gradient of a censored or
 * truncated family needs. They have no closed form; five-point differences give about nine digits.
 */
public final class ShapeSlopes {
    /** The step, as a share of the distance over which the function bends. */
    private static final double STEP = 2e-3;

    private ShapeSlopes() {}

    /** Takes the fixed arguments too, so that no lambda captures and nothing is allocated. */
    private interface Tail {
        double at(double shape, double otherShape, double x);
    }

    /** ∂/∂a of {@link IncompleteGamma#logLower}. */
    public static double logLowerGamma(double a, double x) {
        return slope((shape, none, at) -> IncompleteGamma.logLower(shape, at), a, Double.POSITIVE_INFINITY, x);
    }

    /** ∂/∂a of {@link IncompleteGamma#logUpper}. */
    public static double logUpperGamma(double a, double x) {
        return slope((shape, none, at) -> IncompleteGamma.logUpper(shape, at), a, Double.POSITIVE_INFINITY, x);
    }

    /** ∂/∂a of {@link IncompleteBeta#logLowerOfLogit}. */
    public static double logLowerBetaByA(double a, double b, double logit) {
        return slope(IncompleteBeta::logLowerOfLogit, a, b, logit);
    }

    /** ∂/∂b of {@link IncompleteBeta#logLowerOfLogit}. */
    public static double logLowerBetaByB(double a, double b, double logit) {
        return slope((second, first, at) -> IncompleteBeta.logLowerOfLogit(first, second, at), b, a, logit);
    }

    private static double slope(Tail tail, double shape, double otherShape, double x) {
        double bend = Math.min(shape, Math.sqrt(shape * (1 + shape / otherShape)));
        double h = (shape + STEP * bend) - shape;
        double near = tail.at(shape + h, otherShape, x) - tail.at(shape - h, otherShape, x);
        double far = tail.at(shape + 2 * h, otherShape, x) - tail.at(shape - 2 * h, otherShape, x);
        return (8 * near - far) / (12 * h);
    }
}
