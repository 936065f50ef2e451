package io.credence.mcmc;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;
import static io.credence.internal.language.expr.Nodes.nodeOf;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.credence.distribution.Distribution;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.Arrays;

/** The models of posteriordb. Each method returns the parameters in the order in which the references list them. */
final class ReferenceModels {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    private final Model.Builder m;
    private final JsonNode data;

    ReferenceModels(Model.Builder m, JsonNode data) {
        this.m = m;
        this.data = data;
    }

    Vec declare(String model) {
        return switch (model) {
            case "eight_schools_noncentered" -> eightSchools();
            case "kidscore_momiq" -> regression(column("kid_score"), halfCauchy(2.5), column("mom_iq"));
            case "kidscore_interaction" ->
                regression(
                        column("kid_score"),
                        halfCauchy(2.5),
                        column("mom_hs"),
                        column("mom_iq"),
                        column("mom_hs").times(column("mom_iq")));
            case "logearn_height_male" -> regression(log(column("earn")), halfFlat(), column("height"), column("male"));
            case "logmesquite" ->
                regression(
                        log(column("weight")),
                        halfFlat(),
                        log(column("diam1")),
                        log(column("diam2")),
                        log(column("canopy_height")),
                        log(column("total_height")),
                        log(column("density")),
                        column("group"));
            case "nes" -> partyIdentity();
            case "blr" -> properRegression();
            case "diamonds" -> diamonds();
            case "arK" -> autoregression();
            case "garch11" -> garch();
            case "low_dim_gauss_mix" -> twoNormals();
            case "hmm_example" -> hiddenMeans();
            case "hmm_drive_0" -> basketballDrives();
            case "gp_regr" -> gaussianProcess();
            case "lotka_volterra" -> lynxAndHares();
            case "accel_gp" -> motorcycle();
            default -> throw new IllegalArgumentException(model);
        };
    }

    private Vec eightSchools() {
        Real mu = m.prior("mu", normal(0, 5));
        Real tau = m.prior("tau", halfCauchy(5));
        Vec theta = m.prior("theta", normal(mu, tau), 8);
        m.likelihood("y", normal(theta, column("sigma")), array("y"));
        return concat(theta, mu, tau);
    }

    private Vec regression(Vec outcome, Distribution sigmaPrior, Vec... predictors) {
        Vec beta = m.prior("beta", flat(), predictors.length + 1);
        Real sigma = m.prior("sigma", sigmaPrior);
        Vec mean = mat(predictors).transpose().dot(beta.slice(1, beta.length())).plus(beta.at(0));
        m.likelihood("y", normal(mean, sigma), nodeOf(outcome).values());
        return concat(beta, sigma);
    }

    private Vec partyIdentity() {
        Vec age = column("age_discrete");
        return regression(
                column("partyid7"),
                halfFlat(),
                column("real_ideo"),
                column("race_adj"),
                age.eq(2),
                age.eq(3),
                age.eq(4),
                column("educ1"),
                column("gender"),
                column("income"));
    }

    private Vec properRegression() {
        Mat x = mat(table("X"));
        Vec beta = m.prior("beta", normal(0, 10), x.columns());
        Real sigma = m.prior("sigma", halfNormal(10));
        m.likelihood("y", normal(x.dot(beta), sigma), array("y"));
        return concat(beta, sigma);
    }

    private Vec diamonds() {
        Mat x = mat(Arrays.stream(table("X"))
                .map(row -> Arrays.copyOfRange(row, 1, row.length))
                .toArray(double[][]::new));
        Mat centred = x.minus(repeatRows(columnSums(x).div(x.rows()), x.rows()));
        Vec b = m.prior("b", normal(0, 1), x.columns());
        Real intercept = m.prior("Intercept", studentT(3, 8, 10));
        Real sigma = m.prior("sigma", halfStudentT(3, 10));
        m.likelihood("Y", normal(centred.dot(b).plus(intercept), sigma), array("Y"));
        return concat(b, intercept, sigma);
    }

    private Vec autoregression() {
        int order = data.get("K").asInt();
        double[] y = array("y");
        Real alpha = m.prior("alpha", normal(0, 10));
        Vec beta = m.prior("beta", normal(0, 10), order);
        Real sigma = m.prior("sigma", halfCauchy(2.5));
        Vec[] lags = new Vec[order];
        Arrays.setAll(lags, k -> vec(y).slice(order - k - 1, y.length - k - 1));
        m.likelihood(
                "y",
                normal(mat(lags).transpose().dot(beta).plus(alpha), sigma),
                Arrays.copyOfRange(y, order, y.length));
        return concat(alpha, beta, sigma);
    }

    private Vec garch() {
        double[] y = array("y");
        Real mu = m.prior("mu", flat());
        Real alpha0 = m.prior("alpha0", halfFlat());
        Real alpha1 = m.prior("alpha1", uniform(0, 1));
        Real beta1 = m.prior("beta1", uniform(0, alpha1.neg().plus(1)));
        m.factor("jointly flat", log1p(alpha1.neg()));
        Real first = square(real(data.get("sigma1").asDouble()));
        Vec later = scan(first, vec(y).slice(0, y.length - 1), (variance, last) -> alpha0.plus(
                        alpha1.times(square(last.minus(mu))))
                .plus(beta1.times(variance)));
        m.likelihood("y", normal(mu, sqrt(concat(first, later))), y);
        return concat(mu, alpha0, alpha1, beta1);
    }

    private Vec twoNormals() {
        Vec mu = m.prior("mu", ordered(normal(0, 2), 2));
        Vec sigma = m.prior("sigma", halfNormal(2), 2);
        Real theta = m.prior("theta", beta(5, 5));
        Vec weights = vec(theta, theta.neg().plus(1));
        m.likelihood("y", mixture(weights, normal(mu.at(0), sigma.at(0)), normal(mu.at(1), sigma.at(1))), array("y"));
        return concat(mu, sigma, theta);
    }

    private Vec hiddenMeans() {
        double[] y = array("y");
        Mat theta = m.prior("theta", dirichlet(vec(1, 1)), 2);
        Vec mu = m.prior("mu", ordered(normal(vec(3, 10), 1).truncated(0, INFINITY), 2));
        m.likelihood("y", hiddenMarkov(vec(0.5, 0.5), theta, y.length, normal(mu.at(0), 1), normal(mu.at(1), 1)), y);
        return concat(theta, mu);
    }

    private Vec basketballDrives() {
        double[] u = array("u");
        double[] v = array("v");
        double[][] pairs = new double[u.length][];
        Arrays.setAll(pairs, t -> new double[] {u[t], v[t]});
        Mat theta = m.prior("theta", dirichlet(mat(table("alpha"))), 2);
        VectorDistribution increasing = ordered(normal(vec(0, 3), 1).truncated(0, INFINITY), 2);
        Vec phi = m.prior("phi", increasing);
        Vec lambda = m.prior("lambda", increasing);
        m.likelihood(
                "y",
                hiddenMarkov(
                        vec(0.5, 0.5),
                        theta,
                        u.length,
                        independent(exponential(phi.at(0)), exponential(lambda.at(0))),
                        independent(exponential(phi.at(1)), exponential(lambda.at(1)))),
                pairs);
        return concat(theta, phi, lambda);
    }

    private Vec gaussianProcess() {
        Real rho = m.prior("rho", gamma(25, 4));
        Real alpha = m.prior("alpha", halfNormal(2));
        Real sigma = m.prior("sigma", halfNormal(1));
        Vec x = column("x");
        int n = x.length();
        Mat kernel = exp(square(repeatRows(x, n).minus(repeatColumns(x, n)))
                .div(square(rho).times(-2)));
        m.likelihood(
                "y",
                multivariateNormal(
                        new double[n],
                        kernel.times(square(alpha)).plus(identity(n).times(sigma))),
                array("y"));
        return concat(rho, alpha, sigma);
    }

    private Vec lynxAndHares() {
        Vec theta = m.prior(
                "theta",
                normal(vec(1, 0.05, 1, 0.05), vec(0.5, 0.05, 0.5, 0.05)).truncated(0, INFINITY),
                4);
        Vec start = m.prior("z_init", logNormal(Math.log(10), 1), 2);
        Vec sigma = m.prior("sigma", logNormal(-1, 1), 2);
        Mat course = ode(
                start,
                0,
                array("ts"),
                (time, z) -> vec(
                        theta.at(0).minus(theta.at(1).times(z.at(1))).times(z.at(0)),
                        theta.at(3).times(z.at(0)).minus(theta.at(2)).times(z.at(1))));
        m.likelihood("y_init", logNormal(log(start), sigma), array("y_init"))
                .likelihood("y", logNormal(log(course), repeatRows(sigma, course.rows())), table("y"));
        return concat(theta, start, sigma);
    }

    private record Curve(Vec values, Vec parameters) {}

    private Vec motorcycle() {
        Curve mean = curve("", studentT(3, -13, 36));
        Curve logSd = curve("_sigma", studentT(3, 0, 10));
        m.likelihood("Y", normal(mean.values, exp(logSd.values)), array("Y"));
        return concat(mean.parameters, logSd.parameters);
    }

    private Curve curve(String part, Distribution interceptPrior) {
        Mat basis = mat(table("Xgp" + part + "_1"));
        Vec frequencies = mat(table("slambda" + part + "_1")).column(0);
        Real intercept = m.prior("Intercept" + part, interceptPrior);
        Real sd = m.prior("sdgp" + part, halfStudentT(3, 36));
        Real length = m.prior("lscale" + part, inverseGamma(1.124909, 0.0177));
        Vec z = m.prior("zgp" + part, normal(0, 1), basis.columns());
        Vec spectrum = exp(square(frequencies.times(length)).times(-0.5))
                .times(square(sd).times(length).times(Math.sqrt(2 * Math.PI)));
        return new Curve(basis.dot(sqrt(spectrum).times(z)).plus(intercept), concat(intercept, sd, length, z));
    }

    private double[] array(String name) {
        return JSON.convertValue(data.get(name), double[].class);
    }

    private Vec column(String name) {
        return vec(array(name));
    }

    private double[][] table(String name) {
        return JSON.convertValue(data.get(name), double[][].class);
    }
}
