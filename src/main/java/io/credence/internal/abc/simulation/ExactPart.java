package io.credence.internal.abc.simulation;

import io.credence.internal.graph.Routine;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.compile.JoinedArrays;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.graph.compile.Program;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The data that need no simulation: those that have a density, and that the user has not summarised. */
public final class ExactPart {
    private final Declarations declared;
    private final List<Likelihood> likelihoods;
    private final Program logLikelihood;

    public ExactPart(Model model) {
        this.declared = Declarations.of(model);
        this.likelihoods = likelihoods(declared);
        this.logLikelihood = Program.of(List.of(Sum.all(likelihoods.stream()
                .map(one -> Objects.requireNonNull(one.logDensity()).sum())
                .toList())));
    }

    public static Set<String> names(Model model) {
        return likelihoods(Declarations.of(model)).stream()
                .map(Likelihood::name)
                .collect(Collectors.toSet());
    }

    /** Whether that is all the model's data. */
    public static boolean isAllOf(Model model) {
        return names(model).containsAll(Declarations.of(model).dataNames());
    }

    private static List<Likelihood> likelihoods(Declarations declared) {
        return declared.ofKind(Likelihood.class).stream()
                .filter(one -> one.logDensity() != null
                        && declared.summaries(one.name()).isEmpty())
                .toList();
    }

    /** One thread's log likelihood, of the elements of all parameters. */
    public ToDoubleFunction<double[]> bind() {
        Point point = declared.point(Rng.of(0));
        JoinedArrays elements = new JoinedArrays(point.parameters());
        Routine routine = logLikelihood.bind(point);
        return parameters -> {
            elements.writeFrom(parameters);
            routine.run();
            return routine.output(0)[0];
        };
    }

    /** Says which data were used exactly, if any, and then what was done for the rest. */
    public String describedBefore(String rest) {
        if (likelihoods.isEmpty()) {
            return rest;
        }
        String others = likelihoods.size() > 1 ? " and " + (likelihoods.size() - 1) + " more" : "";
        return "used the exact likelihood of " + likelihoods.get(0).name() + others + ", and " + rest;
    }
}
