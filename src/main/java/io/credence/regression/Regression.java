package io.credence.regression;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.internal.language.regression.Neighbourhood;
import io.credence.internal.language.regression.Response;
import io.credence.internal.language.regression.Responses;
import io.credence.internal.language.regression.Specification;
import io.credence.model.Model;
import io.credence.model.Recipe;
import java.util.Arrays;
import java.util.function.BiFunction;

/**
 * A recipe from a formula such as {@code units ~ price * region + s(temperature) + (1 + price | shop)}, whose right
 * side is the linear predictor η. The coefficients are the vector {@code b}, and the likelihood is named after the
 * outcome. Default priors are weak and scaled by the data; printing the model shows them. Immutable.
 */
public final class Regression implements Recipe {
    private final Specification specification;

    private Regression(Specification specification) {
        this.specification = specification;
    }

    private Regression(Response response, String formula) {
        this(Specification.of(response, formula));
    }

    /** The mean is η, and the sd is {@code sigma}. */
    public static Regression normal(String formula) {
        return new Regression(Responses.NORMAL, formula);
    }

    /** The same with heavy tails, whose degrees of freedom are {@code df}. */
    public static Regression studentT(String formula) {
        return new Regression(Responses.STUDENT_T, formula);
    }

    /** η is the log odds of 1, of yes, or of the second of two texts. */
    public static Regression bernoulli(String formula) {
        return new Regression(Responses.BERNOULLI, formula);
    }

    /** The same for counts out of a total: {@code hits | trials(shots) ~ x}. */
    public static Regression binomial(String formula) {
        return new Regression(Responses.BINOMIAL, formula);
    }

    /** Counts whose mean is exp(η). */
    public static Regression poisson(String formula) {
        return new Regression(Responses.POISSON, formula);
    }

    /** Counts with mean μ = exp(η) and variance μ + μ²/{@code dispersion}. */
    public static Regression negativeBinomial(String formula) {
        return new Regression(Responses.NEGATIVE_BINOMIAL, formula);
    }

    /** Positive values with mean μ = exp(η) and variance μ²/{@code shape}. */
    public static Regression gamma(String formula) {
        return new Regression(Responses.GAMMA, formula);
    }

    /** Positive values whose logs have mean η and sd {@code sigma}. */
    public static Regression logNormal(String formula) {
        return new Regression(Responses.LOG_NORMAL, formula);
    }

    /** Shares with mean μ = invLogit(η) and variance μ(1 − μ)/(1 + {@code precision}). */
    public static Regression beta(String formula) {
        return new Regression(Responses.BETA, formula);
    }

    /** Times with scale exp(η) and a {@code shape}. For censored ones, write {@code time | event(happened) ~ x}. */
    public static Regression weibull(String formula) {
        return new Regression(Responses.WEIBULL, formula);
    }

    /** Ordered classes, with P(y ≤ k) = invLogit({@code cutpoints}[k] − η). Text needs {@link Table#ordered}. */
    public static Regression ordinal(String formula) {
        return new Regression(Responses.ORDINAL, formula);
    }

    /** Classes, each with its own η for its log odds against the first, as in {@code bus.b[price]}. */
    public static Regression categorical(String formula) {
        return new Regression(Responses.CATEGORICAL, formula);
    }

    /**
     * Any family, as a function of η, which may declare parameters of its own. Its link is unknown, so the default
     * priors are wide enough for η to be the outcome itself.
     */
    public static Regression of(String formula, BiFunction<Model.Builder, Vec, Distribution> family) {
        return new Regression(Responses.custom(family), formula);
    }

    /**
     * Replaces the default prior of a parameter, such as {@code sigma}, of one element, such as {@code b[price]}, or of
     * each element, such as {@code b}. A name that the model turns out to lack is an error.
     */
    public Regression prior(String name, Distribution prior) {
        return new Regression(specification.withPrior(name, prior));
    }

    /** Adds zeros, whose log odds follow a formula such as {@code "~ mined"}. Its names start with {@code zero.} */
    public Regression zeroInflated(String formula) {
        return new Regression(specification.withZeros(formula));
    }

    /** Has the log of the sd, shape, dispersion or precision follow a formula. Its names start with {@code scale.} */
    public Regression scale(String formula) {
        return new Regression(specification.withScale(formula));
    }

    /** Says, for {@code spatial(area)}, that each area in {@code from} borders on its partner in {@code to}. */
    public Regression neighbours(String[] from, String[] to) {
        return new Regression(specification.withNeighbours(new Neighbourhood(from, to)));
    }

    /** The same, for areas that are labelled by numbers. */
    public Regression neighbours(int[] from, int[] to) {
        return neighbours(labels(from), labels(to));
    }

    private static String[] labels(int[] numbers) {
        return Arrays.stream(numbers).mapToObj(Integer::toString).toArray(String[]::new);
    }

    @Override
    public void declare(Model.Builder m, Table data) {
        specification.declare(m, data);
    }
}
