package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.posterior.ConvergenceException;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under every kind of plan, a posterior with a mode on each side of x = 0 is never taken for one of them. */
class HiddenModesTest {
    record Case(String name, Mcmc engine, BiConsumer<Model.Builder, Real> rest) {
        Model model() {
            var m = Model.builder();
            rest.accept(m, m.prior("x", normal(1, 3)));
            return m.build();
        }

        int runsWithOneMode(int seeds) {
            Model model = model();
            Real x = model.real("x");
            int single = 0;
            for (int seed = 0; seed < seeds; seed++) {
                try {
                    double positive = engine.seed(seed).threads(1).sample(model).probability(x.gt(0));
                    single += positive == 0 || positive == 1 ? 1 : 0;
                } catch (ConvergenceException e) {
                    assertThat(e).hasMessageContaining("tempering");
                }
            }
            return single;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static List<Case> cases() {
        BiConsumer<Model.Builder, Real> squared = (m, x) -> m.likelihood("y", normal(square(x), 0.5), 16);
        return List.of(
                new Case("auto", Mcmc.auto(), squared),
                new Case("gibbs", Mcmc.gibbs(), (m, x) -> m.likelihood("y", normal(square(x), 0.05), 16)),
                new Case("metropolis", Mcmc.metropolis(), squared),
                new Case(
                        "plain Java",
                        Mcmc.auto(),
                        (m, x) -> m.likelihood("y", normal(apply(v -> v[0] * v[0], x), 0.5), 16)),
                new Case(
                        "collapsed",
                        Mcmc.auto(),
                        (m, x) -> m.likelihood(
                                "y",
                                normal(m.prior("u", normal(square(x), 0.5), 12), 1),
                                normal(16, 1).sample(12, 1))),
                new Case("hierarchy", Mcmc.auto(), (m, x) -> {
                    Vec u = m.prior("u", normal(square(x).div(4), m.prior("tau", halfNormal(0.3))), 60);
                    m.likelihood("y", poissonLog(u), negativeBinomial(55, 25).sample(60, 1));
                }),
                new Case(
                        "many numbers and chains",
                        Mcmc.nuts().chains(16).warmup(100).maxDraws(400),
                        squared.andThen((m, x) -> m.prior("u", normal(0, 1), 60))),
                new Case("labels", Mcmc.auto(), (m, x) -> {
                    Vec means = vec(x, m.prior("other", normal(1, 3)));
                    double[] y =
                            mixture(vec(0.5, 0.5), normal(-4, 1), normal(4, 1)).sample(30, 1);
                    m.likelihood("y", normal(means.at(m.prior("z", bernoulli(0.5), 30)), 1), y);
                }));
    }

    @Test
    void oneChainIsNotTrustedToWeighTwoModes() {
        for (Case trap : cases().subList(0, 2)) {
            assertThatExceptionOfType(ConvergenceException.class)
                    .isThrownBy(() -> trap.engine().chains(1).seed(1).sample(trap.model()))
                    .withMessageContaining("one chain");
        }
    }

    @Test
    void modesInAPositiveParameterAreFoundToo() {
        var m = Model.builder();
        Real rate = m.prior("rate", logNormal(0.2, 2));
        Model model = m.likelihood("y", normal(square(log(rate)), 0.02), 4).build();
        for (int seed = 0; seed < 20; seed++) {
            try {
                assertThat(Mcmc.gibbs().seed(seed).sample(model).probability(rate.gt(1)))
                        .isStrictlyBetween(0.0, 1.0);
            } catch (ConvergenceException e) {
                assertThat(e).hasMessageContaining("tempering");
            }
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void bothModesAreFoundOrTheRunFails(Case trap) {
        assertThat(trap.runsWithOneMode(2)).isZero();
    }
}
