package io.credence.internal.result.recipe;

import io.credence.internal.language.expr.Nodes;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks the model of the fitted rows and further ones, for a recipe whose rows read other rows. */
final class Continuation {
    private Continuation() {}

    /** The first statement that the further rows change for the fitted ones. A lag or a scan changes none. */
    static Optional<String> firstChanged(Model fitted, Model longer, Draws draws) {
        Trial before = Trial.ofFitted(fitted, draws);
        Trial after = new Trial(longer, fitted.quantities(), draws, new Positions.Continued());
        return before.statements().keySet().stream()
                .filter(name -> !isUnchanged(name, before, after))
                .findFirst();
    }

    private static boolean isUnchanged(String name, Trial before, Trial after) {
        if (after.parts(name) < before.parts(name)) {
            return false;
        }
        if (after.statements().get(name) instanceof Prior prior) {
            // A prior matters only where something may be drawn from it.
            return !(after.alignmentOf(prior).alongRows() || Nodes.hasGroups(prior.value()))
                    || after.hasSamePrior(name, offset -> true, before);
        }
        return before.total(name)
                .agreesWith(
                        after.total(name, IntStream.range(0, before.parts(name)).toArray()));
    }
}
