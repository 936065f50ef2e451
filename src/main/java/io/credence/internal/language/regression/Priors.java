package io.credence.internal.language.regression;

import static io.credence.internal.language.data.column.Quotes.quoted;

import io.credence.distribution.Distribution;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The priors that replace defaults, while one model is declared. */
public final class Priors {
    private final Map<String, Distribution> chosen;
    private final Set<String> offered = new LinkedHashSet<>();

    private final @Nullable Neighbourhood neighbourhood;

    private final String outcome;

    /** For terms inside a recipe, which names its outcomes itself. */
    public Priors(Map<String, Distribution> chosen, @Nullable Neighbourhood neighbourhood) {
        this(chosen, neighbourhood, "");
    }

    Priors(Map<String, Distribution> chosen, @Nullable Neighbourhood neighbourhood, String outcome) {
        this.outcome = outcome;
        this.chosen = chosen;
        this.neighbourhood = neighbourhood;
    }

    /** A parameter gives way to an outcome of its name. */
    String nameFor(String parameter) {
        return parameter.equals(outcome) ? parameter + "_" : parameter;
    }

    Neighbourhood neighbourhood() {
        if (neighbourhood == null) {
            throw new IllegalArgumentException("spatial needs to know which areas border on which. Give the regression"
                    + " neighbours(from, to) or, in a recipe, add Terms.spatial.");
        }
        return neighbourhood;
    }

    /** A copy with one more. */
    public static Map<String, Distribution> with(Map<String, Distribution> chosen, String name, Distribution prior) {
        Map<String, Distribution> more = new LinkedHashMap<>(chosen);
        more.put(Objects.requireNonNull(name), Objects.requireNonNull(prior));
        return more;
    }

    /** The prior under the first of these names that has one. */
    Optional<Distribution> find(List<String> names) {
        offered.addAll(names);
        return names.stream().map(chosen::get).filter(Objects::nonNull).findFirst();
    }

    /** A misspelt name would otherwise leave the default in place, unnoticed. */
    public void requireAllUsed() {
        for (String name : chosen.keySet()) {
            if (!offered.contains(name)) {
                throw new IllegalArgumentException("There is no default prior named " + quoted(name) + " to replace."
                        + " The names are " + offered.stream().limit(40).toList() + ".");
            }
        }
    }
}
