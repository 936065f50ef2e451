package io.credence.internal.language.model;

import io.credence.internal.language.data.ArrayNames;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.Memory;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Columns;
import io.credence.model.Model;
import io.credence.model.Recipe;

/** How a model was made from a table: the recipe, the rows, what was learnt, and the names of the arrays. */
public record Origin(Recipe recipe, Columns table, Lessons lessons, ArrayNames names) {
    /** The model of a table that is to be fitted. */
    public static Model learn(Recipe recipe, Columns table) {
        return run(recipe, table, Memory.learningFrom(table));
    }

    /** The model of other rows, whose columns {@link Lessons#conform conform} to what was learnt. */
    public static Model recall(Recipe recipe, Columns table, Lessons lessons) {
        return run(recipe, table, Memory.recalling(lessons));
    }

    private static Model run(Recipe recipe, Columns table, Memory memory) {
        Model.Builder builder = Model.builder();
        recipe.declare(builder, View.FACADE.wrap(new View(table, memory)));
        return Declarations.of(builder.build()).from(new Origin(recipe, table, memory.lessons(), memory.names()));
    }
}
