package io.credence.internal.language.regression;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.distribution.VectorDistribution;
import io.credence.expr.Levels;
import io.credence.expr.Mat;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.distribution.Labelled;
import java.util.List;

/** A family of vectors, with names for their elements. */
record NamedColumns(Levels labels, VectorDistribution family) implements Labelled {
    @Override
    public String name() {
        return family.name();
    }

    @Override
    public List<Argument> arguments() {
        return family.arguments();
    }

    @Override
    public Support support() {
        return family.support();
    }

    @Override
    public int length() {
        return family.length();
    }

    @Override
    public Real logDensity(Vec x) {
        return family.logDensity(x);
    }

    @Override
    public Vec logDensity(Mat rows) {
        return family.logDensity(rows);
    }

    @Override
    public Vec draw(Noise noise) {
        return family.draw(noise);
    }

    @Override
    public Mat draw(Noise noise, int rows) {
        return family.draw(noise, rows);
    }
}
