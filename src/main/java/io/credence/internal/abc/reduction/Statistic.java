package io.credence.internal.abc.reduction;

import java.util.function.Consumer;

/** A few numbers computed from the values of all data sets, which lie one after another. Immutable. */
interface Statistic {
    int size();

    /** One thread's code to fill an array of that size from these live values. */
    Consumer<double[]> bind(double[] values);
}
