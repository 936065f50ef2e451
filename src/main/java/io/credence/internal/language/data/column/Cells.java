package io.credence.internal.language.data.column;

/** The contents of a column. Nobody writes to their arrays. */
public sealed interface Cells permits Numbers, Texts {
    int size();

    Cells select(int[] rows);

    /** The same cells as text, in which numbers have their one spelling. */
    Texts texts();
}
