package io.credence.generated.wild;

import static io.credence.distribution.Distributions.*;
import static io.credence.expr.Functions.real;

import io.credence.distribution.Distribution;
import io.credence.expr.Functions;
import io.credence.generated.soak.Dice;
import java.util.function.DoubleUnaryOperator;

/** Declares unknowns, with the priors that people write: vague, heavy-tailed, or on the wrong scale. */
final class Priors {
    private final Draft draft;
    private final Dice dice;
    private final int mostDimensions;

    Priors(Draft draft, Dice dice, int mostDimensions) {
        this.draft = draft;
        this.dice = dice;
        this.mostDimensions = mostDimensions;
    }

    /** How many more continuous unknowns the quadrature can afford. */
    long room() {
        return mostDimensions - draft.dimension();
    }

    Bell bell() {
        Bell bell = dice.chance(0.4) ? Bell.NORMAL : dice.pick(Bell.values());
        if (bell == Bell.LAPLACE) {
            draft.roughen();
        }
        return bell;
    }

    Unknown location(String stem, Bell bell, double centre, double width) {
        double logWidth = Math.log(width);
        return draft.continuous(
                        stem,
                        bell.of(real(centre), real(width)),
                        Axis.REAL,
                        x -> bell.standard((x - centre) / width) - logWidth)
                .near(centre, width);
    }

    Unknown location(String stem, double width) {
        return location(stem, bell(), 0, width);
    }

    /** A standard deviation, whose prior may miss the data's by a factor of 100; known if there is no room. */
    Value scale(double spread) {
        if (room() == 0) {
            return Value.of(spread);
        }
        double vague = dice.pick(0.001, 0.01, 1.0);
        double guess = Dice.brief(spread * dice.between(0.03, 100));
        double logSpread = Math.log(spread);
        return switch (dice.below(6)) {
            case 0 ->
                gammaUnknown("precision", vague, vague)
                        .near(-2 * logSpread, 1)
                        .value()
                        .map(
                                precision -> real(1).div(Functions.sqrt(precision)),
                                precision -> 1 / Math.sqrt(precision));
            case 1 ->
                draft.continuous(
                                "variance",
                                inverseGamma(vague, vague),
                                Axis.POSITIVE,
                                u -> Plain.logOfGamma(-u, vague, Math.log(vague)))
                        .near(2 * logSpread, 1)
                        .near(0, 1)
                        .value()
                        .map(Functions::sqrt, Math::sqrt);
            default -> positiveUnknown("sd", guess).near(logSpread, 1).value();
        };
    }

    /** A positive number of about this size; just that if there is no room. */
    Value positive(String stem, double size) {
        return room() == 0 ? Value.of(size) : positiveUnknown(stem, size).value();
    }

    private Unknown positiveUnknown(String stem, double size) {
        return switch (dice.below(5)) {
            case 0 -> gammaUnknown(stem, dice.pick(1.0, 1.0, 0.5, 2.0), Dice.brief(1 / size));
            case 1 ->
                draft.continuous(
                                stem,
                                logNormal(Math.log(size), 2),
                                Axis.POSITIVE,
                                u -> Plain.normal(u, Math.log(size), 2))
                        .near(Math.log(size), 1);
            case 2 -> half(stem, halfNormal(size), size, Plain::normal);
            default -> half(stem, halfCauchy(size), size, Bell.CAUCHY::standard);
        };
    }

    private Unknown half(String stem, Distribution prior, double size, DoubleUnaryOperator whole) {
        double logHeight = Math.log(2 / size);
        return draft.continuous(
                        stem, prior, Axis.POSITIVE, u -> whole.applyAsDouble(Math.exp(u) / size) + logHeight + u)
                .near(Math.log(size), 1);
    }

    Unknown gammaUnknown(String stem, double shape, double rate) {
        double logRate = Math.log(rate);
        return draft.continuous(stem, gamma(shape, rate), Axis.POSITIVE, u -> Plain.logOfGamma(u, shape, logRate))
                .near(-logRate, 1);
    }

    Unknown betaUnknown(String stem, double a, double b) {
        return draft.continuous(stem, beta(a, b), Axis.UNIT, u -> Plain.logitOfBeta(u, a, b))
                .near(0, 1);
    }

    /** A probability with a prior that is flat, or leans, or piles up at both ends; known if there is no room. */
    Value chance(String stem) {
        return room() == 0
                ? Value.of(dice.between(0.05, 0.9))
                : betaUnknown(stem, dice.pick(0.5, 1.0, 2.0), dice.pick(0.5, 1.0, 2.0, 20.0))
                        .value();
    }

    Unknown coin(String stem, double p) {
        return draft.discrete(stem, bernoulli(p), 1 - p, p);
    }

    Unknown die(String stem, int sides) {
        return draft.discrete(stem, discreteUniform(0, sides - 1), Dice.rows(sides, side -> 1.0 / sides));
    }
}
