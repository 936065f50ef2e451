package io.credence.internal.language.formula;

import io.credence.internal.language.formula.Syntax.Brackets;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import io.credence.internal.language.formula.Syntax.Name;
import io.credence.internal.language.formula.Syntax.Signed;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recursive descent, with R's precedence. */
final class Parser {
    /** From the loosest to the tightest. Signs and then ^ bind tighter still. */
    private static final List<List<String>> OPERATORS = List.of(
            List.of("="),
            List.of("||", "|"),
            List.of("<=", ">=", "==", "!=", "<", ">"),
            List.of("+", "-"),
            List.of("*", "/"),
            List.of(":"));

    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    /** Far more than anyone writes, and far less than the stack holds. */
    private static final int DEEPEST = 50;

    private final String text;
    private int next;
    private int depth;

    Parser(String text) {
        this.text = text;
    }

    Formula formula() {
        Formula formula;
        if (takes("~")) {
            formula = new Formula(null, chain(0));
        } else {
            Syntax first = chain(0);
            formula = takes("~") ? new Formula(first, chain(0)) : new Formula(null, first);
        }
        if (here().index() < text.length()) {
            throw expected("an operator, such as +");
        }
        return formula;
    }

    private Syntax chain(int level) {
        if (level == OPERATORS.size()) {
            return signed();
        }
        List<Syntax> parts = new ArrayList<>(List.of(chain(level + 1)));
        List<String> operators = new ArrayList<>();
        for (String operator = operator(level); operator != null; operator = operator(level)) {
            operators.add(operator);
            parts.add(chain(level + 1));
        }
        return operators.isEmpty() ? parts.get(0) : new Chain(List.copyOf(parts), List.copyOf(operators));
    }

    private @Nullable String operator(int level) {
        for (String operator : OPERATORS.get(level)) {
            if (takes(operator)) {
                return operator;
            }
        }
        return null;
    }

    private Syntax signed() {
        Place start = here();
        if (++depth > DEEPEST) {
            throw start.refusal("The formula is nested more than " + DEEPEST + " deep.");
        }
        boolean negative = takes("-");
        Syntax signed = negative || takes("+") ? new Signed(start, negative, signed()) : power();
        depth--;
        return signed;
    }

    private Syntax power() {
        Syntax base = operand();
        return takes("^") ? new Chain(List.of(base, signed()), List.of("^")) : base;
    }

    private Syntax operand() {
        Place start = here();
        if (takes("(")) {
            Syntax inside = chain(0);
            close(start);
            return new Brackets(start, inside);
        }
        if (takes("`")) {
            int end = text.indexOf('`', next);
            if (end <= next) {
                throw start.refusal("A backquote needs a name after it, and then another backquote.");
            }
            next = end + 1;
            return new Name(start, text.substring(start.index() + 1, end));
        }
        String number = match(NUMBER);
        if (number != null) {
            return new Literal(start, number);
        }
        String name = match(Name.PLAIN);
        if (name == null) {
            throw expected("a column, a number or a bracket");
        }
        Place bracket = here();
        return takes("(") ? new Call(start, name, arguments(bracket)) : new Name(start, name);
    }

    private List<Syntax> arguments(Place bracket) {
        List<Syntax> arguments = new ArrayList<>();
        do {
            arguments.add(chain(0));
        } while (takes(","));
        close(bracket);
        return List.copyOf(arguments);
    }

    private void close(Place bracket) {
        if (!takes(")")) {
            throw next == text.length()
                    ? bracket.refusal("This bracket is never closed.")
                    : expected("an operator or )");
        }
    }

    private IllegalArgumentException expected(String what) {
        Place place = here();
        if (next == text.length()) {
            return place.refusal("Expected " + what + ", but the formula ends.");
        }
        int found = text.codePointAt(next);
        return place.refusal("Expected " + what + ", but found " + Character.toString(found) + "."
                + ("()~,+-*/:^|".indexOf(found) < 0 ? " A name with spaces or signs goes between `backquotes`." : ""));
    }

    private @Nullable String match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(next, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        next = matcher.end();
        return matcher.group();
    }

    private boolean takes(String symbol) {
        boolean found = text.startsWith(symbol, here().index());
        next += found ? symbol.length() : 0;
        return found;
    }

    /** Moves on to the next symbol. */
    private Place here() {
        while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
            next++;
        }
        return new Place(text, next);
    }
}
