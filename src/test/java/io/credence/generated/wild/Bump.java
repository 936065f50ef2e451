package io.credence.generated.wild;

import io.credence.generated.soak.Dice;
import java.util.stream.DoubleStream;

/** Under heavy tails or a mixture, one datum can raise a narrow mode on level ground, where a location meets it. */
record Bump(Value location, double datum) {
    /** The coordinates of one unknown at which they meet. A location is at most quadratic in it. */
    DoubleStream along(Unknown unknown, double[] point) {
        double[] gaps = Dice.rows(3, i -> {
            point[unknown.index()] = i - 1;
            return location.at(point) - datum;
        });
        double linear = (gaps[2] - gaps[0]) / 2;
        double quadratic = (gaps[2] + gaps[0]) / 2 - gaps[1];
        double root = Math.sqrt(linear * linear - 4 * quadratic * gaps[1]);
        return DoubleStream.of(root, -root)
                .map(signed -> (float) (-2 * gaps[1] / (linear + signed)))
                .filter(u -> Math.abs(u) < 1e9);
    }
}
