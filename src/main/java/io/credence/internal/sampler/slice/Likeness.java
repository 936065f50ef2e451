package io.credence.internal.sampler.slice;

import io.credence.internal.numeric.linear.LinearMap;
import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.metropolis.Proposer;
import io.credence.internal.sampler.metropolis.SkewedProposal;
import io.credence.internal.sampler.metropolis.StudentProposal;
import java.util.Optional;

/** What warm-up has fitted to a target: a normal, and where it could, a skewed one and an emulator. */
record Likeness(double[] centre, LinearMap shape, Optional<SkewedProposal.Fit> skewed, Optional<Emulator> emulator) {
    static Likeness normal(double[] centre, LinearMap shape) {
        return new Likeness(centre, shape, Optional.empty(), Optional.empty());
    }

    /** From the closest fit, for one thread and a target of this cost. */
    Proposer proposer(double cost) {
        return emulator.map(fitted -> fitted.proposer(shape.columns(centre.length), cost))
                .or(() -> skewed.map(SkewedProposal::new))
                .orElseGet(() -> new StudentProposal(centre, shape));
    }

    Likeness persist(StateCodec codec) {
        codec.persist(centre);
        return new Likeness(
                centre,
                codec.persist(shape),
                codec.persist(skewed, () -> SkewedProposal.Fit.plain(centre.length), fit -> fit.persist(codec)),
                codec.persist(emulator, () -> Emulator.level(centre.length), fit -> fit.persist(codec)));
    }
}
