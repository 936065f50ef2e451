package io.credence.internal.language.distribution;

import io.credence.distribution.Noise;
import io.credence.internal.graph.Shape;
import io.credence.internal.language.access.Facade;

/** The way between noise and the shape that it draws. */
public final class Noises {
    public static final Facade<Noise, Shape> FACADE = new Facade<>(Noise.class);

    private Noises() {}

    public static Noise of(Shape shape) {
        return FACADE.wrap(shape);
    }

    public static Shape shapeOf(Noise noise) {
        return FACADE.unwrap(noise);
    }
}
