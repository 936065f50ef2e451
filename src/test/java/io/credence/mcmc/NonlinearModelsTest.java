package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.exprOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Numerically;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.model.Model;
import io.credence.posterior.Marginal;
import io.credence.posterior.Posterior;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NonlinearModelsTest {
    /** Neither centring nor its lack serves such rows: their sums are all but known, and their differences are free. */
    @Test
    void correlatedRowsWhoseDataSeeOnlyTheirSumMixAtOnce() {
        double[] sums = normal(1, 1.2).sample(15, 1);
        var m = Model.builder();
        Real spread = m.prior("spread", uniform(0, 2));
        Mat factor = diagonal(vec(spread, real(1))).dot(mat(new double[][] {{1, 0}, {0.6, 0.8}}));
        Mat rows = m.prior("rows", multivariateNormalCholesky(vec(0.25, 0.75), factor), 15);
        Posterior fit = Mcmc.nuts()
                .seed(1)
                .sample(m.likelihood("sum", normal(rowSums(rows), 0.01), sums).build());

        double mass = 0;
        double moment = 0;
        for (double s = 0.001; s < 2; s += 0.002) {
            double variance = s * s + 1.2 * s + 1 + 1e-4;
            double weight = Math.exp(Arrays.stream(sums)
                            .map(y -> -(y - 1) * (y - 1) / variance - Math.log(variance))
                            .sum()
                    / 2);
            mass += weight;
            moment += weight * s;
        }
        Marginal found = fit.get(spread);
        assertThat(found.mean()).isCloseTo(moment / mass, within(4.5 * found.mcse()));
        assertThat(found.ess()).isGreaterThan(0.2 * found.draws().length);
    }

    @Test
    void aPowerOfSpendThatHasNotBegunHasItsGradient() {
        Node node = Variable.placeholder("p", Shape.vector(3));
        Vec p = (Vec) exprOf(node);
        Vec spend = vec(0, 0, 1, 0, 0, 0, 2);
        Vec carried = scan(real(0), spend, (last, now) -> last.times(p.at(0)).plus(now.times(p.at(1))));
        for (Vec stock : List.of(carried, convolve(spend, p.slice(0, 2)))) {
            Real total = sum(pow(stock, p.at(2)).plus(sqrt(stock)));
            Numerically.assertGradient(nodeOf(total), List.of(node), Map.of(node, new double[] {0.7, 0.3, 0.6}));
        }
    }
}
