package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.Map;
import java.util.stream.IntStream;

/** The models that the peers run, each written as its textbook does. Reading the data is not part of building them. */
public final class PeerModels {
    private final String name;
    private final PeerData data;

    public PeerModels(String name, Map<?, ?> data) {
        this.name = name;
        this.data = new PeerData(data);
    }

    public Model build() {
        Model.Builder m = Model.builder();
        switch (name) {
            case "eight_schools" -> eightSchools(m);
            case "kidiq" -> linear(m, normal(0, 100), normal(0, 100), halfCauchy(2.5));
            case "diamonds" -> linear(m, studentT(3, 8, 10), normal(0, 1), halfStudentT(3, 10));
            case "radon" -> radon(m);
            case "wells", "logistic_big" ->
                m.likelihood("y", bernoulliLogit(predictor(m, normal(0, 2.5), normal(0, 2.5))), data.vector("y"));
            case "gauss_mix" -> gaussMix(m);
            case "garch" -> garch(m);
            case "irt" -> irt(m);
            case "rats" -> rats(m);
            case "pumps" -> pumps(m);
            case "coal" -> coal(m);
            default -> throw new IllegalArgumentException("There is no model " + name + ".");
        }
        return m.build();
    }

    private void eightSchools(Model.Builder m) {
        Real mu = m.prior("mu", normal(0, 5));
        Real tau = m.prior("tau", halfCauchy(5));
        Vec theta = m.prior("theta", normal(mu, tau), data.size("J"));
        m.likelihood("y", normal(theta, vec(data.vector("sigma"))), data.vector("y"));
    }

    private Vec predictor(Model.Builder m, Distribution intercept, Distribution slope) {
        Real alpha = m.prior("alpha", intercept);
        return mat(data.matrix("X")).dot(m.prior("beta", slope, data.size("K"))).plus(alpha);
    }

    private void linear(Model.Builder m, Distribution intercept, Distribution slope, Distribution scale) {
        Vec mean = predictor(m, intercept, slope);
        m.likelihood("y", normal(mean, m.prior("sigma", scale)), data.vector("y"));
    }

    private void radon(Model.Builder m) {
        Real muAlpha = m.prior("mu_alpha", normal(0, 10));
        Real beta = m.prior("beta", normal(0, 10));
        Real sigmaAlpha = m.prior("sigma_alpha", halfNormal(1));
        Real sigmaY = m.prior("sigma_y", halfNormal(1));
        Vec alpha = m.prior("alpha", normal(muAlpha, sigmaAlpha), data.size("J"));
        m.likelihood(
                "y",
                normal(alpha.at(data.fromOne("county")).plus(beta.times(data.vector("x"))), sigmaY),
                data.vector("y"));
    }

    private void gaussMix(Model.Builder m) {
        Vec mu = m.prior("mu", ordered(normal(0, 2), 2));
        Vec sigma = m.prior("sigma", halfNormal(2), 2);
        Real theta = m.prior("theta", beta(5, 5));
        m.likelihood(
                "y",
                mixture(vec(theta, theta.neg().plus(1)), normal(mu.at(0), sigma.at(0)), normal(mu.at(1), sigma.at(1))),
                data.vector("y"));
    }

    private void garch(Model.Builder m) {
        Real mu = m.prior("mu", flat());
        Real alpha0 = m.prior("alpha0", halfFlat());
        Real alpha1 = m.prior("alpha1", uniform(0, 1));
        Real beta1 = m.prior("beta1", flat().truncated(0, alpha1.neg().plus(1)));
        Real first = square(real(data.number("sigma1")));
        Vec earlier = vec(data.vector("y")).slice(0, data.size("T") - 1);
        Vec variance = scan(first, earlier, (before, y) -> alpha0.plus(alpha1.times(square(y.minus(mu))))
                .plus(beta1.times(before)));
        m.likelihood("y", normal(mu, sqrt(concat(first, variance))), data.vector("y"));
    }

    private void irt(Model.Builder m) {
        int items = data.size("I");
        int people = data.size("J");
        Vec theta = m.prior("theta", normal(0, m.prior("sigma_theta", halfCauchy(2))), people);
        Vec a = m.prior("a", logNormal(0, m.prior("sigma_a", halfCauchy(2))), items);
        Vec b = m.prior("b", normal(m.prior("mu_b", normal(0, 5)), m.prior("sigma_b", halfCauchy(2))), items);
        Mat eta = repeatColumns(a, people).times(repeatRows(theta, items).minus(repeatColumns(b, people)));
        m.likelihood("y", bernoulliLogit(eta), data.matrix("y"));
    }

    private void rats(Model.Builder m) {
        Real muAlpha = m.prior("mu_alpha", normal(0, 1000));
        Real muBeta = m.prior("mu_beta", normal(0, 1000));
        Real tauY = m.prior("tau_y", gamma(0.001, 0.001));
        Real tauAlpha = m.prior("tau_alpha", gamma(0.001, 0.001));
        Real tauBeta = m.prior("tau_beta", gamma(0.001, 0.001));
        Vec alpha = m.prior("alpha", normal(muAlpha, pow(tauAlpha, -0.5)), data.size("J"));
        Vec beta = m.prior("beta", normal(muBeta, pow(tauBeta, -0.5)), data.size("J"));
        int[] rat = data.fromOne("rat");
        m.likelihood(
                "y",
                normal(alpha.at(rat).plus(beta.at(rat).times(data.vector("x"))), pow(tauY, -0.5)),
                data.vector("y"));
    }

    private void pumps(Model.Builder m) {
        Real alpha = m.prior("alpha", exponential(1));
        Real beta = m.prior("beta", gamma(0.1, 1));
        Vec theta = m.prior("theta", gamma(alpha, beta), data.size("N"));
        m.likelihood("y", poisson(theta.times(data.vector("t"))), data.vector("y"));
    }

    private void coal(Model.Builder m) {
        Real early = m.prior("early", exponential(1));
        Real late = m.prior("late", exponential(1));
        Real change = m.prior("change", discreteUniform(1, data.size("N") - 1));
        Vec year = vec(IntStream.range(0, data.size("N")).toArray());
        m.likelihood("y", poisson(where(year.lt(change), early, late)), data.vector("y"));
    }
}
