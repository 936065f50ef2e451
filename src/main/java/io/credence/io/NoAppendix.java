package io.credence.io;

import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.function.Function;

/** A result that is its draws alone. */
record NoAppendix() implements Appendix {
    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeByte(0);
    }

    @Override
    public Function<Posterior, Posterior> readNumbers(Contents contents, Model model, DataInputStream in) {
        return Function.identity();
    }
}
