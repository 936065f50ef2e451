package io.credence.generated.wild;

import io.credence.expr.Functions;
import io.credence.generated.soak.Dice;
import java.util.Optional;

/** Writes a location in one of the ways that give a posterior several modes or a ridge, and says where its data lie. */
final class Locations {
    /** The data lie about the centre, and the prior has this width. */
    record Location(Value value, double centre, double width) {}

    /** Two modes lie on either side of a cut, and the dial moves weight between them. */
    record Rivalry(Unknown unknown, double cut) {}

    private final Priors priors;
    private final Dice dice;
    private final double dial;
    private Location first;
    private Rivalry rivalry;

    /** The dial is from 0 to 1, and changes numbers but never a choice. */
    Locations(Priors priors, Dice dice, double dial) {
        this.priors = priors;
        this.dice = dice;
        this.dial = dial;
    }

    Optional<Rivalry> rivalry() {
        return Optional.ofNullable(rivalry);
    }

    /** A second data set reads the first one's location, and may disagree with it. */
    Location next(double width, double spread) {
        if (first != null) {
            double units = Dice.brief(width / first.width);
            double centre = first.centre * units + spread * dice.sign() * dice.between(0.3, 30);
            return new Location(first.value.times(Value.of(units)), centre, width);
        }
        if (priors.room() == 0) {
            return new Location(Value.of(0), spread * dice.normal(), width);
        }
        first = switch (dice.below(priors.room() > 1 ? 11 : 8)) {
            case 0, 1 -> plain(width, spread, width * (dice.chance(0.5) ? dice.normal() : dice.between(3, 1000)));
            case 2, 3, 4 -> contested(width, spread);
            case 5 -> squared(width);
            case 6 -> switched(width, spread);
            case 7 -> stepped(width);
            case 8, 9 -> product(width);
            default -> sum(width);
        };
        return first;
    }

    private Location plain(double width, double spread, double centre) {
        return new Location(priors.location("mu", width).near(centre, spread).value(), centre, width);
    }

    /** Either the prior is right and the data are noise, or the prior is wrong. */
    private Location contested(double width, double spread) {
        double centre = dice.sign() * Math.max(width, spread) * 3 * Math.pow(30, dial);
        Unknown mu = priors.location("mu", width).near(centre, spread);
        rivalry = new Rivalry(mu, 0.7 * centre);
        return new Location(mu.value(), centre, width);
    }

    private Location squared(double width) {
        return new Location(leaning(width).map(Functions::square, a -> a * a), width * dice.between(1, 9), width);
    }

    private Location product(double width) {
        Value product = leaning(width).times(factor("b", width).value());
        return new Location(product, width * dice.between(1, 9), width);
    }

    /** A factor whose sign the data cannot tell, and that the prior leans to. */
    private Value leaning(double width) {
        Unknown a = factor("a", width).near(0, 0.1 * Math.sqrt(width));
        rivalry = new Rivalry(a, 0);
        return a.value();
    }

    private Unknown factor(String stem, double width) {
        double root = Dice.brief(Math.sqrt(width));
        return priors.location(stem, dice.pick(Bell.NORMAL, Bell.NORMAL, Bell.STUDENT), 2 * dial * root, root);
    }

    private Location switched(double width, double spread) {
        Unknown z = priors.coin("z", 1 / (1 + Math.exp(16 * (dial - 0.5))));
        double centre = spread * dice.sign() * dice.between(0.3, 3);
        rivalry = new Rivalry(z, 0);
        return new Location(
                z.value().times(priors.location("b", width).near(centre, spread).value()), centre, width);
    }

    /** The step and the remainder can only move together. */
    private Location stepped(double width) {
        Value steps = priors.die("k", dice.pick(2, 3, 5)).value().times(Value.of(width));
        Value remainder =
                priors.location("b", Dice.brief(width * dice.between(0.2, 2))).value();
        return new Location(steps.plus(remainder), width * dice.between(0.2, 2), width);
    }

    /** The data see only the sum. With heavy tails, either part may be the large one. */
    private Location sum(double width) {
        double centre = width * dice.between(0.3, 30);
        Unknown a = priors.location("a", width).near(centre, width);
        Unknown b =
                priors.location("b", Dice.brief(width * dice.between(0.03, 1))).near(centre, width);
        return new Location(a.value().plus(b.value()), centre, width);
    }
}
