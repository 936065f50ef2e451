package io.credence.internal.problem.stacking;

import io.credence.internal.graph.Concat;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.model.Declaration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Takes short expressions one at a time, and gives their elements back as long arrays. Of each it keeps only the
 * numbers that fill its {@link Pattern}, so that the expressions need never all exist at once.
 */
public final class Loop {

    /** Fewer rows than this are quicker as scalars. */
    private static final int FEWEST_ROWS = 8;

    /** Past this many, a further pattern is unlikely to be a loop's, and its rows stay as they are. */
    private static final int MOST_PATTERNS = 4_096;

    private static final Pattern UNREAD = new Pattern(List.of(new Pattern.Other()));

    private record Rows(IntStream.Builder places, DoubleStream.Builder numbers) {}

    /** Some of the scalars, and where each came in the order added. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Part(Node values, int[] places) {}

    private final UnaryOperator<Node> variables;
    private final Sharing sharing;
    private final Map<Pattern, Rows> rows = new LinkedHashMap<>();
    private final List<Node> others = new ArrayList<>();
    private final Map<Node, Integer> placeOfOther = new IdentityHashMap<>();
    private int count;

    /** {@code variables} gives what stands for a variable. Those in parts that stay as they are, stay too. */
    Loop(UnaryOperator<Node> variables, Sharing sharing) {
        this.variables = variables;
        this.sharing = sharing;
    }

    /** The elements of a formula of each turn, end to end, given what each turn reads. */
    public static <T> Node joined(
            List<T> turns, Function<T, List<Node>> reads, Function<T, Node> formula, UnaryOperator<Node> variables) {
        if (turns.size() < Cohorts.MANY) {
            return Concat.of(turns.stream().map(formula).toList());
        }
        Sharing sharing = new Sharing();
        turns.stream().map(reads).forEach(sharing::add);
        List<Node> runs = new ArrayList<>();
        Loop run = new Loop(variables, sharing);
        for (T turn : turns) {
            Node expression = formula.apply(turn);
            if (expression.size() > Declaration.LONGEST_IN_LOOP || !run.tryToAdd(expression)) {
                runs.addAll(List.of(run.vector(), expression));
                run = new Loop(variables, sharing);
            }
        }
        runs.add(run.vector());
        return Concat.of(runs.stream().filter(part -> part.size() > 0).toList());
    }

    /** Adds every element, whatever it takes. */
    void add(Node expression) {
        if (!tryToAdd(expression)) {
            for (int i = 0; i < expression.size(); i++) {
                next(UNREAD).add(placeOf(Gather.slice(expression, i, Shape.SCALAR)));
            }
        }
    }

    /** Adds every element, or none if they cannot be read apart. */
    boolean tryToAdd(Node expression) {
        for (int i = 0; i < expression.size(); i++) {
            Reading reading = new Reading(expression, i, variables, sharing);
            Pattern pattern = reading.pattern();
            // The elements of one expression differ only in their numbers, so the first speaks for all.
            if (i == 0 && !(reading.isSound() && (rows.size() < MOST_PATTERNS || rows.containsKey(pattern)))) {
                return false;
            }
            DoubleStream.Builder numbers = next(pattern);
            for (Object filling : reading.fillings()) {
                numbers.add(filling instanceof Node other ? placeOf(other) : ((Number) filling).doubleValue());
            }
        }
        return true;
    }

    private DoubleStream.Builder next(Pattern pattern) {
        Rows own = rows.computeIfAbsent(pattern, key -> new Rows(IntStream.builder(), DoubleStream.builder()));
        own.places.add(count++);
        return own.numbers;
    }

    private int placeOf(Node other) {
        return placeOfOther.computeIfAbsent(other, key -> {
            others.add(other);
            return others.size() - 1;
        });
    }

    /** Scalars and vectors that hold every scalar once, in any order. Ask for these or for the vector, once. */
    List<Node> parts() {
        return built().stream().map(Part::values).toList();
    }

    /** The scalars in the order added. */
    Node vector() {
        List<Part> parts = built();
        int[] sources = new int[count];
        int source = 0;
        for (Part part : parts) {
            for (int place : part.places) {
                sources[place] = source++;
            }
        }
        return Gather.of(Concat.of(parts.stream().map(Part::values).toList()), new Indices(sources));
    }

    private List<Part> built() {
        List<Part> parts = new ArrayList<>();
        rows.forEach((pattern, own) -> {
            int[] places = own.places.build().toArray();
            double[] numbers = own.numbers.build().toArray();
            if (places.length >= FEWEST_ROWS) {
                parts.add(new Part(pattern.filled(Shape.vector(places.length), numbers, 0, others), places));
                return;
            }
            for (int row = 0; row < places.length; row++) {
                Node scalar = pattern.filled(Shape.SCALAR, numbers, row * pattern.width(), others);
                parts.add(new Part(scalar, new int[] {places[row]}));
            }
        });
        return parts;
    }
}
