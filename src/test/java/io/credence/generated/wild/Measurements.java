package io.credence.generated.wild;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.real;
import static io.credence.expr.Functions.vec;

import io.credence.generated.soak.Dice;
import io.credence.generated.wild.Locations.Location;
import java.util.List;

/** Data that read the unknowns directly. */
record Measurements(Draft draft, Priors priors, Locations locations, Dice dice) {
    /** Those that need no unknown of their own can follow any other. */
    List<Runnable> anywhere() {
        return List.of(this::bell, this::bell, this::bell, this::bell, this::successes, this::counts);
    }

    List<Runnable> first() {
        return List.of(this::regression, this::nearBound, this::skewed, this::belowBound, this::angles);
    }

    /** Many rows are rounded, as an instrument would, so that few differ. */
    static double[] readings(Dice dice, int count, double centre, double spread) {
        return Dice.rows(count, i -> centre + spread * (count > 12 ? Math.rint(2 * dice.normal()) / 2 : dice.normal()));
    }

    void bell() {
        double width = dice.chance(0.7) ? dice.between(0.5, 20) : dice.between(1e-4, 1e5);
        double spread = Dice.brief(width * (dice.chance(0.8) ? dice.between(0.02, 1) : dice.between(1e-4, 1e3)));
        Location location = locations.next(width, spread);
        Value scale = dice.chance(0.7) ? priors.scale(spread) : Value.of(spread);
        Bell bell = priors.bell();
        double[] y =
                readings(dice, draft.dimension() > 2 ? 3 : dice.pick(1, 3, 10, 30, 100), location.centre(), spread);
        int astray = dice.pick(0, 0, 0, 1, y.length / 2);
        double gap = spread * dice.between(5, 100);
        for (int i = y.length - astray; i < y.length; i++) {
            y[i] += gap;
        }
        if (bell == Bell.STUDENT || bell == Bell.CAUCHY) {
            draft.expectBumps(location.value(), y);
        }
        draft.observe(
                bell.of(location.value().expr(), scale.expr()),
                point -> {
                    double mean = location.value().at(point);
                    double sd = scale.at(point);
                    double logSd = Math.log(sd);
                    return i -> bell.standard((y[i] - mean) / sd) - logSd;
                },
                y);
    }

    /** Far from 0 every trial has one outcome, and only the prior bounds the logit. */
    private void successes() {
        Location logit = locations.next(dice.between(0.3, 30), 0.5);
        double trials = dice.pick(1, 10, 100, 10_000);
        double[] y = Dice.rows(
                dice.pick(1, 4, 8),
                i -> Math.rint(trials / (1 + Math.exp(-logit.centre() - 2 * dice.normal() / Math.sqrt(trials)))));
        draft.observe(
                binomialLogit(real(trials), logit.value().expr()),
                point -> i -> Plain.binomial(y[i], trials, logit.value().at(point)),
                y);
    }

    private void counts() {
        Location logRate = locations.next(dice.between(0.3, 30), 0.5);
        double root = Math.exp(Math.min(logRate.centre(), 12) / 2);
        double[] y = Dice.rows(dice.pick(1, 4, 8), i -> Math.floor(Math.pow(root + 0.5 * dice.normal(), 2)));
        draft.observe(
                poissonLog(logRate.value().expr()),
                point -> i -> Plain.poisson(y[i], logRate.value().at(point)),
                y);
    }

    /** On a covariate that is neither centred nor scaled, as years are not. */
    void regression() {
        double step = dice.between(1e-3, 1e3);
        double origin = step * dice.pick(0, 10, 2000);
        double spread = dice.between(0.01, 100);
        double rise = spread * dice.between(0.1, 10);
        double level = dice.between(1, 1000);
        double[] x = Dice.rows(dice.pick(4, 8), i -> origin + step * i);
        double[] y = Dice.rows(x.length, i -> level + rise * i + spread * dice.normal());
        Value a = priors.location("a", dice.between(1, 1000))
                .near(level - rise / step * origin, spread * (1 + origin / step))
                .near(level, spread)
                .value();
        Value slope = priors.location("b", dice.between(1, 100))
                .near(rise / step, spread / step)
                .value();
        Value b = priors.room() == 0 && dice.chance(0.3)
                ? slope.times(priors.coin("z", 0.5).value())
                : slope;
        Value scale = priors.scale(spread);
        draft.observe(
                normal(a.expr().plus(b.expr().times(vec(x))), scale.expr()),
                point -> {
                    double sd = scale.at(point);
                    double logSd = Math.log(sd);
                    return i -> Plain.normal((y[i] - a.at(point) - b.at(point) * x[i]) / sd) - logSd;
                },
                y,
                x);
    }

    /** A shape near 0, and data that leave much of the posterior rounding to a bound. */
    private void nearBound() {
        double shape = dice.between(0.001, 0.3);
        int rows = dice.pick(1, 5);
        if (dice.chance(0.5)) {
            Unknown p = priors.betaUnknown("p", shape, dice.pick(shape, 1.0));
            double outcome = dice.pick(0, 10);
            Value logit = p.coordinate();
            draft.observe(
                    binomial(real(10), p.handle()),
                    point -> i -> Plain.binomial(outcome, 10, logit.at(point)),
                    Dice.rows(rows, i -> outcome));
        } else {
            Unknown rate = priors.gammaUnknown("rate", shape, dice.between(0.001, 1));
            Value log = rate.coordinate();
            draft.observe(poisson(rate.handle()), point -> i -> Plain.poisson(0, log.at(point)), new double[rows]);
        }
    }

    /** Gamma data that may span a hundred orders of magnitude. */
    private void skewed() {
        double inverseShape = dice.between(0.3, 60);
        double size = dice.between(1e-3, 1e3);
        double[] logs = Dice.rows(dice.pick(3, 10), i -> Math.log(size) + inverseShape * Math.log(dice.uniform()));
        Value shape = priors.positive("shape", dice.between(0.3, 10));
        Value rate = priors.positive("rate", dice.between(0.1, 10));
        draft.observe(
                gamma(shape.expr(), rate.expr()),
                point -> {
                    double a = shape.at(point);
                    double logRate = Math.log(rate.at(point));
                    return i -> Plain.logOfGamma(logs[i], a, logRate) - logs[i];
                },
                Dice.rows(logs.length, i -> Math.exp(logs[i])));
    }

    /** The largest row sets a bound, which it does not once it is left out. */
    private void belowBound() {
        double size = dice.between(1, 1e4);
        double[] y = Dice.rows(dice.pick(3, 6), i -> size * dice.uniform());
        y[y.length - 1] = size * dice.between(1, 20);
        Value bound = draft.continuous(
                        "u", pareto(1, 1), new Axis(1, Double.POSITIVE_INFINITY), u -> u - 2 * Plain.softplus(u))
                .near(Math.log(size), 1)
                .value();
        draft.roughen();
        draft.observe(
                uniform(real(0), bound.expr()),
                point -> i -> y[i] <= bound.at(point) ? -Math.log(bound.at(point)) : Double.NEGATIVE_INFINITY,
                y);
    }

    /** About the seam, where one mode is at both ends of the range. */
    private void angles() {
        double concentration = dice.between(5, 1000);
        double spread = 1 / Math.sqrt(concentration);
        double[] y = Dice.rows(dice.pick(2, 5), i -> Math.IEEEremainder(Math.PI + spread * dice.normal(), 2 * Math.PI));
        Value angle = draft.continuous(
                        "angle",
                        uniform(-Math.PI, Math.PI),
                        new Axis(-Math.PI, Math.PI),
                        u -> u - 2 * Plain.softplus(u))
                .near(0, 1)
                .value();
        // The trapezoid rule is exact for a periodic function, once it resolves the peak.
        double circle = 0;
        for (int k = 0; k < 1000; k++) {
            circle += Math.exp(concentration * (Math.cos(2 * Math.PI * k / 1000) - 1)) * 2 * Math.PI / 1000;
        }
        double logCircle = Math.log(circle);
        draft.roughen();
        draft.observe(
                vonMises(angle.expr(), real(concentration)),
                point -> i -> concentration * (Math.cos(y[i] - angle.at(point)) - 1) - logCircle,
                y);
    }
}
