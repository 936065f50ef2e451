package io.credence.internal.language.formula;

import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.formula.Syntax.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arguments of a term such as {@code s(x, k = 10)}: some by position, and options by name. */
public record Arguments(List<Syntax> positional, Map<String, Syntax> options) {
    /** @param usage how the term is written, for errors */
    public static Arguments of(Call call, String usage, int count, String... known) {
        List<Syntax> positional = new ArrayList<>();
        Map<String, Syntax> options = new HashMap<>();
        for (Syntax argument : call.parts()) {
            if (argument instanceof Chain option && option.is("=")) {
                String name = option.parts().get(0).text();
                if (!List.of(known).contains(name)
                        || options.put(name, option.parts().get(1)) != null) {
                    throw option.refusal(name + " is no option here, or is given twice. Write " + usage + ".");
                }
            } else {
                positional.add(argument);
            }
        }
        if (positional.size() != count) {
            throw call.refusal(call.function() + " has " + positional.size() + " arguments without a name, but takes "
                    + count + ". Write " + usage + ".");
        }
        return new Arguments(List.copyOf(positional), Map.copyOf(options));
    }

    public Optional<Syntax> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    public static boolean truth(Syntax syntax) {
        if (!syntax.text().equalsIgnoreCase("true") && !syntax.text().equalsIgnoreCase("false")) {
            throw syntax.refusal("Expected TRUE or FALSE, but found " + syntax.text() + ".");
        }
        return Boolean.parseBoolean(syntax.text());
    }

    public static int wholeNumber(Syntax syntax, int least, int most) {
        if (syntax instanceof Literal number
                && number.value() % 1 == 0
                && number.value() >= least
                && number.value() <= most) {
            return (int) number.value();
        }
        throw syntax.refusal(
                "Expected a whole number from " + least + " to " + most + ", but found " + syntax.text() + ".");
    }
}
