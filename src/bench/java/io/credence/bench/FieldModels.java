package io.credence.bench;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.*;

import io.credence.distribution.Distribution;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Harder posteriors from posteriordb, each written as a textbook would, with the names that its Stan program uses. */
final class FieldModels {
    static final Map<String, Consumer<FieldModels>> ALL = new TreeMap<>(Map.ofEntries(
            Map.entry("election88", FieldModels::election),
            Map.entry("bym2", FieldModels::accidents),
            Map.entry("ovarian", FieldModels::horseshoe),
            Map.entry("uk_drivers", FieldModels::drivers),
            Map.entry("prophet", FieldModels::prophet),
            Map.entry("mcycle_splines", FieldModels::splines),
            Map.entry("mcycle_gp", FieldModels::processes),
            Map.entry("state_votes", FieldModels::votes),
            Map.entry("hier_2pl", FieldModels::items),
            Map.entry("recapture", FieldModels::recapture),
            Map.entry("butterflies", FieldModels::occupancy),
            Map.entry("peregrines", FieldModels::peregrines),
            Map.entry("soil", FieldModels::soil),
            Map.entry("covid", FieldModels::epidemic)));

    private final Model.Builder m = Model.builder();
    private final PeerData data;

    private FieldModels(PeerData data) {
        this.data = data;
    }

    static Model build(String name, Map<?, ?> data) {
        FieldModels models = new FieldModels(new PeerData(data));
        ALL.get(name).accept(models);
        return models.m.build();
    }

    private Vec column(String field) {
        return vec(data.vector(field));
    }

    private Real intercept(String name, double location, double scale) {
        return m.prior(name, studentT(3, location, scale));
    }

    private void election() {
        Vec beta = m.prior("beta", normal(0, 100), 5);
        Vec eta = column("black")
                .times(beta.at(1))
                .plus(beta.at(0))
                .plus(column("female").times(beta.at(2)))
                .plus(column("v_prev_full").times(beta.at(3)))
                .plus(column("female").times(column("black")).times(beta.at(4)));
        List<String> groupings = List.of("age", "edu", "age_edu", "state", "region_full");
        for (String grouping : groupings) {
            String name = Character.toString('a' + groupings.indexOf(grouping));
            Real sd = m.prior("sigma_" + name, uniform(0, 100));
            eta = eta.plus(
                    m.prior(name, normal(0, sd), data.size("n_" + grouping)).at(data.fromOne(grouping)));
        }
        m.likelihood("y", bernoulliLogit(eta), data.vector("y"));
    }

    private void accidents() {
        int n = data.size("N");
        Real beta0 = m.prior("beta0", normal(0, 1));
        Real sigma = m.prior("sigma", halfNormal(1));
        Real rho = m.prior("rho", beta(0.5, 0.5));
        Vec theta = m.prior("theta", normal(0, 1), n);
        Vec phi = m.prior("phi", flat(), n);
        m.factor(
                "neighbours",
                square(phi.at(data.fromOne("node1")).minus(phi.at(data.fromOne("node2"))))
                        .times(-0.5));
        m.factor("centre", normal(0, 0.001 * n).logDensity(sum(phi)));
        Vec effect = m.track(
                "convolved_re",
                theta.times(sqrt(rho.neg().plus(1))).plus(phi.times(sqrt(rho.div(data.number("scaling_factor"))))));
        m.likelihood("y", poissonLog(log(column("E")).plus(beta0).plus(effect.times(sigma))), data.vector("y"));
    }

    private void horseshoe() {
        double slabDf = data.number("slab_df");
        Real beta0 = m.prior("beta0", normal(0, data.number("scale_icept")));
        Real tau = m.prior("tau", halfCauchy(2 * data.number("scale_global")));
        Real caux = m.prior("caux", inverseGamma(slabDf / 2, slabDf / 2));
        Vec local = square(m.prior("lambda", halfCauchy(1), data.size("d")).times(tau));
        Real slab = caux.times(Math.pow(data.number("slab_scale"), 2));
        Vec beta = m.prior("z", normal(0, 1), data.size("d"))
                .times(sqrt(local.times(slab).div(local.plus(slab))));
        m.likelihood("y", bernoulliLogit(mat(data.matrix("x")).dot(beta).plus(beta0)), data.vector("y"));
    }

    /** The published bounds on the level lie three sds of the data from their mean, where it has no mass. */
    private void drivers() {
        int n = data.size("n");
        Vec sigma = m.prior("sigma", ordered(halfStudentT(4, 1), 3));
        Vec level = m.prior("mu", randomWalk(flat(), normal(0, sigma.at(1)), n));
        Vec seasonal = m.prior("seasonal", flat(), n);
        Vec years = IntStream.range(0, 12)
                .mapToObj(k -> seasonal.slice(k, n - 11 + k))
                .reduce(Vec::plus)
                .orElseThrow();
        m.factor("years", normal(0, sigma.at(0)).logDensity(years));
        Vec mean = level.plus(seasonal)
                .plus(column("x").times(m.prior("beta", flat())))
                .plus(column("w").times(m.prior("lambda", flat())));
        m.likelihood("y", normal(mean, sigma.at(2)), data.vector("y"));
    }

    private void prophet() {
        Vec t = column("t");
        Mat since = max(repeatColumns(t, data.size("S")).minus(repeatRows(column("t_change"), t.length())), 0);
        Vec trend = t.times(m.prior("k", normal(0, 5)))
                .plus(m.prior("m", normal(0, 5)))
                .plus(since.dot(m.prior("delta", laplace(0, data.number("tau")), data.size("S"))));
        Vec beta = m.prior("beta", normal(0, column("sigmas")), data.size("K"));
        Mat x = mat(data.matrix("X"));
        Vec mean = trend.times(x.dot(beta.times(column("s_m"))).plus(1)).plus(x.dot(beta.times(column("s_a"))));
        m.likelihood("y", normal(mean, m.prior("sigma_obs", halfNormal(0.5))), data.vector("y"));
    }

    private void splines() {
        Vec mean = spline("").plus(intercept("Intercept", -13, 36));
        Vec logSd = spline("_sigma").plus(intercept("Intercept_sigma", 0, 10));
        m.likelihood("Y", normal(mean, exp(logSd)), data.vector("Y"));
    }

    private Vec spline(String of) {
        Real sd = m.prior("sds" + of + "_1_1", halfStudentT(3, 36));
        Vec weights = m.prior("s" + of + "_1_1", normal(0, sd), data.size("knots" + of + "_1"));
        return mat(data.matrix("Xs" + of))
                .dot(m.prior("bs" + of, flat(), data.size("Ks" + of)))
                .plus(mat(data.matrix("Zs" + of + "_1_1")).dot(weights));
    }

    private void processes() {
        Vec mean = process("_1").plus(intercept("Intercept", -13, 36));
        Vec logSd = process("_sigma_1").plus(intercept("Intercept_sigma", 0, 10));
        m.likelihood("Y", normal(mean, exp(logSd)), data.vector("Y"));
    }

    private Vec process(String of) {
        Real sd = m.prior("sdgp" + of, halfStudentT(3, 36));
        Real length = m.prior("lscale" + of, inverseGamma(1.124909, 0.0177));
        Vec frequencies = mat(data.matrix("slambda" + of)).column(0);
        Vec sds = exp(square(frequencies.times(length)).times(-0.25))
                .times(sqrt(length.times(Math.sqrt(2 * Math.PI))).times(sd));
        return mat(data.matrix("Xgp" + of))
                .dot(m.prior("zgp" + of, normal(0, 1), sds.length()).times(sds));
    }

    private void votes() {
        double[] twos = new double[17];
        Arrays.fill(twos, 2);
        Vec variances = m.prior("prop_var", dirichlet(twos))
                .times(m.prior("tot_var", gamma(3, 3)).times(17));
        Vec sds = sqrt(variances);
        int[] year = data.fromOne("year_ind");
        Vec mean = m.prior("year_re", normal(0, sds.at(0)), data.size("N_years_obs"))
                .at(year)
                .plus(m.prior("mu", normal(0.5, 0.5)))
                .plus(m.prior("region_re", normal(0, sds.at(1)), data.size("N_regions"))
                        .at(data.fromOne("region_ind")))
                .plus(m.prior(
                                "state_re",
                                normal(0, sds.slice(2, 12).at(data.fromOne("state_region_ind"))),
                                data.size("N_states"))
                        .at(data.fromOne("state_ind")))
                .plus(swings("region", variances.at(12), variances.at(14), year))
                .plus(swings("state", variances.at(13), variances.at(15), year));
        m.likelihood("y", normal(mean, sds.at(16)), data.vector("y"));
    }

    private Vec swings(String unit, Real slow, Real fast, int[] year) {
        int years = data.size("N_years");
        Mat times = repeatRows(vec(IntStream.range(0, years).toArray()), years);
        Mat gaps = square(times.minus(times.transpose())).times(-0.5);
        Mat covariance = exp(gaps.div(square(m.prior("length_GP_" + unit + "_long", weibull(30, 8)))))
                .times(slow)
                .plus(exp(gaps.div(square(m.prior("length_GP_" + unit + "_short", weibull(30, 3)))))
                        .times(fast))
                .plus(identity(years).times(1e-6));
        Mat paths =
                m.prior("GP_" + unit, multivariateNormal(new double[years], covariance), data.size("N_" + unit + "s"));
        return rowSums(paths.selectRows(data.fromOne(unit + "_ind"))
                .times(identity(years).selectRows(year)));
    }

    private void items() {
        Vec mu = m.prior("mu", normal(0, vec(1, 5)), 2);
        Mat factor = repeatColumns(m.prior("tau", exponential(0.1), 2), 2).times(m.prior("L_Omega", lkjCholesky(2, 4)));
        Mat xi = m.prior("xi", multivariateNormalCholesky(mu, factor), data.size("I"));
        Vec alpha = m.track("alpha", exp(xi.column(0)));
        Vec beta = m.track("beta", xi.column(1));
        Vec theta = m.prior("theta", normal(0, 1), data.size("J"));
        int[] item = data.fromOne("ii");
        m.likelihood(
                "y",
                bernoulliLogit(alpha.at(item).times(theta.at(data.fromOne("jj")).minus(beta.at(item)))),
                data.vector("y"));
    }

    private void recapture() {
        int animals = data.size("M");
        int visits = data.size("T");
        double[][] caught = data.matrix("y");
        double[][] before = new double[animals][visits];
        IntStream.range(0, animals).forEach(i -> System.arraycopy(caught[i], 0, before[i], 1, visits - 1));
        Vec exists = m.prior("z", bernoulli(m.prior("omega", uniform(0, 1))), animals);
        Mat eta = repeatRows(logit(m.prior("mean_p", uniform(0, 1), visits)), animals)
                .plus(repeatColumns(m.prior("eps", normal(0, m.prior("sigma", uniform(0, 3))), animals), visits))
                .plus(mat(before).times(m.prior("gamma", normal(0, 10))));
        m.likelihood("y", bernoulli(repeatColumns(exists, visits).times(invLogit(eta))), caught);
    }

    private void occupancy() {
        int species = data.size("S");
        int sites = data.size("J");
        double[][] seen = new double[species][sites];
        System.arraycopy(data.matrix("X"), 0, seen, 0, data.size("n"));
        Vec sds = m.prior("sigma_uv", halfCauchy(2.5), 2);
        Real rho = m.track("rho_uv", m.prior("share", beta(2, 2)).times(2).minus(1));
        Mat factor = repeatColumns(sds, 2)
                .times(mat(vec(1, 0), vec(rho, sqrt(square(rho).neg().plus(1)))));
        Mat logits = m.prior(
                "uv",
                multivariateNormalCholesky(
                        vec(m.prior("alpha", cauchy(0, 2.5)), m.prior("beta", cauchy(0, 2.5))), factor),
                species);
        Distribution sightings = zeroInflated(
                repeatColumns(invLogit(logits.column(0).neg()), sites),
                binomialLogit(data.number("K"), repeatColumns(logits.column(1), sites)));
        Real omega = m.prior("Omega", beta(2, 2));
        Vec ifPresent = rowSums((Mat) sightings.logDensity(mat(seen))).plus(log(omega));
        m.factor("seen", ifPresent.slice(0, data.size("n")));
        m.factor("unseen", logAddExp(ifPresent.slice(data.size("n"), species), log1p(omega.neg())));
    }

    private void peregrines() {
        Vec year = column("year");
        Vec eta = m.prior("eps", normal(0, m.prior("sigma", uniform(0, 5))), year.length())
                .plus(m.prior("alpha", uniform(-20, 20)));
        for (int power = 1; power <= 3; power++) {
            eta = eta.plus(pow(year, power).times(m.prior("beta" + power, uniform(-10, 10))));
        }
        m.likelihood("C", poissonLog(eta), data.vector("C"));
    }

    private void soil() {
        double carbon = data.number("totalC_t0");
        Real k1 = m.prior("k1", halfNormal(1));
        Real k2 = m.prior("k2", halfNormal(1));
        Real alpha21 = m.prior("alpha21", halfNormal(1));
        Real alpha12 = m.prior("alpha12", halfNormal(1));
        Real share = m.prior("gamma", beta(10, 1));
        Mat pools = ode(
                vec(share, share.neg().plus(1)).times(carbon),
                data.number("t0"),
                data.vector("ts"),
                (time, c) -> vec(
                        alpha12.times(k2).times(c.at(1)).minus(k1.times(c.at(0))),
                        alpha21.times(k1).times(c.at(0)).minus(k2.times(c.at(1)))));
        m.likelihood(
                "eCO2mean",
                normal(rowSums(pools).neg().plus(carbon), m.prior("sigma", halfCauchy(1))),
                data.vector("eCO2mean"));
    }

    private void epidemic() {
        int countries = data.size("M");
        int days = data.size("N2");
        int seeded = data.size("N0");
        Vec seeds = m.prior("y", exponential(pow(m.prior("tau", exponential(0.03)), -1)), countries);
        Vec mu = m.prior("mu", normal(3.28, m.prior("kappa", halfNormal(0.5))), countries);
        Vec alpha = m.prior("alpha_hier", gamma(0.1667, 1), data.size("P")).minus(Math.log(1.05) / 6);
        Vec noise = m.prior("ifr_noise", normal(1, 0.1), countries);
        Real phi = m.prior("phi", halfNormal(5));
        for (int c = 0; c < countries; c++) {
            Vec r = exp(mat(((double[][][]) data.fields().get("X"))[c])
                            .dot(alpha)
                            .neg())
                    .times(mu.at(c));
            double people = data.vector("pop")[c];
            // The state is the infections of each earlier day, the latest first.
            Vec start = vec(IntStream.range(0, days).toArray()).lt(seeded).times(seeds.at(c));
            int end = (int) data.vector("N")[c];
            Mat histories = scan(
                    start,
                    repeatColumns(r.slice(seeded, end), 1),
                    (past, today) -> concat(
                            sum(past).div(-people).plus(1).times(today.at(0)).times(past.dot(column("SI"))),
                            past.slice(0, days - 1)));
            int first = data.fromOne("EpidemicStart")[c];
            Vec expected = histories
                    .dot(mat(data.matrix("f")).column(c))
                    .slice(first - seeded - 1, end - seeded - 1)
                    .times(noise.at(c));
            int country = c;
            m.likelihood(
                    "deaths" + c,
                    negativeBinomial(expected, phi),
                    Arrays.stream(data.matrix("deaths"), first, end)
                            .mapToDouble(day -> day[country])
                            .toArray());
        }
    }
}
