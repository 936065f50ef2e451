package io.credence.internal.abc.encoding;

import io.credence.random.Rng;

/** One number that networks see of one column. */
sealed interface Channel permits Warp, Atoms.Indicator, Atoms.Remainder {
    int column();

    double at(double value);

    /** With noise that gives a density to a value that has a chance of its own. */
    double spread(double value, Rng rng);

    /** Whether the value lies beyond all simulations by more than their whole range. */
    boolean isOutOfReach(double value);
}
