package io.credence.internal.language.regression;

import io.credence.distribution.Distribution;
import io.credence.model.Observed;

/** A regression's family: how the outcome follows from the parts of a formula. */
@FunctionalInterface
public interface Response {
    /** Declares every prior, and gives the distribution of the rows. */
    Distribution distribution(FamilyArguments arguments);

    default Observed observed(FamilyArguments arguments) {
        return arguments.left().observed(arguments.data());
    }
}
