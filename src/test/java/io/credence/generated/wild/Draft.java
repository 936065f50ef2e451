package io.credence.generated.wild;

import io.credence.distribution.Distribution;
import io.credence.expr.Functions;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A model as it is written, both for the library and in plain Java. */
final class Draft {
    private final Model.Builder builder = Model.builder();
    private final List<Unknown> unknowns = new ArrayList<>();
    private final List<Rows> likelihoods = new ArrayList<>();
    private final List<Latent> latents = new ArrayList<>();
    private final List<Bump> bumps = new ArrayList<>();
    private int names;
    private boolean smooth = true;

    /** The density is that of the coordinate. */
    Unknown continuous(String stem, Distribution prior, Axis axis, DoubleUnaryOperator logPrior) {
        return declare(stem, prior, axis, 0, logPrior);
    }

    Unknown discrete(String stem, Distribution prior, double... chances) {
        return declare(stem, prior, Axis.REAL, chances.length, k -> Math.log(chances[(int) k]));
    }

    private Unknown declare(String stem, Distribution prior, Axis axis, int states, DoubleUnaryOperator logPrior) {
        String name = stem + ++names;
        unknowns.add(new Unknown(unknowns.size(), name, builder.prior(name, prior), axis, states, logPrior));
        return unknowns.get(unknowns.size() - 1);
    }

    /** Values that only the engine sees, declared as one vector or by a loop. */
    Vec hidden(String stem, Distribution prior, int count, boolean inLoop) {
        String name = stem + ++names;
        return inLoop
                ? Functions.concat(IntStream.range(0, count)
                        .mapToObj(i -> builder.prior(name + "_" + i, prior))
                        .toArray(Real[]::new))
                : builder.prior(name, prior, count);
    }

    void watch(Latent latent) {
        latents.add(latent);
    }

    void observe(Distribution distribution, Rows.Density density, double[] data, double[]... columns) {
        String name = "y" + ++names;
        builder.likelihood(name, distribution, data);
        likelihoods.add(new Rows(name, density, data, columns));
    }

    void expectBumps(Value location, double[] data) {
        Arrays.stream(data).distinct().forEach(datum -> bumps.add(new Bump(location, datum)));
    }

    /** Notes a kink or an edge, where a mode need have no normal approximation. */
    void roughen() {
        smooth = false;
    }

    long dimension() {
        return unknowns.stream().filter(unknown -> !unknown.isDiscrete()).count();
    }

    WildModel finish() {
        boolean hasMode = smooth && latents.isEmpty() && dimension() == unknowns.size();
        return new WildModel(builder.build(), unknowns, likelihoods, latents, bumps, hasMode);
    }
}
