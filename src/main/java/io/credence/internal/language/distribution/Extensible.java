package io.credence.internal.language.distribution;

import io.credence.distribution.Noise;
import io.credence.expr.Expr;
import io.credence.expr.Levels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A family of one value for each time, site or area, which can say what lies at further ones. {@code on} asks it for
 * the labels that a fit lacks. Independent groups need none of this: a new one is a fresh draw from its prior.
 */
public interface Extensible extends Labelled {
    /**
     * What the elements belong to; a parameter of this family is named by these. For new rows they need not include the
     * fitted ones. Null if the elements are the rows of a table, which are then known by their numbers, from 0.
     */
    @Override
    @Nullable
    Levels labels();

    /**
     * A joint draw of the values at some of its labels, given those at all of a fit's.
     *
     * @param values a vector with an element for each known label or, for several series, a matrix with a column for
     *     each
     * @param wanted none of them is known
     * @param noise in the shape of the result, which is like {@code values} but for the wanted labels
     */
    Expr drawGiven(List<String> known, Expr values, List<String> wanted, Noise noise);
}
