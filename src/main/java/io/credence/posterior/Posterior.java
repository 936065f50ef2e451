package io.credence.posterior;

import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.data.Table;
import io.credence.distribution.Distribution;
import io.credence.distribution.Family;
import io.credence.expr.Expr;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.sequence.Trellis;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Numerals;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.family.combinator.HiddenMarkov;
import io.credence.internal.language.model.Declaration.AllRows;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Forward;
import io.credence.internal.result.draws.loo.HeldOut;
import io.credence.internal.result.expectation.Expectation;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.SummaryTable;
import io.credence.internal.result.recipe.Application;
import io.credence.internal.result.recipe.Effects;
import io.credence.model.Model;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The draws of a run. They are equally weighted and line up across quantities, so any expression of the parameters has
 * draws too. Immutable and safe to share between threads.
 */
public class Posterior {
    static {
        Fit.FACADE.open(Posterior::new, posterior -> posterior.fit);
    }

    private final Fit fit;
    private final Model model;
    private final Draws draws;
    private final long seed;

    private Posterior(Fit fit) {
        this.fit = fit;
        this.model = fit.model();
        this.draws = fit.draws();
        this.seed = fit.seed();
    }

    /** The same draws as another's, for a result that adds to them. */
    protected Posterior(Posterior other) {
        this(other.fit);
    }

    /** The model that was run. */
    public Model model() {
        return model;
    }

    /** The seed that repeats this run. */
    public long seed() {
        return seed;
    }

    /**
     * The name of each element of each parameter and tracked quantity: {@code mu}, {@code theta[0]}, {@code L[1,0]}.
     */
    public List<String> names() {
        return List.copyOf(fit.named().keySet());
    }

    /** One of {@link #names}. */
    public Marginal get(String name) {
        Trace trace = fit.named().get(name);
        if (trace == null) {
            throw new IllegalArgumentException(fit.named().keySet().stream()
                    .filter(known -> known.startsWith(name + "["))
                    .findFirst()
                    .map(element ->
                            name + " has several elements. Ask for one, such as " + element + ", or pass its handle.")
                    .orElseGet(() -> "There is no quantity " + name + ". The names start with "
                            + names().stream().limit(20).toList() + "."));
        }
        return new Marginal(trace, name, seed);
    }

    /** Any scalar expression of the parameters. */
    public Marginal get(Real expression) {
        return marginals(expression).get(0);
    }

    /** Each element of any vector expression of the parameters. */
    public List<Marginal> get(Vec expression) {
        return marginals(expression);
    }

    /** Each element of any matrix expression of the parameters, row by row. */
    public List<List<Marginal>> get(Mat expression) {
        return byRow(expression, marginals(expression));
    }

    private static List<List<Marginal>> byRow(Mat expression, List<Marginal> all) {
        int width = expression.columns();
        return IntStream.range(0, expression.rows())
                .mapToObj(i -> all.subList(i * width, (i + 1) * width))
                .toList();
    }

    /** The probability of a condition such as {@code a.gt(b)}. */
    public double probability(Real condition) {
        Marginal marginal = get(condition);
        for (double draw : marginal.draws()) {
            if (draw != 0 && draw != 1) {
                throw new IllegalArgumentException(condition + " takes the value " + draw
                        + ", but a condition is 0 or 1. Compare it with gt, ge, lt, le or eq.");
            }
        }
        return marginal.mean();
    }

    /**
     * The mean of an expression with its Monte Carlo error. An event that never occurred gets a bound, not an error of
     * 0.
     *
     * @throws IllegalStateException if a few extreme draws would decide the mean
     */
    public Estimate estimate(Real expression) {
        Marginal marginal = get(expression);
        Range range = nodeOf(expression).range();
        if (!(range.whole() && range.isNonNegative() && range.upper() <= 1)
                || nodeOf(expression).isConstant()) {
            return new Estimate(marginal.mean(), marginal.mcse());
        }
        double share = marginal.mean();
        double effective =
                marginal.sd() > 0 ? share * (1 - share) / Math.pow(marginal.mcse(), 2) : fewestEffectiveDraws();
        return effective > 0 ? Estimate.ofEvent(share, effective) : new Estimate(share, Double.NaN);
    }

    /** A constant indicator says nothing of how well the chains mix, so the slowest quantity speaks for it. */
    private double fewestEffectiveDraws() {
        return fit.named().values().stream()
                .mapToDouble(trace -> trace.diagnostics().essTail())
                .min()
                .orElseThrow();
    }

    /**
     * New data from a distribution whose arguments are expressions of the parameters: one marginal for each element,
     * and for a matrix row by row. The same distribution always gives the same draws; different ones are independent,
     * given the parameters.
     */
    public List<Marginal> predict(Family distribution) {
        Law law = new Law(distribution);
        return predict(law, law.shape());
    }

    /** This many new observations, independent given the parameters. */
    public List<Marginal> predict(Distribution distribution, int n) {
        return predict(new Law(distribution), Shape.vector(n));
    }

    /**
     * This fit on other rows. Its recipe is run on them, and the draws are kept, matched by name and label. A new label
     * is drawn from its prior, given the fit, once for all its rows. Values declared for each row are drawn afresh. Any
     * outcomes in the table are only there to be scored: they change no draw.
     *
     * @throws IllegalArgumentException if no recipe made the model, or if it would get these rows wrong
     */
    public Posterior on(Table table) {
        Application rows = fit.recipe().on(View.columnsOf(table));
        return Fit.posterior(
                rows.model(),
                rows.draws(),
                seed,
                fit.history(),
                fit.provenance().carriedTo(rows));
    }

    /**
     * A new outcome for each row of the named data, missing ones included. The rows' draws line up, so that they can be
     * added.
     */
    public List<Marginal> predict(String data) {
        if (!(Declarations.of(fit.withRows().model()).data(data) instanceof Likelihood likelihood)) {
            return replicate(data).marginals();
        }
        AllRows rows = likelihood.allRows();
        List<Trace> traces = draws.simulate(
                Forward.draw(rows.law(), rows.shape()), fit.streams().ofRows("predict " + data));
        return marginals(
                Forward.requireNumbers(likelihood, traces),
                i -> data + rows.shape().subscript(i));
    }

    /**
     * The mean of each row's distribution, without the noise of a new outcome. An ordinal or categorical outcome has
     * the probability of each class instead, row by row, as in {@code rating[0,good]}.
     */
    public List<Marginal> expected(String data) {
        Expectation expected = Expectation.of(fit.withRows().model(), data, draws);
        return marginals(expected.traces(), expected::nameOf);
    }

    /**
     * The average effect of a recipe's predictor on what is {@link #expected} of these rows, in the outcome's units. A
     * number has one: the slope for each of its units. A category, or a column of 0 and 1, has the {@link #contrast} of
     * each further label with the first. Where the outcome has classes, each of these comes once for every class.
     */
    public List<Marginal> effect(String data, String predictor) {
        return marginals(new Effects(fit.rows(), data, predictor).average());
    }

    /**
     * How much more is {@link #expected}, on average over these rows, with a predictor set to one label or date than to
     * another. It is one marginal, or one for each class of the outcome.
     */
    public List<Marginal> contrast(String data, String predictor, String from, String to) {
        return marginals(new Effects(fit.rows(), data, predictor).contrast(from, to));
    }

    /** The same between two numbers. */
    public List<Marginal> contrast(String data, String predictor, double from, double to) {
        return contrast(data, predictor, Numerals.label(from), Numerals.label(to));
    }

    /**
     * The hidden state at each row of data under {@code hiddenMarkov}, gaps included. Each draw is a whole path, given
     * all the data and that draw of the parameters.
     */
    public List<Marginal> states(String data) {
        return states(data, path -> path);
    }

    /** Any function of those same paths and the parameters, such as how many rows are in a state. */
    public List<Marginal> states(String data, Function<Vec, ? extends Expr> function) {
        Expr result = function.apply((Vec) exprOf(trellis(data).path()));
        Declarations.of(model).requireOwn(result, "The function of the states");
        List<Trace> traces = draws.of(List.of(nodeOf(result)), fit.streams().ofRows("states " + data))
                .get(0);
        return marginals(traces, i -> "states of " + data + subscriptOf(result, i));
    }

    /** For each row, the probability of each state given all the data. It is more precise than a count of paths. */
    public List<List<Marginal>> stateProbabilities(String data) {
        Mat chances = (Mat) exprOf(trellis(data).chances());
        return byRow(
                chances,
                marginals(draws.of(nodeOf(chances)), i -> "state probability of " + data + subscriptOf(chances, i)));
    }

    private Trellis trellis(String data) {
        Likelihood likelihood = likelihood(data);
        if (!(likelihood.law().family() instanceof HiddenMarkov.Series series)) {
            throw new IllegalArgumentException(
                    data + " follows " + likelihood.law().signature() + ", which has no hidden states."
                            + " Name data under hiddenMarkov. States that were declared as priors are read with get.");
        }
        return series.trellis(nodeOf(likelihood.value()));
    }

    /** Data sets like the one of this name. From draws of the prior, these are the prior predictive ones. */
    public Replicates replicate(String name) {
        return new Replicates(this, name);
    }

    /**
     * These draws and those of further priors and tracked quantities, drawn forward for each draw, as a new group
     * needs. The old handles still work, and the result's {@link #model} has the new ones. Data cannot be added.
     */
    public Posterior extend(Consumer<Model.Builder> additions) {
        Model.Builder builder = model.toBuilder();
        additions.accept(builder);
        Model extended = builder.build();
        return Fit.posterior(
                extended, Forward.extend(draws, seed, model, extended), seed, fit.history(), fit.provenance());
    }

    /**
     * The log likelihood of each independent part of the named data: each element, or each row under a vector family.
     * Missing rows are left out, and a censored one has the log probability of its range. Unlike
     * {@link #loo}, it takes a row's own latent values as they were drawn.
     */
    public List<Marginal> logLikelihood(String name) {
        Likelihood data = likelihood(name);
        return marginals(draws.of(HeldOut.logDensityOf(data)), i -> "the log likelihood of " + HeldOut.nameOf(data, i));
    }

    /**
     * Leave-one-out cross-validation of the named data, on all cores. A model with one data set needs no name. Memory
     * does not grow with draws times rows. After {@link #on}, new rows are scored by the fit as it is, since it has not
     * seen them.
     *
     * @throws IllegalArgumentException if the draws were read from a file, and are of other data or another model
     */
    public Loo loo(String... names) {
        if (names.length == 0 && model.dataNames().size() != 1) {
            throw new IllegalArgumentException(
                    "The model has the data " + model.dataNames() + ". Name those to be predicted: loo(name, ...).");
        }
        List<String> chosen = names.length == 0 ? model.dataNames() : List.of(names);
        return Loo.of(fit, chosen.stream().distinct().map(this::likelihood).toList());
    }

    private Likelihood likelihood(String name) {
        if (Declarations.of(fit.withOutcomes().model()).data(name) instanceof Likelihood likelihood) {
            return likelihood;
        }
        throw new IllegalArgumentException(name + " comes from a simulator, so it has no log likelihood.");
    }

    /** The summaries and diagnostics of every quantity, in the order of {@link #names}, computed on all cores. */
    public List<MarginalSummary> summary() {
        return MarginalSummary.of(List.copyOf(fit.named().entrySet()));
    }

    /** The updates that made these draws, one a line, if they come from MCMC. */
    public Optional<String> plan() {
        return Optional.of(fit.history().plan()).filter(plan -> !plan.isEmpty());
    }

    /** For each draw, in the order of {@link Marginal#draws}, whether a NUTS trajectory diverged on the way to it. */
    public boolean[] divergent() {
        boolean[] flags = new boolean[draws.chains() * draws.length()];
        fit.history().divergent().stream().forEach(draw -> flags[draw] = true);
        return flags;
    }

    /** A table of every quantity's summaries and diagnostics. */
    @Override
    public String toString() {
        return fit.history().caveat()
                + SummaryTable.format(names(), List.copyOf(fit.named().values()));
    }

    private List<Marginal> marginals(Expr expression) {
        Declarations.of(model).requireOwn(expression, "The expression " + expression);
        List<Trace> traces = draws.of(nodeOf(expression));
        return marginals(
                traces, i -> fit.nameOf(traces.get(i)).orElseGet(() -> expression + subscriptOf(expression, i)));
    }

    private List<Marginal> marginals(Map<String, Trace> named) {
        return marginals(List.copyOf(named.values()), List.copyOf(named.keySet())::get);
    }

    private List<Marginal> marginals(List<Trace> traces, IntFunction<String> name) {
        return IntStream.range(0, traces.size())
                .mapToObj(i -> new Marginal(traces.get(i), () -> name.apply(i), OptionalLong.of(seed)))
                .toList();
    }

    private List<Marginal> predict(Law law, Shape shape) {
        law.family().arguments().forEach(argument -> Declarations.of(model)
                .requireOwn(argument.value(), "The prediction " + law));
        law.requireShape("The prediction", shape);
        return marginals(Forward.predict(draws, seed, law, shape), i -> law + shape.subscript(i));
    }
}
