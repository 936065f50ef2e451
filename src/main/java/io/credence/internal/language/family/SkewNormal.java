package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import java.util.List;

/** Density 2·φ(z)·Φ(shape·z) / scale, with z = (x − location) / scale. */
public record SkewNormal(Expr location, Expr scale, Expr shape) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(
                Argument.real("location", location), Argument.positive("scale", scale), Argument.real("shape", shape));
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public Expr logDensity(Expr x) {
        return new Normal(location, scale)
                .logDensity(x)
                .plus(logNormalCdf(standardised(x).times(shape)))
                .plus(Math.log(2));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logSkewNormalCdf(standardised(x), shape);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logSkewNormalCdf(standardised(x).neg(), shape.neg());
    }

    @Override
    public Expr draw(Noise noise) {
        return abs(noise.normal())
                .times(shape)
                .plus(noise.normal())
                .times(scale.div(sqrt(square(shape).plus(1))))
                .plus(location);
    }

    private Expr standardised(Expr x) {
        return x.minus(location).div(scale);
    }
}
