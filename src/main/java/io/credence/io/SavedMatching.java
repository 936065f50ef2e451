package io.credence.io;

import static io.credence.internal.language.expr.Nodes.labelsOf;
import static io.credence.internal.language.expr.Nodes.nodeOf;
import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.expr.Expr;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.diagnostics.Trace;
import io.credence.io.Contents.Entry;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Matches the quantities of a posterior file to those of a model, by name. */
final class SavedMatching {
    private final Contents contents;
    private final Model model;
    private final Path file;

    /** Refuses a model that learnt otherwise from its table, or whose parameters differ in name, shape or labels. */
    SavedMatching(Contents contents, Model model, Path file) {
        this.contents = contents;
        this.model = model;
        this.file = file;
        contents.sections().recipe().ifPresent(section -> section.requireSameLessons(model, file));
        requireSameParameters();
    }

    Posterior posteriorOf(List<List<Trace>> traces) {
        Restored restored = new Restored(model);
        for (int k = 0; k < traces.size(); k++) {
            Entry entry = contents.entries().get(k);
            if (!restored.declares(entry.name())) {
                for (int i = 0; i < entry.shape().size(); i++) {
                    restored.addUndeclared(
                            entry.name() + entry.subscripts().get(i),
                            traces.get(k).get(i));
                }
            } else if (entry.parameter() || contents.partial()) {
                List<Trace> read = traces.get(k);
                int size = entry.shape().size();
                restored.addDeclared(entry.name(), read.subList(0, size), read.subList(size, read.size()));
            }
        }
        return restored.posterior(contents.seed(), contents.partial(), contents.history(), contents.sections());
    }

    private void requireSameParameters() {
        Map<String, Expr> wanted = new LinkedHashMap<>();
        Declarations.of(model).priors().forEach(prior -> wanted.put(prior.name(), prior.value()));
        Map<String, Expr> declared = model.quantities();
        for (Entry entry : contents.entries()) {
            Expr value = entry.parameter()
                    ? wanted.remove(entry.name())
                    : contents.partial() ? declared.get(entry.name()) : null;
            if (value == null && entry.parameter()) {
                throw misfit("has the parameter " + entry.name() + ", but the model does not");
            }
            if (value != null) {
                requireSame(entry, value);
            }
        }
        if (!contents.partial() && !wanted.isEmpty()) {
            throw misfit("has no draws of the model's parameter "
                    + wanted.keySet().iterator().next());
        }
    }

    private void requireSame(Entry entry, Expr value) {
        if (!entry.shape().equals(nodeOf(value).shape())) {
            throw misfit("has " + entry.name() + " as " + entry.shape() + ", but the model has "
                    + nodeOf(value).shape());
        }
        for (int i = 0; i < entry.shape().size(); i++) {
            String saved = entry.subscripts().get(i);
            // Release 0.1.0 quoted no label.
            if (!saved.equals(subscriptOf(value, i))
                    && !saved.equals("[" + String.join(",", labelsOf(value, i)) + "]")) {
                throw misfit(
                        "has " + entry.name() + saved + " where the model has " + entry.name() + subscriptOf(value, i));
            }
        }
    }

    private IllegalArgumentException misfit(String how) {
        return new IllegalArgumentException(
                file + " " + how + ". Build the model as it was built for the fit, with the same groups.");
    }
}
