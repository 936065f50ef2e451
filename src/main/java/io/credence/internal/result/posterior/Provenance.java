package io.credence.internal.result.posterior;

import io.credence.internal.language.model.Declarations;
import io.credence.internal.result.draws.Draws;
import io.credence.internal.result.draws.loo.Doubt;
import io.credence.internal.result.recipe.Application;
import io.credence.internal.result.recipe.FittedRecipe;
import io.credence.model.Model;
import java.util.Optional;

/** Whether draws are known to be from their model's posterior, as cross-validation needs and prediction does not. */
public sealed interface Provenance {
    /**
     * Any reason for doubt, short of proof.
     *
     * @throws IllegalArgumentException if the draws are those of other data or another model
     */
    Optional<Doubt> requirePosterior();

    /** What a file of this fit should say of the density that its draws came from, if anything is known. */
    default Optional<DensityFingerprint> fingerprintFor(Fit fit) {
        return Optional.empty();
    }

    /** That of the same draws on other rows. */
    default Provenance carriedTo(Application rows) {
        return new Carried(rows, this instanceof Carried carried ? carried.source : this);
    }

    /** Draws that were carried over from a fit to other rows. */
    record Carried(Application rows, Provenance source) implements Provenance {
        @Override
        public Optional<Doubt> requirePosterior() {
            throw new IllegalArgumentException("These draws were fitted to other rows.");
        }
    }

    /** Draws that were loaded with a recipe alone. Their model is of made-up rows. */
    record Served(FittedRecipe recipe, Sampled source) implements Provenance {
        @Override
        public Optional<Doubt> requirePosterior() {
            return source.requirePosterior();
        }
    }

    /** Draws that an engine made in this program. */
    enum Sampled implements Provenance {
        POSTERIOR,
        PRIOR;

        @Override
        public Optional<Doubt> requirePosterior() {
            return this == PRIOR ? Optional.of(Doubt.OF_THE_PRIOR) : Optional.empty();
        }

        @Override
        public Optional<DensityFingerprint> fingerprintFor(Fit fit) {
            return this == PRIOR ? Optional.empty() : Optional.of(DensityFingerprint.of(fit.model(), fit.draws()));
        }
    }

    /** Draws from a file with a fingerprint, and the model that they were loaded against. */
    record Fingerprinted(Model model, Draws draws, DensityFingerprint saved) implements Provenance {
        @Override
        public Optional<Doubt> requirePosterior() {
            saved.differenceFrom(model, draws).ifPresent(part -> {
                throw refusal("The saved draws were fitted with " + part + " than this model has");
            });
            return Optional.empty();
        }

        @Override
        public Optional<DensityFingerprint> fingerprintFor(Fit fit) {
            return saved.differenceFrom(model, draws).isPresent()
                    ? Optional.of(saved)
                    : Sampled.POSTERIOR.fingerprintFor(fit);
        }
    }

    /** Draws from a file that does not say what they were fitted to, so that only they themselves can. */
    record Unknown(Model model, Draws draws) implements Provenance {
        @Override
        public Optional<Doubt> requirePosterior() {
            if (!draws.determine(Declarations.of(model).variables())) {
                return Optional.of(Doubt.UNVERIFIED);
            }
            Stationarity.firstAdrift(model, draws).ifPresent(name -> {
                throw refusal("The draws of " + name + " do not lie where this model's posterior does, so they were"
                        + " fitted to other data or another model");
            });
            return Optional.empty();
        }
    }

    private static IllegalArgumentException refusal(String cause) {
        return new IllegalArgumentException(cause + ". Cross-validation needs the fit's own model and data: load the"
                + " draws against those, or fit this model. To score new data, use logLikelihood(name).");
    }
}
