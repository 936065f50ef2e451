package io.credence.internal.language.formula;

import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A part of a formula as it was written, before any meaning is given to it. */
public sealed interface Syntax {
    /** Where it starts. */
    Place place();

    /** As R would print it, which is how coefficients are named. */
    String text();

    /** The parts directly inside it. */
    default List<Syntax> parts() {
        return List.of();
    }

    default IllegalArgumentException refusal(String why) {
        return place().refusal(why);
    }

    /** The column that this names, for a place where nothing else will do. */
    default String column() {
        throw refusal("Expected the name of a column, but found " + text() + ".");
    }

    /** Whether it names this column anywhere. */
    default boolean mentions(String column) {
        return parts().stream().anyMatch(part -> part.mentions(column));
    }

    record Name(Place place, String name) implements Syntax {
        static final Pattern PLAIN = Pattern.compile("(?!\\.\\d)[\\p{L}._][\\p{L}\\p{M}\\p{N}._]*");

        /** A column as the argument of a term that no formula wrote. */
        public static Name in(String function, String column) {
            return new Name(new Place(function + "(" + column + ")", function.length() + 1), column);
        }

        @Override
        public String text() {
            return PLAIN.matcher(name).matches() ? name : "`" + name + "`";
        }

        @Override
        public String column() {
            return name;
        }

        @Override
        public boolean mentions(String column) {
            return name.equals(column);
        }
    }

    record Literal(Place place, String text) implements Syntax {
        public double value() {
            return Double.parseDouble(text);
        }
    }

    record Call(Place place, String function, List<Syntax> parts) implements Syntax {
        @Override
        public String text() {
            return parts.stream().map(Syntax::text).collect(Collectors.joining(", ", function + "(", ")"));
        }

        public Syntax onlyArgument() {
            if (parts.size() != 1) {
                throw refusal(function + " takes one argument, but has " + parts.size() + ".");
            }
            return parts.get(0);
        }
    }

    record Brackets(Place place, Syntax inside) implements Syntax {
        @Override
        public String text() {
            return "(" + inside.text() + ")";
        }

        @Override
        public List<Syntax> parts() {
            return List.of(inside);
        }
    }

    record Signed(Place place, boolean negative, Syntax operand) implements Syntax {
        @Override
        public String text() {
            return (negative ? "-" : "+") + operand.text();
        }

        @Override
        public List<Syntax> parts() {
            return List.of(operand);
        }
    }

    /** Parts between operators of one precedence, taken from the left. It is flat, so a long sum is no deep tree. */
    record Chain(List<Syntax> parts, List<String> operators) implements Syntax {
        private static final Set<String> TIGHT = Set.of("/", ":", "^");

        @Override
        public Place place() {
            return parts.get(0).place();
        }

        @Override
        public String text() {
            StringBuilder text = new StringBuilder(parts.get(0).text());
            for (int i = 0; i < operators.size(); i++) {
                String operator = operators.get(i);
                text.append(TIGHT.contains(operator) ? operator : " " + operator + " ")
                        .append(parts.get(i + 1).text());
            }
            return text.toString();
        }

        /** Whether it is two parts with this between them. */
        public boolean is(String operator) {
            return operators.equals(List.of(operator));
        }
    }
}
