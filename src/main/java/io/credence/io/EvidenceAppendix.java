package io.credence.io;

import io.credence.internal.mcmc.Evidence;
import io.credence.model.Model;
import io.credence.posterior.Estimate;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.Function;

/** The evidence of a tempered run. */
record EvidenceAppendix(Estimate logEvidence) implements Appendix {
    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeByte(1);
        out.writeDouble(logEvidence.value());
        out.writeDouble(logEvidence.standardError());
    }

    @Override
    public Function<Posterior, Posterior> readNumbers(Contents contents, Model model, DataInputStream in) {
        return draws -> Evidence.ATTACH.get().apply(draws, logEvidence);
    }
}
