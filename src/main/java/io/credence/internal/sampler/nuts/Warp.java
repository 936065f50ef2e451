package io.credence.internal.sampler.nuts;

import io.credence.internal.sampler.StateCodec;
import io.credence.internal.sampler.WarmupTrace.Visit;
import java.util.List;
import java.util.stream.IntStream;

/** A change of coordinates that bends some of them, each by itself. */
record Warp(List<Bend> bends) {
    static final Warp NONE = new Warp(List.of());

    /** Fitted to draws in the target's own coordinates. */
    static Warp fit(List<Visit> draws) {
        return new Warp(IntStream.range(0, draws.get(0).position().length)
                .boxed()
                .flatMap(i -> Bend.fit(
                        i,
                        draws.stream().mapToDouble(draw -> draw.position()[i]).toArray(),
                        draws.stream().mapToDouble(draw -> draw.gradient()[i]).toArray())
                        .stream())
                .toList());
    }

    /** Writes the target's position for the sampler's. */
    double[] bend(double[] position, double[] out) {
        System.arraycopy(position, 0, out, 0, out.length);
        for (int k = 0; k < bends.size(); k++) {
            int i = bends.get(k).coordinate();
            out[i] = bends.get(k).bent(position[i]);
        }
        return out;
    }

    /** Turns the target's position into the sampler's, in place. */
    void straighten(double[] position) {
        for (int k = 0; k < bends.size(); k++) {
            int i = bends.get(k).coordinate();
            position[i] = bends.get(k).straight(position[i]);
        }
    }

    /** Turns the target's gradient at the sampler's position into the sampler's, in place. */
    void straightenGradient(double[] position, double[] gradient) {
        for (int k = 0; k < bends.size(); k++) {
            int i = bends.get(k).coordinate();
            gradient[i] = bends.get(k).straightGradient(position[i], gradient[i]);
        }
    }

    double logJacobian(double[] position) {
        double sum = 0;
        for (int k = 0; k < bends.size(); k++) {
            sum += Math.log(bends.get(k).slope(position[bends.get(k).coordinate()]));
        }
        return sum;
    }

    /** A draw in the sampler's coordinates, from one in the target's. */
    Visit straight(Visit draw) {
        double[] position = draw.position().clone();
        double[] gradient = draw.gradient().clone();
        straighten(position);
        straightenGradient(position, gradient);
        return new Visit(position, gradient, draw.logDensity() + logJacobian(position));
    }

    /** The inverse of {@link #straight}. */
    Visit bent(Visit draw) {
        double[] position = draw.position();
        double[] gradient = draw.gradient().clone();
        for (Bend bend : bends) {
            int i = bend.coordinate();
            gradient[i] = bend.bentGradient(position[i], gradient[i]);
        }
        return new Visit(bend(position, position.clone()), gradient, draw.logDensity() - logJacobian(position));
    }

    Warp persist(StateCodec codec) {
        return new Warp(IntStream.range(0, codec.persist(bends.size()))
                .mapToObj(k -> k < bends.size() ? bends.get(k) : new Bend(0, 0, 1, 0))
                .map(bend -> new Bend(
                        codec.persist(bend.coordinate()),
                        codec.persist(bend.centre()),
                        codec.persist(bend.width()),
                        codec.persist(bend.skew())))
                .toList());
    }
}
