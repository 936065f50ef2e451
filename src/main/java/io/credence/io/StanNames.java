package io.credence.io;

import io.credence.internal.graph.Shape;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates between Credence's names ({@code L[1,0]}) and those of Stan and R ({@code L.2.1}, {@code L[2,1]}). */
final class StanNames {
    static final String LOG_DENSITY = "lp__";
    static final String DIVERGENT = "divergent__";

    private static final Pattern INDEXED = Pattern.compile("([^\\[]*?[^.\\[])(?:\\.(\\d[\\d.]*+)|\\[(\\d[\\d, ]*+)])");
    private static final int LONGEST_NAME = 1_000;

    private StanNames() {}

    /** An identifier that Stan's tools, which know no quoting, can read. It is added to those taken. */
    static String identifier(String name, Set<String> taken) {
        String plain = name.replaceAll("[^A-Za-z0-9]+", "_");
        String stem = plain.matches("[A-Za-z].*") ? plain : "x" + plain;
        String identifier = stem;
        for (int copy = 2; !taken.add(identifier); copy++) {
            identifier = stem + "_" + copy;
        }
        return identifier;
    }

    /** The column of the element at this offset. */
    static String column(String identifier, Shape shape, int offset) {
        return identifier
                + (shape.rank() > 0 ? "." + (offset / shape.columns() + 1) : "")
                + (shape.rank() > 1 ? "." + (offset % shape.columns() + 1) : "");
    }

    /** A column's name with its indices counted from 0. */
    static String fromColumn(String column) {
        Matcher indexed = INDEXED.matcher(column);
        if (column.length() > LONGEST_NAME || !indexed.matches()) {
            return column;
        }
        String indices = indexed.group(2) != null ? indexed.group(2) : indexed.group(3);
        StringJoiner name = new StringJoiner(",", indexed.group(1) + "[", "]");
        for (String index : Pattern.compile("[., ]+").splitAsStream(indices).toList()) {
            if (index.length() > 9 || Integer.parseInt(index) == 0) {
                throw new IllegalArgumentException(
                        "the column " + column + " has the index " + index + ", but Stan and R count from 1");
            }
            name.add(Integer.toString(Integer.parseInt(index) - 1));
        }
        return name.toString();
    }

    /** Any text as one word that is safe in a comment, and in a spreadsheet. */
    static String escape(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace("%5B", "[")
                .replace("%5D", "]");
    }

    static String unescape(String word) {
        return URLDecoder.decode(word, StandardCharsets.UTF_8);
    }
}
