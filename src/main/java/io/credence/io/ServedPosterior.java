package io.credence.io;

import io.credence.internal.result.diagnostics.Trace;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.posterior.Fit;
import io.credence.internal.result.posterior.Provenance;
import io.credence.internal.result.recipe.SavedRecipe;
import io.credence.model.Model;
import io.credence.model.Recipe;
import io.credence.posterior.Posterior;
import java.nio.file.Path;
import java.util.List;

/** A fit that was loaded with its recipe alone. It remembers its file, so that it can be saved again with no loss. */
final class ServedPosterior extends Posterior {
    private final Contents contents;
    private final List<List<Trace>> traces;

    private ServedPosterior(Posterior posterior, Contents contents, List<List<Trace>> traces) {
        super(posterior);
        this.contents = contents;
        this.traces = traces;
    }

    static Posterior of(Contents contents, List<List<Trace>> traces, RecipeSection section, Recipe recipe, Path file) {
        SavedRecipe saved = section.requireRecipe(file);
        Model model = saved.modelOf(recipe);
        Restored restored = new Restored(model);
        for (int k = 0; k < traces.size(); k++) {
            Contents.Entry entry = contents.entries().get(k);
            restored.addSaved(entry.name(), section.handleOf(entry), traces.get(k));
        }
        Draws draws = restored.draws();
        Provenance provenance = new Provenance.Served(
                saved.restore(recipe, model, draws, contents.seed()),
                contents.sections().source());
        return new ServedPosterior(
                Fit.posterior(model, draws, contents.seed(), contents.history(), provenance),
                contents.withoutAppendix(),
                traces);
    }

    Contents contents() {
        return contents;
    }

    List<List<Trace>> traces() {
        return traces;
    }
}
