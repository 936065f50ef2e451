package io.credence.internal.language.data.column;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Collects a column of a file. It holds numbers for as long as all cells are plainly that, with enough of their form
 * to write them out again if the column turns out to be text.
 */
public final class WrittenCells {
    /** A distinct text's string and its place in the index, apart from its characters. */
    private static final int BYTES_PER_ENTRY = 100;

    /** So many distinct cells are enough to show how a column's numbers are written. */
    private static final int TELLING_ENTRIES = 100;

    private final PlainNumber number = new PlainNumber();
    private final Entries entries = new Entries();
    private final Chunks<int[]> entryOfRow = new Chunks<>(int[]::new);
    private Chunks<double[]> values = new Chunks<>(double[]::new);

    /** A number's decimals; for a gap, which word it was written as, or −1 if none. The word may yet be a label. */
    private Chunks<byte[]> forms = new Chunks<>(byte[]::new);

    private boolean numeric = true;
    private char mark;
    private boolean markIsDecimal;
    private long bytes;

    /** A cell without white space around it. */
    public void add(String text) {
        if (numeric && !addNumber(text)) {
            turnToText();
        }
        if (!numeric) {
            addText(text);
        }
    }

    private boolean addNumber(String text) {
        boolean plain = !text.isEmpty() && number.read(text);
        if (plain
                ? number.mark != 0 && mark != 0 && number.mark != mark
                : !text.isEmpty() && !Spelling.isWordForGap(text)) {
            return false;
        }
        if (plain && number.mark != 0) {
            mark = number.mark;
            markIsDecimal |= !number.mayBeThousands;
        }
        values.open()[values.advance()] = plain ? number.value : Double.NaN;
        forms.open()[forms.advance()] = (byte) (plain ? number.decimals : Spelling.WORDS_FOR_GAPS.indexOf(text));
        bytes += Double.BYTES + 1;
        return true;
    }

    private void addText(String text) {
        int known = entries.size();
        int entry = entries.indexOf(text);
        entryOfRow.open()[entryOfRow.advance()] = entry;
        bytes += Integer.BYTES + (entry == known ? BYTES_PER_ENTRY + text.length() : 0);
    }

    private void turnToText() {
        double[] earlier = values.toArray();
        byte[] written = forms.toArray();
        values = new Chunks<>(double[]::new);
        forms = new Chunks<>(byte[]::new);
        numeric = false;
        bytes = 0;
        for (int row = 0; row < earlier.length; row++) {
            addText(asWritten(earlier[row], written[row]));
        }
    }

    private String asWritten(double value, byte form) {
        if (Double.isNaN(value)) {
            return form < 0 ? "" : Spelling.WORDS_FOR_GAPS.get(form);
        }
        String text = form == PlainNumber.FREE_FORM
                ? Numerals.label(value)
                : BigDecimal.valueOf(value)
                        .setScale(form, RoundingMode.HALF_EVEN)
                        .toPlainString();
        return mark == ',' ? text.replace('.', ',') : text;
    }

    /** About what the column takes in memory. */
    public long bytes() {
        return bytes;
    }

    /** The decimal mark that this column surely has, or 0. */
    public char markShown() {
        if (numeric) {
            return markIsDecimal ? mark : 0;
        }
        List<String> first = entries.list().stream()
                .filter(text -> !text.isEmpty() && !Spelling.isWordForGap(text))
                .limit(TELLING_ENTRIES)
                .toList();
        return first.stream().anyMatch(text -> Double.isNaN(Numerals.parseEitherWay(text)))
                ? 0
                : first.stream()
                        .map(Numerals::markShownBy)
                        .filter(shown -> shown != 0)
                        .findFirst()
                        .orElse((char) 0);
    }

    /** @param assumed how the file is written, for what the column itself leaves open */
    public Cells cells(Spelling assumed) {
        if (numeric && mark != 0 && !markIsDecimal && mark != assumed.decimal()) {
            turnToText();
        }
        return numeric ? new Numbers(values.toArray()) : new Texts(entryOfRow.toArray(), entries.list(), assumed);
    }
}
