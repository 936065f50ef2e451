package io.credence.internal.language.data;

import io.credence.expr.Levels;
import io.credence.internal.language.data.column.Labels;
import io.credence.internal.language.expr.Groups;
import io.credence.internal.numeric.memory.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One thing that was learnt from a fitted table: some numbers, or some texts. Nobody writes to the array. */
public final class Lesson {
    /** Sums of the same rows in another order differ by less than this share. */
    private static final double ROUNDING = 1e-9;

    private final double[] numbers;
    private final List<String> texts;
    private final Supplier<Levels> levels = Lazy.of(() -> Groups.of(texts(), new int[0]));
    private final Supplier<Map<String, String>> byLikeness = Lazy.of(
            () -> texts().stream().collect(Collectors.toMap(Labels::likeness, label -> label, (first, next) -> first)));

    public Lesson(double[] numbers, List<String> texts) {
        this.numbers = numbers;
        this.texts = List.copyOf(texts);
    }

    static Lesson of(double... numbers) {
        return new Lesson(numbers, List.of());
    }

    static Lesson of(List<String> texts) {
        return new Lesson(new double[0], texts);
    }

    public double[] numbers() {
        return numbers;
    }

    public List<String> texts() {
        return texts;
    }

    /** The texts as groups without rows. They are indexed once, however often they are used. */
    Levels levels() {
        return levels.get();
    }

    /** The text that a label differs from only by a slip. */
    Optional<String> like(String label) {
        return Optional.ofNullable(byLikeness.get().get(Labels.likeness(label)));
    }

    boolean agreesWith(Lesson other) {
        double size = Arrays.stream(numbers).map(Math::abs).max().orElse(0);
        return texts.equals(other.texts)
                && numbers.length == other.numbers.length
                && IntStream.range(0, numbers.length)
                        .allMatch(i -> Double.compare(numbers[i], other.numbers[i]) == 0
                                || Math.abs(numbers[i] - other.numbers[i]) <= ROUNDING * size);
    }
}
