package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.internal.language.distribution.Extensible;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declaration.Stochastic;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.Draws.Quantity;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The model of some table, at a few of a fit's draws. Two trials show whether a row's density depends on its table. */
final class Trial {
    /** Its multiples spread evenly between 0 and 1. */
    private static final double GOLDEN = 0.6180339887498949;

    private final Declarations model;
    private final Draws draws;
    private final Map<Node, Alignment> alignments = new IdentityHashMap<>();
    private final Map<String, Declaration> statements = new LinkedHashMap<>();

    /** @param fitted the handles that the fit's values belong to, by name */
    Trial(Model model, Map<String, Expr> fitted, Draws draws, Positions positions) {
        this.model = Declarations.of(model);
        this.draws = draws;
        for (Prior prior : this.model.priors()) {
            Expr known = fitted.get(prior.name());
            alignments.put(
                    prior.node(),
                    known == null ? Alignment.allNew(prior) : Alignment.of(this.model, prior, known, positions));
        }
        for (Declaration statement : this.model.all()) {
            if (logDensityOf(statement) != null) {
                boolean gaps = statement instanceof Prior prior && this.model.fillsGaps(prior);
                statements.put((gaps ? "the gaps of " : "") + statement.name(), statement);
            }
        }
    }

    /** The model that was fitted, or one of the same rows. */
    static Trial ofFitted(Model model, Draws draws) {
        return new Trial(model, model.quantities(), draws, new Positions.Continued());
    }

    private static @Nullable Node logDensityOf(Declaration statement) {
        return statement instanceof Stochastic stochastic
                ? stochastic.logDensity()
                : statement instanceof Factor factor ? nodeOf(factor.logWeight()) : null;
    }

    /** The statements that have a density, under names that tell a column's gaps from its likelihood. */
    Map<String, Declaration> statements() {
        return statements;
    }

    Alignment alignmentOf(Prior prior) {
        return Objects.requireNonNull(alignments.get(prior.node()));
    }

    /** The number of addends in a statement's density. */
    int parts(String statement) {
        return statements.containsKey(statement) ? logDensity(statement).size() : 0;
    }

    private Node logDensity(String statement) {
        return Objects.requireNonNull(logDensityOf(Objects.requireNonNull(statements.get(statement))));
    }

    /** Zero for a statement that this model lacks. */
    Total total(String statement) {
        return total(statement, IntStream.range(0, parts(statement)).toArray());
    }

    Total total(String statement, int[] parts) {
        if (parts.length == 0) {
            return Total.ZERO;
        }
        List<Node> root = List.of(logDensity(statement));
        Map<Node, double[]> values = new IdentityHashMap<>();
        Graphs.variables(root).forEach(variable -> values.put(variable, new double[variable.size()]));
        Routine routine = Evaluator.bind(root, values, Rng.of(0));
        return Total.of(
                k -> {
                    values.forEach((variable, array) -> load(variable, k, array));
                    routine.run();
                    return routine.output(0);
                },
                parts);
    }

    private void load(Node variable, int k, double[] array) {
        int draw = (int) (k * (draws.size() - 1L) / (Total.DRAWS - 1));
        Alignment alignment = Objects.requireNonNull(alignments.get(variable));
        Optional<Quantity> kept = draws.find(variable.op().symbol());
        for (int i = 0; i < array.length; i++) {
            int source = alignment.sourceOf(i);
            array[i] = source == Alignment.NEW || kept.isEmpty()
                    ? anyIn(variable.range(), k + (source == Alignment.NEW ? i : source))
                    : kept.get().traces().get(source).at(draw);
        }
    }

    /** A value where the fit has none. Any will do, if it is the same each time. */
    private static double anyIn(Range range, int index) {
        double lower = Math.max(range.lower(), Math.min(range.upper(), 1) - 2);
        double upper = Math.min(range.upper(), lower + 2);
        double value = lower + (upper - lower) * ((index + 1) * GOLDEN % 1);
        return range.whole() ? Math.rint(value) : value;
    }

    /**
     * Whether a prior gives some of its fitted elements the density that it gives them in the fitted model. True where
     * its elements have no densities of their own.
     */
    boolean hasSamePrior(String statement, IntPredicate isCompared, Trial fitted) {
        Prior prior = (Prior) Objects.requireNonNull(statements.get(statement));
        int perPart = prior.node().size() / Math.max(1, parts(statement));
        if (prior.law().family() instanceof Extensible || perPart == 0) {
            return true;
        }
        Alignment alignment = alignmentOf(prior);
        int[] parts = IntStream.range(0, parts(statement))
                .filter(part -> isCompared.test(part * perPart) && alignment.sourceOf(part * perPart) != Alignment.NEW)
                .toArray();
        int[] sources = Arrays.stream(parts)
                .map(part -> alignment.sourceOf(part * perPart) / perPart)
                .toArray();
        return total(statement, parts).agreesWith(fitted.total(statement, sources));
    }
}
