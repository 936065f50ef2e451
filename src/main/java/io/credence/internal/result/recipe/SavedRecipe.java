package io.credence.internal.result.recipe;

import io.credence.internal.language.data.Lessons;
import io.credence.internal.language.model.Origin;
import io.credence.internal.result.draws.Draws;
import io.credence.model.Model;
import io.credence.model.Recipe;
import java.util.Optional;

/** What a file keeps of a fitted recipe, so that the recipe alone brings the fit back. */
public record SavedRecipe(Lessons lessons, Survey survey, Specimen specimen) {
    /** Throws if the recipe cannot be run without its table. */
    public static SavedRecipe of(FittedRecipe fit) {
        Survey survey = fit.survey();
        try {
            return new SavedRecipe(fit.lessons(), survey, Specimen.of(fit));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "On five rows made of each column's quartiles, by which a recipe is known again, it failed with "
                            + Surveyor.said(e) + ".",
                    e);
        }
    }

    /** The recipe's model of the made-up rows, which has its handles. */
    public Model modelOf(Recipe recipe) {
        try {
            return Origin.recall(recipe, specimen.table(), lessons.forMadeUpRows());
        } catch (IllegalArgumentException e) {
            throw otherTerms("with what that one learnt, it fails with " + Surveyor.said(e));
        }
    }

    /** Refuses a recipe whose {@link #modelOf model} is not the fitted one's. */
    public FittedRecipe restore(Recipe recipe, Model model, Draws draws, long seed) {
        Optional<String> difference;
        try {
            difference = specimen.differenceFrom(model, draws);
        } catch (IllegalArgumentException e) {
            throw otherTerms("with the saved draws, it fails with " + Surveyor.said(e));
        }
        if (difference.isPresent()) {
            throw otherTerms(difference.get());
        }
        return new FittedRecipe(recipe, lessons, specimen.table(), draws, seed, () -> survey);
    }

    private static IllegalArgumentException otherTerms(String how) {
        return new IllegalArgumentException("The recipe has other terms than the one that was fitted and saved: " + how
                + ". Load the file with that recipe, or fit this one.");
    }
}
