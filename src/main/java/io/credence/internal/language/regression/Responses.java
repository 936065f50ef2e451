package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.bernoulliLogit;
import static io.credence.distribution.Distributions.beta;
import static io.credence.distribution.Distributions.binomialLogit;
import static io.credence.distribution.Distributions.categoricalLogit;
import static io.credence.distribution.Distributions.gamma;
import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.negativeBinomial;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.ordered;
import static io.credence.distribution.Distributions.orderedLogistic;
import static io.credence.distribution.Distributions.poissonLog;
import static io.credence.distribution.Distributions.studentT;
import static io.credence.distribution.Distributions.weibull;
import static io.credence.expr.Functions.exp;
import static io.credence.expr.Functions.invLogit;
import static io.credence.expr.Functions.mat;
import static io.credence.expr.Functions.vec;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.data.column.Column;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.internal.numeric.memory.Heap;
import io.credence.model.Model;
import io.credence.model.Observed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;

/** The built-in families of regression. */
public enum Responses implements Response {
    NORMAL,
    STUDENT_T,
    BERNOULLI,
    BINOMIAL,
    POISSON,
    NEGATIVE_BINOMIAL,
    GAMMA,
    LOG_NORMAL,
    BETA,
    WEIBULL,
    ORDINAL,
    CATEGORICAL;

    /** From Cauchy tails to nearly normal ones (Juárez and Steel 2010). */
    private static final Distribution DEGREES_OF_FREEDOM = gamma(2, 0.1);

    /** Twice a predictor's reach, since cutpoints spread out as the predictor explains more. */
    private static final double CUTPOINT_SD = 2 * Extent.REACH;

    /** Each class takes at least a design, the order of its log odds among the others, and their normaliser. */
    private static final int COLUMNS_OF_A_CLASS = 3;

    public static Response custom(BiFunction<Model.Builder, Vec, Distribution> family) {
        return parts -> family.apply(parts.m(), parts.eta(Link.UNKNOWN));
    }

    boolean hasScale() {
        return !EnumSet.of(BERNOULLI, BINOMIAL, POISSON, ORDINAL, CATEGORICAL).contains(this);
    }

    boolean takesZeros() {
        return this != ORDINAL && this != CATEGORICAL;
    }

    @Override
    public Distribution distribution(Parts parts) {
        return switch (this) {
            case NORMAL -> normal(parts.eta(Link.IDENTITY), parts.sigma(Link.IDENTITY));
            case STUDENT_T -> {
                Vec eta = parts.eta(Link.IDENTITY);
                yield studentT(parts.prior("df", DEGREES_OF_FREEDOM), eta, parts.sigma(Link.IDENTITY));
            }
            case BERNOULLI -> bernoulliLogit(parts.eta(Link.LOGIT));
            case BINOMIAL -> binomial(parts);
            case POISSON -> poissonLog(parts.eta(Link.LOG_OF_COUNTS));
            case NEGATIVE_BINOMIAL -> negativeBinomial(exp(parts.eta(Link.LOG_OF_COUNTS)), parts.shape("dispersion"));
            case GAMMA -> {
                Vec eta = parts.eta(Link.LOG);
                Expr shape = parts.shape("shape");
                yield gamma(shape, exp(eta.neg()).times(shape));
            }
            case LOG_NORMAL -> logNormal(parts.eta(Link.MEAN_OF_LOGS), parts.sigma(Link.MEAN_OF_LOGS));
            case BETA -> {
                Vec eta = parts.eta(Link.LOGIT);
                Expr precision = parts.shape("precision");
                yield beta(invLogit(eta).times(precision), invLogit(eta.neg()).times(precision));
            }
            case WEIBULL -> {
                Vec eta = parts.eta(Link.LOG);
                yield weibull(parts.shape("shape"), exp(eta));
            }
            case ORDINAL -> ordinal(parts);
            case CATEGORICAL -> categorical(parts);
        };
    }

    @Override
    public Observed observed(Parts parts) {
        Syntax outcome = parts.left().outcome();
        Table data = parts.data();
        if (!takesZeros()) {
            return outcome.place().blaming(() -> data.classes(classColumn(parts)));
        }
        if (outcome instanceof Name name
                && outcome.place().blaming(() -> data.kind(name.name())) != Table.Kind.NUMBERS) {
            requireTwoClasses(name, data);
        }
        return parts.left().observed(data);
    }

    private void requireTwoClasses(Name outcome, Table data) {
        Table.Kind kind = data.kind(outcome.name());
        if (kind == Table.Kind.TEXT || kind == Table.Kind.ORDERED) {
            List<String> labels = data.labels(outcome.name());
            if (labels.size() != 2) {
                throw outcome.refusal(outcome.text() + " holds the texts " + Column.listed(labels) + ","
                        + " and only two can"
                        + " count as 0 and 1. Use categorical or ordinal, or list both in ordered(name, labels...).");
            }
        }
    }

    private static Distribution binomial(Parts parts) {
        LeftSide left = parts.left();
        if (left.trials() == null && Arrays.stream(left.numbers(parts.data())).anyMatch(count -> count > 1)) {
            throw left.outcome()
                    .refusal("Counts above 1 need their totals. Write "
                            + left.outcome().text() + " | trials(column).");
        }
        return binomialLogit(vec(left.trials(parts.data())), parts.eta(Link.LOGIT));
    }

    private static String classColumn(Parts parts) {
        Syntax event = parts.left().event();
        if (event != null) {
            throw event.refusal("A class cannot be censored.");
        }
        return parts.left().outcome().column();
    }

    private static List<String> classes(Parts parts) {
        List<String> labels = parts.data().labels(classColumn(parts));
        if (labels.size() < 2) {
            throw parts.left()
                    .outcome()
                    .refusal("The outcome has only the class " + labels + ". List them all in"
                            + " ordered(name, labels...).");
        }
        return labels;
    }

    private static Distribution ordinal(Parts parts) {
        List<String> classes = classes(parts);
        if (parts.data().kind(classColumn(parts)) == Table.Kind.TEXT) {
            throw parts.left()
                    .outcome()
                    .refusal("The classes " + Column.listed(classes) + " have no declared order. Give"
                            + " it with table.ordered(name, labels...).");
        }
        Site site = parts.site("", Extent.UNIT);
        RightSide mean = parts.specification().mean();
        RightSide.Unanchored predictor = mean.declareWithoutIntercept(site);
        double offset = site.learnt("the mean offset", "cutpoints", () ->
                new double[] {Arrays.stream(mean.offset(parts.data())).average().orElse(0)})[0];
        Real centre = predictor.mean().plus(offset);
        Distribution each = site.chosen("cutpoints").orElse(normal(centre, CUTPOINT_SD));
        return orderedLogistic(
                predictor.eta(), parts.m().prior(site.name("cutpoints"), ordered(each, classes.size() - 1)));
    }

    /** Each class but the first has a predictor of its own, for its log odds against the first. */
    private static Distribution categorical(Parts parts) {
        parts.left()
                .outcome()
                .place()
                .blame(() -> Heap.requireMatrix(
                        "A predictor for each of " + classes(parts).size() + " classes",
                        parts.data().size(),
                        (long) COLUMNS_OF_A_CLASS * classes(parts).size(),
                        "Merge some classes, choose a family of numbers"));
        List<Vec> logOdds = new ArrayList<>(List.of(vec(new double[parts.data().size()])));
        for (String label : classes(parts).subList(1, classes(parts).size())) {
            Site site = new Site(parts.m(), parts.data(), parts.priors(), List.of(label + ".", ""), Extent.UNIT);
            logOdds.add(parts.specification().mean().declare(site));
        }
        return categoricalLogit(mat(logOdds.toArray(Vec[]::new)).transpose());
    }
}
