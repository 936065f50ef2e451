package io.credence.io;

import static io.credence.internal.language.expr.Nodes.labelsOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.internal.graph.Shape;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the column of each of a model's elements: by name where the files state names, and otherwise by position. */
final class StanMatching {
    private final StanRun run;
    private final Path file;
    private final Map<String, Trace> left;

    StanMatching(StanRun run, Path file) {
        this.run = run;
        this.file = file;
        this.left = new LinkedHashMap<>(run.traces());
    }

    Posterior posteriorOf(Model model) {
        List<Prior> priors = Declarations.of(model).priors();
        Restored restored = new Restored(model);
        priors.forEach(prior -> restored.addDeclared(prior.name(), take(prior)));
        Set<String> parameters = priors.stream().map(Prior::name).collect(Collectors.toSet());
        for (String name : left.keySet()) {
            if (name.contains("[") && parameters.contains(name.substring(0, name.indexOf('[')))) {
                throw new IllegalArgumentException(file + " has " + name + ", counting from 0, but the model"
                        + " does not. Give the parameter the same size in both.");
            }
        }
        return restored.posterior(run.seed(), false, run.history());
    }

    private List<Trace> take(Prior prior) {
        Shape shape = prior.node().shape();
        List<String> names = IntStream.range(0, shape.size())
                .mapToObj(i -> prior.name() + subscriptOf(prior.value(), i))
                .toList();
        boolean byName = names.stream().anyMatch(run.stated()::contains);
        if (!byName && !shape.isScalar()) {
            requireNoIndexNamesAnotherGroup(prior, shape);
        }
        List<Trace> traces = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            Trace trace = left.remove(byName ? names.get(i) : prior.name() + shape.subscript(i));
            if (trace == null) {
                throw new IllegalArgumentException(file + " has no column for " + names.get(i) + ", counting from 0."
                        + " Give the parameter the same name and size in both, or read without a model.");
            }
            traces.add(trace);
        }
        return traces;
    }

    /** Of groups named "1" to "12", which sort as text, Stan's second may be the model's second, "10", or be "2". */
    private void requireNoIndexNamesAnotherGroup(Prior prior, Shape shape) {
        for (int axis = 0; axis < shape.rank(); axis++) {
            int along = axis;
            int step = axis == 0 ? shape.columns() : 1;
            List<String> groups = IntStream.range(0, axis == 0 ? shape.rows() : shape.columns())
                    .mapToObj(i -> labelsOf(prior.value(), i * step).get(along))
                    .toList();
            List<String> indices = IntStream.rangeClosed(1, groups.size())
                    .mapToObj(Integer::toString)
                    .toList();
            if (!groups.equals(indices) && Set.copyOf(groups).containsAll(indices)) {
                throw new IllegalArgumentException(file + " numbers the groups of " + prior.name() + " from 1, and the"
                        + " model has groups of those names in another order, so a column could mean either. If Stan"
                        + " took the names as indices, declare them in numeric order with Levels.inOrder. If it took"
                        + " their codes, put a letter before each name.");
            }
        }
    }
}
