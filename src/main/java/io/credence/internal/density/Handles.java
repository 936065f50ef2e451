package io.credence.internal.density;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.expr.Expr;
import io.credence.internal.model.Declaration.Prior;
import io.credence.internal.model.Declarations;
import io.credence.model.Model;
import java.util.List;

/** Finds the parameters behind the handles that users pass to an engine. */
public final class Handles {
    private Handles() {}

    public static Prior parameter(Model model, Expr handle, String usedIn) {
        Declarations.of(model).requireOwn(handle, usedIn);
        for (Prior prior : Declarations.of(model).priors()) {
            if (prior.node() == nodeOf(handle)) {
                return prior;
            }
        }
        throw new IllegalArgumentException(usedIn + " was given " + handle
                + ", which is not one of this model's parameters. Pass a whole handle, as prior returned it.");
    }

    public static Block block(Model model, List<? extends Expr> handles, String usedIn) {
        return new Block(handles.stream()
                .map(handle -> parameter(model, handle, usedIn))
                .distinct()
                .toList());
    }
}
