package io.credence.io;

import io.credence.expr.Expr;
import io.credence.expr.Levels;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.data.Lesson;
import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.data.Topic;
import io.credence.internal.language.expr.Groups;
import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.recipe.SavedRecipe;
import io.credence.internal.result.recipe.Specimen;
import io.credence.internal.result.recipe.Survey;
import io.credence.model.Model;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a file that a recipe's fit adds.
 *
 * @param obstacle why the recipe alone cannot bring the fit back; empty if it can
 * @param labels for each quantity, those of its rows and of its columns; empty where they have none
 */
record RecipeSection(
        Lessons lessons, String obstacle, @Nullable SavedRecipe recipe, Map<String, List<List<String>>> labels) {
    /** Empty unless a recipe made the fit. Its draws can always be saved, whatever the recipe does. */
    static Optional<RecipeSection> of(Fit fit) {
        return Declarations.of(fit.model()).origin().map(origin -> {
            try {
                fit.provenance().requirePosterior();
                return new RecipeSection(origin.lessons(), "", SavedRecipe.of(fit.recipe()), labelsOf(fit.draws()));
            } catch (RuntimeException e) {
                return new RecipeSection(
                        origin.lessons(), Objects.toString(e.getMessage(), e.toString()), null, Map.of());
            }
        });
    }

    private static Map<String, List<List<String>>> labelsOf(Draws draws) {
        Map<String, List<List<String>>> labels = new LinkedHashMap<>();
        draws.quantities().stream()
                .filter(quantity -> Nodes.hasGroups(quantity.value()))
                .forEach(quantity -> labels.put(quantity.name(), labelsOf(quantity.value())));
        return labels;
    }

    static List<List<String>> labelsOf(Expr handle) {
        return IntStream.range(0, 2)
                .mapToObj(axis -> Optional.ofNullable(Nodes.groupsOf(handle, axis))
                        .map(Levels::labels)
                        .orElse(List.of()))
                .toList();
    }

    /** A handle with the shape and the labels that a quantity had in the fit. */
    Expr handleOf(Contents.Entry entry) {
        List<List<String>> axes = labels.getOrDefault(entry.name(), List.of(List.of(), List.of()));
        return Nodes.exprOf(
                Variable.placeholder(entry.name(), entry.shape()), groups(axes.get(0)), groups(axes.get(1)));
    }

    private static @Nullable Levels groups(List<String> labels) {
        return labels.isEmpty() ? null : Groups.of(labels, new int[0]);
    }

    /** The draws mean what they do only with the means, knots and labels that they were fitted with. */
    void requireSameLessons(Model model, Path file) {
        Declarations.of(model)
                .origin()
                .flatMap(origin -> lessons.differenceFrom(origin.lessons()))
                .ifPresent(key -> {
                    throw new IllegalArgumentException(
                            file + " was fitted to another table than this model's: they differ in " + key
                                    + ". Load it with the recipe alone, and give it these rows: load(file,"
                                    + " recipe).on(table).");
                });
    }

    SavedRecipe requireRecipe(Path file) {
        if (recipe == null) {
            throw new IllegalArgumentException(file + " cannot be loaded with a recipe alone. " + obstacle
                    + " Load it with the model of its own rows: load(file, recipe.model(table)).");
        }
        return recipe;
    }

    byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SectionCodec.Out out = new SectionCodec.Out(new DataOutputStream(bytes));
        out.list(lessons.byKey().entrySet(), lesson -> {
            out.text(lesson.getKey().topic().name());
            out.text(lesson.getKey().name());
            out.numbers(lesson.getValue().numbers());
            out.texts(lesson.getValue().texts());
        });
        out.text(obstacle);
        if (recipe != null) {
            write(recipe.survey(), out);
            out.named(recipe.specimen().cells(), out::texts);
            out.named(recipe.specimen().totals(), out::numbers);
            out.named(labels, axes -> {
                out.texts(axes.get(0));
                out.texts(axes.get(1));
            });
        }
        return bytes.toByteArray();
    }

    private static void write(Survey survey, SectionCodec.Out out) throws IOException {
        out.data().writeInt(survey.rows());
        out.data().writeLong(survey.digest());
        out.text(survey.tie());
        out.list(survey.perRow(), axis -> {
            out.text(axis.name());
            out.data().writeByte(axis.index());
        });
        out.named(survey.closed(), out::text);
        out.texts(survey.unsettled());
    }

    static RecipeSection read(byte[] bytes) throws IOException {
        SectionCodec.In in = new SectionCodec.In(new DataInputStream(new ByteArrayInputStream(bytes)));
        Map<Topic.Key, Lesson> learnt = new LinkedHashMap<>();
        in.list(() -> Map.entry(Topic.valueOf(in.text()).of(in.text()), new Lesson(in.numbers(), in.texts())))
                .forEach(lesson -> learnt.put(lesson.getKey(), lesson.getValue()));
        Lessons lessons = new Lessons(learnt);
        String obstacle = in.text();
        if (!obstacle.isEmpty()) {
            return new RecipeSection(lessons, obstacle, null, Map.of());
        }
        Survey survey = readSurvey(in);
        Specimen specimen = new Specimen(in.named(in::texts), in.named(in::numbers));
        if (survey.rows() < 0 || specimen.cells().values().stream().anyMatch(cells -> cells.size() != Specimen.ROWS)) {
            throw new IOException("an impossible number of rows");
        }
        return new RecipeSection(
                lessons,
                "",
                new SavedRecipe(lessons, survey, specimen),
                in.named(() -> List.of(in.texts(), in.texts())));
    }

    private static Survey readSurvey(SectionCodec.In in) throws IOException {
        return new Survey(
                in.data().readInt(),
                in.data().readLong(),
                in.text(),
                Set.copyOf(in.list(() -> new Survey.Axis(in.text(), in.data().readByte()))),
                in.named(in::text),
                Set.copyOf(in.texts()));
    }
}
