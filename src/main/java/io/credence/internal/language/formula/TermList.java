package io.credence.internal.language.formula;

import java.util.List;

/**
 * A right side with its operators multiplied out.
 *
 * @param products the terms that make columns, each as the variables that it multiplies, with main effects first
 * @param others the terms that stand alone: offsets, groups, and those with a structure
 */
public record TermList(Place place, boolean intercept, List<List<Syntax>> products, List<Syntax> others) {
    public static TermList of(Syntax side) {
        return new TermAlgebra().expand(side);
    }

    /** The same, with an intercept whatever the formula says. */
    public TermList withIntercept() {
        return new TermList(place, true, products, others);
    }

    /** The same, for a place where no term may stand alone. */
    public TermList onlyProducts() {
        if (!others.isEmpty()) {
            throw others.get(0).refusal(others.get(0).text() + " cannot be part of another term. Add it with +.");
        }
        return this;
    }
}
