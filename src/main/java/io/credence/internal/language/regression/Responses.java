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
import static io.credence.internal.language.data.column.Quotes.listed;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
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
        return arguments -> family.apply(arguments.m(), arguments.eta(Link.UNKNOWN));
    }

    boolean hasScale() {
        return !EnumSet.of(BERNOULLI, BINOMIAL, POISSON, ORDINAL, CATEGORICAL).contains(this);
    }

    boolean isOfClasses() {
        return this == ORDINAL || this == CATEGORICAL;
    }

    @Override
    public Distribution distribution(FamilyArguments arguments) {
        return switch (this) {
            case NORMAL -> normal(arguments.eta(Link.IDENTITY), arguments.sigma(Link.IDENTITY));
            case STUDENT_T -> {
                Vec eta = arguments.eta(Link.IDENTITY);
                yield studentT(arguments.prior("df", DEGREES_OF_FREEDOM), eta, arguments.sigma(Link.IDENTITY));
            }
            case BERNOULLI -> bernoulliLogit(arguments.eta(Link.LOGIT));
            case BINOMIAL -> binomial(arguments);
            case POISSON -> poissonLog(arguments.eta(Link.LOG_OF_COUNTS));
            case NEGATIVE_BINOMIAL ->
                negativeBinomial(exp(arguments.eta(Link.LOG_OF_COUNTS)), arguments.shape("dispersion"));
            case GAMMA -> {
                Vec eta = arguments.eta(Link.LOG);
                Expr shape = arguments.shape("shape");
                yield gamma(shape, exp(eta.neg()).times(shape));
            }
            case LOG_NORMAL -> logNormal(arguments.eta(Link.MEAN_OF_LOGS), arguments.sigma(Link.MEAN_OF_LOGS));
            case BETA -> {
                Vec eta = arguments.eta(Link.LOGIT);
                Expr precision = arguments.shape("precision");
                yield beta(invLogit(eta).times(precision), invLogit(eta.neg()).times(precision));
            }
            case WEIBULL -> {
                Vec eta = arguments.eta(Link.LOG);
                yield weibull(arguments.shape("shape"), exp(eta));
            }
            case ORDINAL -> ordinal(arguments);
            case CATEGORICAL -> categorical(arguments);
        };
    }

    @Override
    public Observed observed(FamilyArguments arguments) {
        Syntax outcome = arguments.left().outcome();
        Table data = arguments.data();
        if (isOfClasses()) {
            return outcome.place().blaming(() -> data.classes(classColumn(arguments)));
        }
        if (outcome instanceof Name name
                && outcome.place().blaming(() -> data.kind(name.name())) != Table.Kind.NUMBERS) {
            requireTwoClasses(name, data);
        }
        return arguments.left().observed(data);
    }

    private void requireTwoClasses(Name outcome, Table data) {
        Table.Kind kind = data.kind(outcome.name());
        if (kind == Table.Kind.TEXT || kind == Table.Kind.ORDERED) {
            List<String> labels = data.labels(outcome.name());
            if (labels.size() != 2) {
                throw outcome.refusal(outcome.text() + " holds the texts " + listed(labels) + ","
                        + " and only two can"
                        + " count as 0 and 1. Use categorical or ordinal, or list both in ordered(name, labels...).");
            }
        }
    }

    private static Distribution binomial(FamilyArguments arguments) {
        LeftSide left = arguments.left();
        if (left.trials() == null
                && Arrays.stream(left.numbers(arguments.data())).anyMatch(count -> count > 1)) {
            throw left.outcome()
                    .refusal("Counts above 1 need their totals. Write "
                            + left.outcome().text() + " | trials(column).");
        }
        return binomialLogit(vec(left.trials(arguments.data())), arguments.eta(Link.LOGIT));
    }

    private static String classColumn(FamilyArguments arguments) {
        Syntax event = arguments.left().event();
        if (event != null) {
            throw event.refusal("A class cannot be censored.");
        }
        return arguments.left().outcome().column();
    }

    private static List<String> classes(FamilyArguments arguments) {
        List<String> labels = arguments.data().labels(classColumn(arguments));
        if (labels.size() < 2) {
            throw arguments
                    .left()
                    .outcome()
                    .refusal("The outcome has only the class " + labels + ". List them all in"
                            + " ordered(name, labels...).");
        }
        return labels;
    }

    private static Distribution ordinal(FamilyArguments arguments) {
        List<String> classes = classes(arguments);
        if (arguments.data().kind(classColumn(arguments)) == Table.Kind.TEXT) {
            throw arguments
                    .left()
                    .outcome()
                    .refusal("The classes " + listed(classes) + " have no declared order. Give"
                            + " it with table.ordered(name, labels...).");
        }
        Site site = arguments.site("", Extent.UNIT);
        RightSide mean = arguments.specification().mean();
        RightSide.Unanchored predictor = mean.declareWithoutIntercept(site);
        double offset = site.learnt("the mean offset", "cutpoints", () -> new double[] {
            Arrays.stream(mean.offset(arguments.data())).average().orElse(0)
        })[0];
        Real centre = predictor.mean().plus(offset);
        Distribution each = site.chosen("cutpoints").orElse(normal(centre, CUTPOINT_SD));
        return orderedLogistic(
                predictor.eta(), arguments.m().prior(site.name("cutpoints"), ordered(each, classes.size() - 1)));
    }

    /** Each class but the first has a predictor of its own, for its log odds against the first. */
    private static Distribution categorical(FamilyArguments arguments) {
        arguments
                .left()
                .outcome()
                .place()
                .blame(() -> Heap.requireMatrix(
                        "A predictor for each of " + classes(arguments).size() + " classes",
                        arguments.data().size(),
                        (long) COLUMNS_OF_A_CLASS * classes(arguments).size(),
                        "Merge some classes, choose a family of numbers"));
        List<Vec> logOdds =
                new ArrayList<>(List.of(vec(new double[arguments.data().size()])));
        for (String label : classes(arguments).subList(1, classes(arguments).size())) {
            Site site = new Site(
                    arguments.m(), arguments.data(), arguments.priors(), List.of(label + ".", ""), Extent.UNIT);
            logOdds.add(arguments.specification().mean().declare(site));
        }
        return categoricalLogit(mat(logOdds.toArray(Vec[]::new)).transpose());
    }
}
