package io.credence.generated.wild;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.log;
import static io.credence.expr.Functions.logit;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.sqrt;
import static io.credence.expr.Functions.vec;
import static io.credence.expr.Functions.where;

import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.generated.soak.Dice;
import io.credence.generated.wild.Locations.Location;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** Data with a latent value in each row, which integrates out in closed form. The last row's is watched. */
record Hierarchies(Draft draft, Priors priors, Locations locations, Dice dice) {
    List<Runnable> anywhere() {
        return List.of(
                this::funnel,
                this::funnel,
                this::rates,
                this::chances,
                this::labels,
                this::weights,
                this::signs,
                this::sightings,
                this::thinned);
    }

    private Vec hidden(String stem, Distribution prior, int count) {
        return draft.hidden(stem, prior, count, dice.chance(0.15));
    }

    /** Normal means about a normal mean, centred or not, and spread far less or far more than their noise. */
    private void funnel() {
        double width = dice.between(0.5, 100);
        double noise = Dice.brief(width * dice.between(0.01, 3));
        double spread = Dice.brief(noise * dice.between(0.03, 30));
        Location location = locations.next(width, Math.hypot(noise, spread));
        Value mu = location.value();
        Value tau = priors.scale(spread);
        int groups = dice.pick(3, 8, 40);
        double[] errors = Dice.rows(groups, i -> noise * dice.pick(1, 2));
        double[] y = Measurements.readings(dice, groups, location.centre(), Math.hypot(noise, spread));
        Vec theta = dice.chance(0.7)
                ? hidden("theta", normal(mu.expr(), tau.expr()), groups)
                : hidden("raw", normal(0, 1), groups).times(tau.expr()).plus(mu.expr());
        draft.observe(
                normal(theta, vec(errors)),
                point -> {
                    double mean = mu.at(point);
                    double variance = Math.pow(tau.at(point), 2);
                    return i -> Plain.normal(y[i], mean, Math.sqrt(variance + errors[i] * errors[i]));
                },
                y,
                errors);
        int last = groups - 1;
        draft.watch(new Latent("the last mean", theta.at(last), false, (point, cut) -> {
            double trust = 1 / (1 + Math.pow(errors[last] / tau.at(point), 2));
            double mean = mu.at(point) + trust * (y[last] - mu.at(point));
            return Plain.normalCdf((cut - mean) / (errors[last] * Math.sqrt(trust)));
        }));
    }

    /** Gamma rates under Poisson counts, nearly all of which may be 0. */
    private void rates() {
        Value shape = priors.positive("shape", dice.between(0.1, 10));
        double guess = dice.between(0.01, 3);
        Value rate = dice.chance(0.5) ? priors.positive("rate", guess) : Value.of(guess);
        int seen = dice.pick(1, 2, 6);
        double size = dice.between(1, 300);
        double[] y = Dice.rows(dice.pick(6, 30, 200), i -> i < seen ? Math.ceil(size * dice.uniform()) : 0);
        Vec lambda = hidden("lambda", gamma(shape.expr(), rate.expr()), y.length);
        draft.observe(
                poisson(lambda),
                point -> i -> Plain.negativeBinomial(y[i], shape.at(point), Math.log(rate.at(point))),
                y);
        int last = y.length - 1;
        draft.watch(new Latent(
                "the log of the last rate",
                log(lambda.at(last)),
                false,
                (point, cut) -> Plain.logOfGammaCdf(cut, shape.at(point) + y[last], Math.log1p(rate.at(point)))));
    }

    /** Beta chances under binomial counts, which may all be at the ends, or all alike. */
    private void chances() {
        Value size = priors.positive("size", dice.between(0.3, 30));
        Value mean = dice.chance(0.5) ? priors.chance("mean") : Value.of(0.5);
        Value a = size.times(mean);
        Value b = size.times(mean.complement());
        double trials = dice.pick(5, 10, 100);
        double middling = dice.pick(0.0, 0.0, 0.1, 1.0);
        double[] y =
                Dice.rows(dice.pick(4, 12, 40), i -> dice.chance(middling) ? dice.pick(2, 3) : trials * dice.below(2));
        Vec p = hidden("p", beta(a.expr(), b.expr()), y.length);
        draft.observe(
                binomial(real(trials), p), point -> i -> Plain.betaBinomial(y[i], trials, a.at(point), b.at(point)), y);
        int last = y.length - 1;
        draft.watch(new Latent(
                "the logit of the last chance",
                logit(p.at(last)),
                false,
                (point, cut) -> Plain.logitOfBetaCdf(cut, a.at(point) + y[last], b.at(point) + (trials - y[last]))));
    }

    /** Each row is about the location, or belongs to a background that may be as narrow or far wider. */
    private void labels() {
        double spread = dice.between(0.1, 3);
        Location location = locations.next(dice.between(1, 20), spread);
        Value mu = location.value();
        Value share = priors.chance("share");
        double wide = spread * dice.pick(1, 30);
        double[] y = Measurements.readings(dice, dice.pick(5, 10, 30), location.centre(), spread);
        for (int i = 0; i < y.length; i += 2) {
            y[i] = wide * Math.rint(2 * dice.normal()) / 2;
        }
        draft.expectBumps(mu, y);
        Vec z = hidden("z", bernoulli(share.expr()), y.length);
        observeLabelled(
                z,
                normal(where(z, mu.expr(), real(0)), where(z, spread, wide)),
                share,
                y,
                x -> Plain.normal(x, 0, wide),
                (point, x) -> Plain.normal(x, mu.at(point), spread));
    }

    /** What was seen is there; what was not seen may be. */
    private void sightings() {
        Value present = priors.chance("present");
        Value seen = priors.chance("seen");
        int visits = dice.pick(2, 5);
        double often = dice.between(0.05, 0.7);
        double[] y = Dice.rows(dice.pick(10, 60), i -> dice.chance(often) ? 1 + dice.below(visits) : 0);
        Vec z = hidden("z", bernoulli(present.expr()), y.length);
        observeLabelled(
                z,
                binomial(real(visits), z.times(seen.expr())),
                present,
                y,
                k -> k == 0 ? 0 : Double.NEGATIVE_INFINITY,
                (point, k) -> Plain.binomial(k, visits, Math.log(seen.at(point) / (1 - seen.at(point)))));
    }

    /** {@code off} and {@code on} give a datum's log probability where its label is 0, and 1. */
    private void observeLabelled(
            Vec z,
            Distribution declared,
            Value share,
            double[] y,
            DoubleUnaryOperator off,
            BiFunction<double[], Double, Double> on) {
        Rows.Density without = point -> i -> Math.log(1 - share.at(point)) + off.applyAsDouble(y[i]);
        Rows.Density either = point -> i ->
                Plain.logAdd(without.apply(point).applyAsDouble(i), Math.log(share.at(point)) + on.apply(point, y[i]));
        draft.observe(declared, either, y);
        int last = y.length - 1;
        draft.watch(new Latent(
                "the last label",
                z.at(last),
                true,
                (point, cut) -> cut < 0
                        ? 0
                        : cut >= 1
                                ? 1
                                : Math.exp(without.apply(point).applyAsDouble(last)
                                        - either.apply(point).applyAsDouble(last))));
    }

    /** Student's t, written as normals with gamma precisions. */
    private void weights() {
        double width = dice.between(0.5, 20);
        double spread = Dice.brief(width * dice.between(0.02, 1));
        Location location = locations.next(width, spread);
        Value mu = location.value();
        Value scale = priors.scale(spread);
        double[] y = Measurements.readings(dice, dice.pick(4, 10, 30), location.centre(), spread);
        int last = y.length - 1;
        y[last] += spread * dice.between(1, 100);
        draft.expectBumps(mu, y);
        Vec w = hidden("w", gamma(2, 2), y.length);
        draft.observe(
                normal(mu.expr(), scale.expr().div(sqrt(w))),
                point -> {
                    double sd = scale.at(point);
                    return i -> Bell.STUDENT.standard((y[i] - mu.at(point)) / sd) - Math.log(sd);
                },
                y);
        draft.watch(new Latent("the log of the last weight", log(w.at(last)), false, (point, cut) -> {
            double z = (y[last] - mu.at(point)) / scale.at(point);
            return Plain.logOfGammaCdf(cut, 2.5, Math.log(2 + z * z / 2));
        }));
    }

    /** Only the sign of each value is seen, so nearly every draw from the prior is impossible. */
    private void signs() {
        Location location = locations.next(dice.between(0.3, 5), 0.5);
        Value mu = location.value();
        double positive = Plain.normalCdf(location.centre());
        double[] y = Dice.rows(dice.pick(5, 20, 60), i -> dice.chance(positive) ? 1 : 0);
        Vec w = hidden("w", normal(mu.expr(), real(1)), y.length);
        draft.observe(bernoulli(w.gt(0)), point -> i -> Plain.logNormalCdf((2 * y[i] - 1) * mu.at(point)), y);
        int last = y.length - 1;
        double sign = 2 * y[last] - 1;
        draft.watch(new Latent("the size of the last value", w.at(last).times(sign), false, (point, cut) -> {
            double mean = sign * mu.at(point);
            return cut < 0 ? 0 : 1 - Math.exp(Plain.logNormalCdf(mean - cut) - Plain.logNormalCdf(mean));
        }));
    }

    /** Each count is a share of an unknown one, which can be no smaller. */
    private void thinned() {
        double size = dice.between(2, 40);
        Value rate = priors.room() == 0
                ? Value.of(size)
                : priors.gammaUnknown("rate", 3, Dice.brief(3 / size)).value();
        Value seen = priors.chance("seen");
        double mean = size * dice.between(0.1, 2);
        double[] y =
                Dice.rows(dice.pick(1, 4, 10), i -> Math.floor(Math.pow(Math.sqrt(mean) + 0.5 * dice.normal(), 2)));
        Vec n = hidden("n", poisson(rate.expr()), y.length);
        draft.observe(
                binomial(n, seen.expr()),
                point -> i -> Plain.poisson(y[i], Math.log(rate.at(point) * seen.at(point))),
                y);
        int last = y.length - 1;
        draft.watch(new Latent(
                "the last count",
                n.at(last),
                true,
                (point, cut) -> cut < y[last]
                        ? 0
                        : RegularizedGamma.Q.value(
                                Math.floor(cut) - y[last] + 1, rate.at(point) * (1 - seen.at(point)))));
    }
}
