package io.credence.io;

import io.credence.abc.AbcPosterior;
import io.credence.internal.abc.AbcFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.mcmc.TemperedPosterior;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.Function;

/** What an engine adds to its draws, as a posterior file holds it: a table in the contents, and numbers at the end. */
sealed interface Appendix permits NoAppendix, EvidenceAppendix, ParticleAppendix {
    static Appendix of(Posterior posterior) {
        if (posterior instanceof AbcPosterior abc) {
            AbcFit fit = AbcFit.ACCESS.get().of(abc);
            Outcome outcome = fit.outcome();
            return new ParticleAppendix(
                    outcome.threshold(),
                    outcome.simulations(),
                    outcome.failures(),
                    outcome.chains(),
                    outcome.particles().size(),
                    fit.observed().length,
                    outcome.particles().get(0).summaries().length,
                    fit.smoothed());
        }
        return posterior instanceof TemperedPosterior tempered
                ? new EvidenceAppendix(tempered.logEvidence())
                : new NoAppendix();
    }

    static Appendix read(DataInputStream in) throws IOException {
        return switch (in.readByte()) {
            case 0 -> new NoAppendix();
            case 1 -> new EvidenceAppendix(new Estimate(in.readDouble(), in.readDouble()));
            case 2 ->
                new ParticleAppendix(
                        in.readDouble(),
                        in.readLong(),
                        in.readLong(),
                        in.readInt(),
                        in.readInt(),
                        in.readInt(),
                        in.readInt(),
                        in.readBoolean());
            default -> throw new IOException("an unknown kind of result");
        };
    }

    void write(DataOutputStream out) throws IOException;

    /** How many numbers follow the draws, given the number of the parameters' elements. */
    default double numbers(long parameters) {
        return 0;
    }

    /** The arrays that those numbers take in memory. */
    default double arrays() {
        return 0;
    }

    default void writeNumbers(Posterior posterior, DataOutputStream out) throws IOException {}

    /** Reads those numbers. The function then gives draws back as the engine's own kind of result. */
    Function<Posterior, Posterior> readNumbers(Contents contents, Model model, DataInputStream in) throws IOException;
}
