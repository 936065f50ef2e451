package io.credence.internal.language.data;

import static io.credence.internal.language.data.column.Quotes.quoted;

/** What a lesson is about. Saved fits hold these names, so they must stay. */
public enum Topic {
    /** The names of the fitted table's columns. */
    NAMES("the columns"),
    /** Those of them whose cells the recipe read as predictors. */
    PREDICTORS("the predictors"),
    /** Those that it read as outcomes. */
    OUTCOMES("the outcomes"),
    KIND("the kind of"),
    /** The declared order of a column's labels, which may be empty. */
    ORDER("the order of"),
    /** The labels of a column, or of several joined. */
    LABELS("the labels of"),
    SCALE("the mean and sd of"),
    NUMBERS("the value of"),
    TEXTS("the texts of");

    /** A topic, and the column or the user's name that it is asked of. */
    public record Key(Topic topic, String name) {
        @Override
        public String toString() {
            return name.isEmpty() ? topic.words : topic.words + " " + quoted(name);
        }
    }

    private final String words;

    Topic(String words) {
        this.words = words;
    }

    public Key of(String name) {
        return new Key(this, name);
    }
}
