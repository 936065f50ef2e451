package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;

import io.credence.distribution.Distribution;
import io.credence.expr.Expr;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.model.Ancestral;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.language.model.ParameterValues;
import io.credence.internal.result.diagnostics.Quantiles;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.random.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Simulation-based calibration (Talts et al. 2018): parameters drawn from the prior, with data drawn given them, must
 * rank uniformly among the posterior's draws. The log likelihood is ranked too (Modrák et al. 2023). Unlike
 * {@code testing.Calibration}, which refits one model, this generates a new one for each fit.
 */
class CalibrationTest {
    private static final int RANKED = 24;
    private static final int THINNING = 8;
    private static final double LIMIT = 4.5;

    /** These are left to the thorough run. */
    private static final Set<String> SLOW = Set.of("summed counts in tiles", "recentred rows", "NUTS beside labels");

    static Stream<Generated> moves() {
        return Stream.of(
                        Generated.exactDraws(),
                        Generated.sumsAndIntegrals(),
                        Generated.generalSteps(),
                        Generated.hierarchies())
                .flatMap(List::stream);
    }

    static Stream<Generated> quickMoves() {
        return moves().filter(kind -> !SLOW.contains(kind.toString()));
    }

    @ParameterizedTest
    @MethodSource("quickMoves")
    void ranksAreUniform(Generated kind) {
        assertThat(worstError(kind, 50, likelihood -> likelihood)).isLessThan(LIMIT);
    }

    @Tag("thorough")
    @ParameterizedTest
    @MethodSource("moves")
    void ranksAreUniformOverManyModels(Generated kind) {
        assertThat(worstError(kind, 400, likelihood -> likelihood)).isLessThan(LIMIT);
    }

    @Test
    void aRunThatIgnoresTheDataOrCountsThemThriceIsCaught() {
        var kind = new Generated(
                "means", Mcmc.gibbs(), "Gaussian", (m, rng) -> normal(m.prior("x", normal(0, 2), Generated.ROWS), 1));
        assertThat(worstError(kind, 50, likelihood -> likelihood.times(0))).isGreaterThan(LIMIT);
        assertThat(worstError(kind, 50, likelihood -> likelihood.times(3))).isGreaterThan(LIMIT);
    }

    /** The largest z-score, over all quantities, of the mean and of the spread of the ranks. */
    private static double worstError(Generated kind, int models, UnaryOperator<Expr> distort) {
        List<double[]> ranks = new ArrayList<>();
        for (int i = 0; i < models; i++) {
            ranks.add(ranks(kind, Rng.of(Long.getLong("seeds", 1), i), i == 0, distort));
        }
        double worst = 0;
        for (int quantity = 0; quantity < ranks.get(0).length; quantity++) {
            double shift = 0;
            double spread = 0;
            for (double[] rank : ranks) {
                shift += Math.sqrt(12) * (rank[quantity] - 0.5);
                spread += Math.sqrt(180) * (Math.pow(rank[quantity] - 0.5, 2) - 1.0 / 12);
            }
            worst = Math.max(worst, Math.max(Math.abs(shift), Math.abs(spread)) / Math.sqrt(models));
        }
        return worst;
    }

    private static double[] ranks(Generated kind, Rng rng, boolean checkPlan, UnaryOperator<Expr> distort) {
        var m = Model.builder();
        Distribution distribution = kind.priors().apply(m, rng);
        Model priors = m.build();
        Point truth = Declarations.of(priors).point(rng);
        Routine drawn = run(truth, Ancestral.of(Declarations.of(priors).priors()));
        for (int k = 0; k < truth.parameters().length; k++) {
            System.arraycopy(drawn.output(k), 0, truth.parameters()[k], 0, drawn.output(k).length);
        }
        double[] y = run(truth, List.of(new Law(distribution).draw(Shape.vector(Generated.ROWS))))
                .output(0);
        Expr logLikelihood = distribution.logDensity(vec(y));
        Expr distorted = distort.apply(logLikelihood);
        Model model = (distorted == logLikelihood
                        ? m.likelihood("y", distribution, y)
                        : m.factor("y", distorted)
                                .factor("held", priors.vec("x").times(1e-9)))
                .build();
        if (checkPlan) {
            assertThat(kind.engine().plan(model).toString()).contains(kind.move());
        }

        Vec quantities = concat(Stream.concat(priors.quantities().values().stream(), Stream.of(sum(logLikelihood)))
                .toArray(Expr[]::new));
        int thinning = kind.move().contains("random-walk") ? 5 * THINNING : THINNING;
        List<Marginal> marginals = kind.engine()
                .seed(rng.nextLong())
                .threads(1)
                .chains(2)
                .warmup(30 * thinning)
                .draws(RANKED * thinning / 2)
                .unchecked()
                .sample(model)
                .get(quantities);
        double[] values = new ParameterValues(priors, truth.parameters()).get(quantities);
        double[] ranks = new double[values.length];
        Arrays.setAll(
                ranks, i -> Quantiles.rank(values[i], thinned(marginals.get(i).draws(), thinning), rng));
        return ranks;
    }

    private static double[] thinned(double[] draws, int thinning) {
        return IntStream.range(0, RANKED).mapToDouble(i -> draws[i * thinning]).toArray();
    }

    private static Routine run(Point point, List<Node> nodes) {
        Routine routine = point.evaluate(nodes);
        routine.run();
        return routine;
    }
}
