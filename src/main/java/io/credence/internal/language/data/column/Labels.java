package io.credence.internal.language.data.column;

import static io.credence.internal.language.data.column.Quotes.listed;
import static io.credence.internal.language.data.column.Quotes.quoted;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column as labels.
 *
 * @param labels those declared, or else those that occur, sorted: as numbers if all are, and no before yes
 * @param codes each row's index among them; {@link #GAP} for a gap
 */
public record Labels(List<String> labels, int[] codes) {
    public static final int GAP = -1;

    private static final Pattern SLIPS = Pattern.compile("[\\h\\s\\p{Cf}]+|\\.$");

    /** Refuses labels that differ only as slips of typing do, unless both were declared. */
    public static Labels of(Column column) {
        return of(column, label -> false);
    }

    /** The same, where some labels are known to be meant as they are. */
    public static Labels of(Column column, Predicate<String> isKnown) {
        Texts texts = column.cells().texts();
        @Nullable String[] spelt = new String[texts.entries()];
        boolean yesNo = column.order().isEmpty() && column.isYesNo();
        Map<String, String> alike = new HashMap<>();
        Set<String> distinct = new HashSet<>();
        texts.filled().forEach(entry -> {
            String label = Objects.requireNonNull(texts.label(entry));
            String first = column.order().isEmpty() && !isKnown.test(label)
                    ? alike.computeIfAbsent(likeness(label), key -> label)
                    : label;
            if (!first.equals(label) && !yesNo) {
                throw column.refusal(
                        texts.firstRowOf(entry),
                        "but an earlier row has " + quoted(first) + ". Spell them alike or, if they do differ,"
                                + " list both in ordered(name, labels...)");
            }
            spelt[entry] = first;
            distinct.add(first);
        });
        List<String> labels = column.order().isEmpty() ? sorted(distinct, yesNo) : column.order();
        Map<String, Integer> indices = new HashMap<>();
        labels.forEach(label -> indices.put(label, indices.size()));
        int[] codeOfEntry = new int[spelt.length];
        Arrays.setAll(codeOfEntry, entry -> {
            if (spelt[entry] != null && !indices.containsKey(spelt[entry])) {
                throw column.refusal(
                        texts.firstRowOf(entry),
                        "which is not among its ordered labels " + listed(labels) + ". Correct it, or add it");
            }
            return indices.getOrDefault(spelt[entry], GAP);
        });
        int[] codes = new int[texts.size()];
        Arrays.setAll(codes, row -> codeOfEntry[texts.entryOf(row)]);
        return new Labels(labels, codes);
    }

    private static List<String> sorted(Collection<String> labels, boolean yesNo) {
        if (yesNo) {
            return labels.stream()
                    .sorted(Comparator.comparingInt(YesNo::valueOf))
                    .toList();
        }
        Map<String, Double> numbers = new HashMap<>();
        boolean numeric = labels.stream().allMatch(label -> !numbers.computeIfAbsent(label, Numerals::parseEitherWay)
                .isNaN());
        Comparator<String> byValue = Comparator.comparingDouble(label -> numbers.getOrDefault(label, 0.0));
        return labels.stream()
                .sorted(numeric ? byValue.thenComparing(Comparator.naturalOrder()) : Comparator.naturalOrder())
                .toList();
    }

    /** The same for labels that differ only in letter case, spaces, a last full stop, or how a number is written. */
    public static String likeness(String label) {
        double number = label.length() > Numerals.EXACT_DIGITS ? Double.NaN : Numerals.parseEitherWay(label);
        if (Double.isFinite(number)) {
            return Numerals.label(number);
        }
        return SLIPS.matcher(Normalizer.normalize(label, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    public int firstRowOf(int code) {
        return IntStream.range(0, codes.length)
                .filter(row -> codes[row] == code)
                .findFirst()
                .orElse(-1);
    }

    /** A label for each pair that occurs, such as {@code a:b}, sorted by this part first. Neither may have gaps. */
    public Labels joinedWith(Labels inner, boolean alreadyJoined) {
        long width = inner.labels.size();
        long[] pairs = new long[codes.length];
        Arrays.setAll(pairs, row -> codes[row] * width + inner.codes[row]);
        long[] distinct = Arrays.stream(pairs).sorted().distinct().toArray();
        List<String> joined = Arrays.stream(distinct)
                .mapToObj(pair -> {
                    String outer = labels.get((int) (pair / width));
                    return (alreadyJoined ? outer : asPart(outer)) + ":"
                            + asPart(inner.labels.get((int) (pair % width)));
                })
                .toList();
        return new Labels(
                joined,
                Arrays.stream(pairs)
                        .mapToInt(pair -> Arrays.binarySearch(distinct, pair))
                        .toArray());
    }

    /** Quoted where it would otherwise run into its neighbour. */
    private static String asPart(String label) {
        return label.contains(":") || label.contains("\"") ? '"' + label.replace("\"", "\"\"") + '"' : label;
    }
}
