package io.credence.internal.language.model;

import io.credence.internal.language.access.Grant;
import io.credence.internal.language.data.ArrayNames;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.Memory;
import io.credence.internal.language.data.View;
import io.credence.internal.language.data.column.Columns;
import io.credence.internal.numeric.memory.Heap;
import io.credence.model.Model;
import io.credence.model.Recipe;
import java.util.Map;
import java.util.function.Supplier;

/** How a model was made from a table: the recipe, the rows, what was learnt, and the names of the arrays. */
public record Origin(Recipe recipe, Columns table, Lessons lessons, ArrayNames names) {
    /** Builders that do no work for what only a fit needs. */
    public static final Grant<Supplier<Model.Builder>> PREDICTING = new Grant<>(Model.class);

    /** The model of a table that is to be fitted. */
    public static Model learn(Recipe recipe, Columns table) {
        return run(recipe, Model::builder, table, Memory.learningFrom(table, Map.of()));
    }

    /** The model of the same table, had it learnt these numbers under these names. */
    public Model revised(Map<String, double[]> numbers) {
        return run(recipe, Model::builder, table, Memory.learningFrom(table, numbers));
    }

    /** The model of other rows, whose columns {@link Lessons#conform conform} to what was learnt. */
    public static Model recall(Recipe recipe, Columns table, Lessons lessons) {
        return run(recipe, PREDICTING.get(), table, Memory.recalling(lessons));
    }

    private static Model run(Recipe recipe, Supplier<Model.Builder> builders, Columns table, Memory memory) {
        return Heap.unlessFilled("The model of " + table.size() + " rows", "Use fewer rows or terms", () -> {
            Model.Builder builder = builders.get();
            recipe.declare(builder, View.FACADE.wrap(new View(table, memory)));
            return Declarations.of(builder.build()).from(new Origin(recipe, table, memory.lessons(), memory.names()));
        });
    }
}
