package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.graph.Numerically.assertClose;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.credence.distribution.Distribution;
import io.credence.distribution.MarkovChain;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Expr;
import io.credence.expr.Functions;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.graph.sequence.Trellis;
import io.credence.internal.language.distribution.Law;
import io.credence.internal.language.family.combinator.HiddenMarkov;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import io.credence.model.Observed;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class HiddenStatesTest {
    /** Random chains and data, small enough that every path can be listed. */
    private static final class Case {
        final Random random;
        final int states;
        final int rows;
        final Levels series;
        final boolean varies;
        final double[] y;
        final boolean[] missing;
        final double[][] initial;

        /** By the state before, the row and the state. */
        final double[][][] moves;

        Case(long seed, int states, int rows) {
            this.random = new Random(seed);
            this.states = states;
            this.rows = rows;
            this.series = Levels.of(random.ints(rows, 0, 1 + random.nextInt(3))
                    .mapToObj(i -> "s" + i)
                    .toArray(String[]::new));
            this.varies = random.nextBoolean();
            this.y = random.doubles(rows, -1, 3).toArray();
            this.missing = new boolean[rows];
            IntStream.range(0, rows).forEach(row -> missing[row] = random.nextInt(4) == 0);
            this.initial = chances(series.size(), true);
            this.moves =
                    Stream.generate(() -> chances(rows, varies)).limit(states).toArray(double[][][]::new);
        }

        /** Some of them are 0. */
        private double[][] chances(int count, boolean differ) {
            double[][] all = new double[count][];
            Arrays.setAll(all, i -> {
                double[] weights =
                        random.doubles(states).map(u -> u < 0.2 ? 0 : u).toArray();
                weights[random.nextInt(states)] += 0.3;
                double total = Arrays.stream(weights).sum();
                return i > 0 && !differ
                        ? all[0]
                        : Arrays.stream(weights).map(weight -> weight / total).toArray();
            });
            return all;
        }

        MarkovChain chain(UnaryOperator<Mat> each) {
            List<Mat> byState =
                    Arrays.stream(moves).map(Functions::mat).map(each).toList();
            Mat first = each.apply(mat(initial));
            return varies
                    ? MarkovChain.of(first, byState, series)
                    : MarkovChain.of(
                            first, mat(byState.stream().map(all -> all.row(0)).toArray(Vec[]::new)), series);
        }

        Distribution[] emissions(Real gap) {
            return IntStream.range(0, states)
                    .mapToObj(k -> normal(gap.times(k), 1))
                    .toArray(Distribution[]::new);
        }

        int paths() {
            return (int) Math.pow(states, rows);
        }

        int state(int path, int row) {
            return path / (int) Math.pow(states, row) % states;
        }

        double prior(int path) {
            int[] codes = series.codes();
            int[] last = {-1, -1, -1};
            double chance = 1;
            for (int row = 0; row < rows; row++) {
                int before = last[codes[row]];
                chance *= (before < 0 ? initial[codes[row]] : moves[before][row])[state(path, row)];
                last[codes[row]] = state(path, row);
            }
            return chance;
        }

        double joint(int path, double gap) {
            double weight = prior(path);
            for (int row = 0; row < rows; row++) {
                double z = y[row] - gap * state(path, row);
                weight *= missing[row] ? 1 : Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
            }
            return weight;
        }

        /** The sum of a function of the path, weighed by the path's and the data's density. */
        double sum(double gap, IntToDoubleFunction function) {
            return IntStream.range(0, paths())
                    .mapToDouble(path -> joint(path, gap) * function.applyAsDouble(path))
                    .sum();
        }

        /** Its posterior mean, where the gap is uniform(0, 2). */
        double mean(IntToDoubleFunction function) {
            double[] gaps =
                    IntStream.range(0, 50).mapToDouble(i -> (i + 0.5) / 25).toArray();
            return Arrays.stream(gaps).map(gap -> sum(gap, function)).sum()
                    / Arrays.stream(gaps).map(gap -> sum(gap, path -> 1)).sum();
        }

        Trellis trellis(MarkovChain chain, Real gap) {
            var m = Model.builder();
            m.prior("unused", normal(0, 1));
            m.likelihood("y", hiddenMarkov(chain, emissions(gap)), Observed.withMissing(y, missing));
            var data = (Declaration.Likelihood) Declarations.of(m.build()).data("y");
            return ((HiddenMarkov.Series) data.law().family()).trellis(nodeOf(data.value()));
        }

        void assertFrequencies(Node drawn, IntToDoubleFunction chance) {
            int draws = 4000;
            int[] counts = new int[paths()];
            Routine routine = Evaluator.bind(List.of(drawn), Map.of(), Rng.of(1));
            for (int i = 0; i < draws; i++) {
                routine.run();
                counts[
                        (int) IntStream.range(0, rows)
                                .mapToDouble(row -> routine.output(0)[row] * Math.pow(states, row))
                                .sum()]++;
            }
            for (int path = 0; path < counts.length; path++) {
                // Bernstein's bound, for a false alarm in e²⁰.
                double expected = draws * chance.applyAsDouble(path);
                assertThat((double) counts[path])
                        .isCloseTo(expected, within(expected == 0 ? 0 : Math.sqrt(40 * expected) + 14));
            }
        }
    }

    private static Case anyCase(long seed) {
        Random sizes = new Random(~seed);
        return new Case(seed, 1 + sizes.nextInt(3), 1 + sizes.nextInt(5));
    }

    @Property(tries = 40, shrinking = ShrinkingMode.OFF)
    void theLikelihoodChancesAndPathsAreThoseOfEnumeration(@ForAll long seed) {
        Case c = anyCase(seed);
        Trellis trellis = c.trellis(c.chain(same -> same), real(1.3));
        double total = c.sum(1.3, path -> 1);
        assertClose("the likelihood", trellis.logLikelihood().values(), new double[] {Math.log(total)}, 1e-12);
        double[] chances = IntStream.range(0, c.rows * c.states)
                .mapToDouble(i -> c.sum(1.3, path -> c.state(path, i / c.states) == i % c.states ? 1 : 0) / total)
                .toArray();
        assertClose("the chances", trellis.chances().values(), chances, 1e-12);
        c.assertFrequencies(trellis.path(), path -> c.joint(path, 1.3) / total);
    }

    @Property(tries = 20, shrinking = ShrinkingMode.OFF)
    void aChainHasItsDensityAndItsDraws(@ForAll long seed) {
        Case c = anyCase(seed);
        MarkovChain chain = c.chain(same -> same);
        int path = c.random.nextInt(c.paths());
        double[] states = IntStream.range(0, c.rows)
                .mapToDouble(row -> c.state(path, row))
                .toArray();
        assertThat(Math.exp(chain.logDensity(states))).isCloseTo(c.prior(path), within(1e-12));
        states[0] = c.states;
        assertThat(chain.logDensity(states)).isEqualTo(Double.NEGATIVE_INFINITY);
        c.assertFrequencies(new Law(chain).draw(Shape.vector(c.rows)), c::prior);
    }

    @Property(tries = 30, shrinking = ShrinkingMode.OFF)
    void theLikelihoodHasItsGradient(@ForAll long seed) {
        Case c = anyCase(seed);
        Map<Node, double[]> point = new HashMap<>();
        Function<Shape, Expr> unknown = shape -> {
            Node node = Variable.placeholder("p", shape);
            point.put(node, c.random.doubles(shape.size(), -1, 1).toArray());
            return exprOf(node);
        };
        MarkovChain chain =
                c.chain(like -> softmax((Mat) unknown.apply(nodeOf(like).shape())));
        Node logLikelihood =
                c.trellis(chain, (Real) unknown.apply(Shape.SCALAR)).logLikelihood();
        Numerically.assertGradient(logLikelihood, List.copyOf(point.keySet()), point);
    }

    @Example
    void aFitGivesTheSameStatesWhetherTheyAreHiddenOrPriors() {
        Case c = new Case(5, 2, 7);
        Observed y = Observed.withMissing(c.y, c.missing);
        assertThat(c.missing).contains(true);
        var hidden = Model.builder();
        hidden.likelihood("y", hiddenMarkov(c.chain(same -> same), c.emissions(hidden.prior("gap", uniform(0, 2)))), y);
        Posterior summed = Mcmc.auto().seed(1).sample(hidden.build());

        var declared = Model.builder();
        Vec z = declared.prior("z", c.chain(same -> same));
        declared.likelihood("y", normal(z.times(declared.prior("gap", uniform(0, 2))), 1), y);
        Posterior drawn = Mcmc.auto().seed(1).sample(declared.build());
        assertThat(drawn.plan().orElseThrow()).contains("z: summed out");

        for (int i = 0; i < c.rows; i++) {
            int row = i;
            double exact = c.mean(path -> c.state(path, row));
            assertMean(summed.states("y").get(row), exact);
            assertMean(summed.stateProbabilities("y").get(row).get(1), exact);
            assertMean(drawn.get(z.at(row)), exact);
        }
        assertMean(
                summed.states("y", path -> square(sum(path))).get(0),
                c.mean(path -> Math.pow(Integer.bitCount(path), 2)));
        assertThat(summed.states("y", path -> path.at(3)).get(0).draws())
                .isEqualTo(summed.states("y").get(3).draws());
        assertThat(summed.predict("y")).hasSize(c.rows);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> drawn.states("y"))
                .withMessageContaining("no hidden states");
    }

    /** 1e-4 allows for the midpoint rule. */
    private static void assertMean(Marginal found, double exact) {
        assertThat(found.mean()).isCloseTo(exact, within(4.5 * found.mcse() + 1e-4));
    }

    @Example
    void mistakesAreNamed() {
        Vec even = vec(0.5, 0.5);
        Mat stay = identity(2);
        Levels series = Levels.of("a", "b", "c");
        Observed gap = Observed.withMissing(new double[] {1, 2}, new boolean[] {false, true});
        Observed late = Observed.rightCensored(new double[] {1, 2}, new boolean[] {false, true});
        VectorDistribution two = hiddenMarkov(even, stay, 2, normal(0, 1), normal(1, 1));
        Map.<String, Runnable>of(
                        "there are 3 series", () -> MarkovChain.of(stay, stay, series),
                        "has 1 matrices", () -> MarkovChain.of(even, List.of(stay)),
                        "a row for each step", () -> MarkovChain.of(even, List.of(stay, stay), series),
                        "transitions[1]", () -> MarkovChain.of(even, List.of(stay, stay.times(0.5))),
                        "y[1] is missing", () -> Model.builder().likelihood("y", multivariateNormal(even, stay), gap),
                        "y[0] is censored", () -> Model.builder().likelihood("y", two, late))
                .forEach((cause, call) -> assertThatIllegalArgumentException()
                        .isThrownBy(call::run)
                        .withMessageContaining(cause));
    }
}
