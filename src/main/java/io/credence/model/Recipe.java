package io.credence.model;

import io.credence.data.Table;
import io.credence.internal.language.data.View;
import io.credence.internal.language.model.Origin;

/**
 * A model as a function of a table. A fit of it can run it again on other rows, and so predict them.
 *
 * <p>It may be run many times, on parts of the table too, and from several threads. So it should do nothing but
 * declare, and compute any statistic of its table in {@link Table#learnt}.
 */
@FunctionalInterface
public interface Recipe {
    /** Declares the model of these rows. */
    void declare(Model.Builder m, Table data);

    /** The model of this table, which remembers the recipe and what it learnt. */
    default Model model(Table data) {
        return Origin.learn(this, View.columnsOf(data));
    }
}
