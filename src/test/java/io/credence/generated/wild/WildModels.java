package io.credence.generated.wild;

import io.credence.generated.soak.Dice;
import io.credence.generated.wild.Locations.Rivalry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a model from a seed: one or two data sets, over at most three continuous unknowns and a few discrete ones. */
final class WildModels {
    /** How near a mode's weight is brought to its aim, in log odds. */
    private static final double CLOSE_ENOUGH = 0.1;

    private static final int MOST_TURNS = 16;

    private record Written(WildModel model, Optional<Rivalry> rivalry) {
        double logOdds() {
            double below = new Quadrature(model)
                    .margin(rivalry.orElseThrow().unknown())
                    .cdf(rivalry.orElseThrow().cut());
            return Math.log(below / (1 - below));
        }
    }

    private WildModels() {}

    /** Chance seldom gives two modes weights that both matter, so most models that have two are dialled to that. */
    static WildModel of(long seed) {
        Dice dice = new Dice(~seed);
        Written written = write(seed, dice.uniform());
        if (written.rivalry.isEmpty() || written.model.unknowns().size() > 2 || dice.chance(0.3)) {
            return written.model;
        }
        double minor = dice.pick(0.012, 0.012, 0.03, 0.3);
        double aim = dice.sign() * Math.log(minor / (1 - minor));
        return dialled(seed, aim).or(() -> dialled(seed, -aim)).orElse(written.model);
    }

    private static Optional<WildModel> dialled(long seed, double aim) {
        boolean rises = write(seed, 0).logOdds() < aim;
        if (rises == write(seed, 1).logOdds() < aim) {
            return Optional.empty();
        }
        double dial = 0.5;
        for (int turn = 2; turn < MOST_TURNS; turn++) {
            Written written = write(seed, dial);
            double excess = written.logOdds() - aim;
            if (Math.abs(excess) < CLOSE_ENOUGH) {
                return Optional.of(written.model);
            }
            dial += (excess < 0 == rises ? 1 : -1) * Math.pow(0.5, turn);
        }
        return Optional.empty();
    }

    private static Written write(long seed, double dial) {
        Dice dice = new Dice(seed);
        Draft draft = new Draft();
        // Three dimensions are slow to integrate, and so is each state of a discrete unknown.
        int dimensions = dice.chance(0.12) ? 1 : dice.chance(0.05) ? 3 : 2;
        Priors priors = new Priors(draft, dice, dimensions);
        Locations locations = new Locations(priors, dice, dial);
        Measurements measurements = new Measurements(draft, priors, locations, dice);
        List<Runnable> anywhere = new ArrayList<>(measurements.anywhere());
        anywhere.addAll(new Hierarchies(draft, priors, locations, dice).anywhere());
        switch (dimensions) {
            case 1 -> new Constraints(draft, priors, dice).add();
            case 2 ->
                dice.pick(dice.chance(0.2) ? measurements.first() : anywhere).run();
            default ->
                dice.<Runnable>pick(measurements::bell, measurements::regression)
                        .run();
        }
        if (dimensions < 3 && dice.chance(0.25)) {
            dice.pick(anywhere).run();
        }
        return new Written(draft.finish(), locations.rivalry());
    }
}
