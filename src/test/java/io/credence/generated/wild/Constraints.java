package io.credence.generated.wild;

import static io.credence.distribution.Distributions.bernoulli;

import io.credence.expr.Real;
import io.credence.generated.soak.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Facts about several discrete unknowns together, so that none of them can change alone. */
record Constraints(Draft draft, Priors priors, Dice dice) {
    /** They come first in a model, and are all true of one state, however unlikely the priors make it. */
    void add() {
        List<Unknown> unknowns = IntStream.range(0, dice.pick(2, 2, 3, 4))
                .mapToObj(i -> i < 2 && dice.chance(0.25) ? priors.die("k", 3) : priors.coin("z", chance()))
                .toList();
        double[] state = unknowns.stream()
                .mapToDouble(unknown -> dice.below(unknown.states()))
                .toArray();
        for (int facts = dice.pick(1, 1, 2); facts > 0; facts--) {
            List<Value> involved =
                    new ArrayList<>(unknowns.stream().map(Unknown::value).toList());
            if (involved.size() > 2 && dice.chance(0.5)) {
                involved.remove(dice.below(involved.size()));
            }
            Value holds = fact(involved, state);
            double error = dice.pick(0.0, 0.0, 0.0, 1e-6);
            Value reported = holds.times(Value.of(1 - 2 * error)).plus(Value.of(error));
            double seen = holds.at(state);
            draft.observe(
                    bernoulli(reported.expr()),
                    point -> i -> Math.log(seen == 1 ? reported.at(point) : 1 - reported.at(point)),
                    new double[] {seen});
        }
    }

    private double chance() {
        double rare = dice.between(0.001, 0.5);
        return dice.pick(rare, 1 - rare, 0.5, dice.between(0.1, 0.9));
    }

    private Value fact(List<Value> values, double[] state) {
        Value total = values.stream().reduce(Value::plus).orElseThrow();
        return switch (dice.below(4)) {
            case 0 -> total.eq(Value.of(total.at(state)));
            case 1 -> total.with(Value.of(0), Real::gt, (a, b) -> a > b ? 1 : 0);
            case 2 -> values.stream().reduce(Value::eq).orElseThrow();
            default ->
                values.stream()
                        .skip(1)
                        .map(values.get(0)::eq)
                        .reduce(Value::times)
                        .orElseThrow();
        };
    }
}
