package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density exp(−z²/2) / (sd·√(2π)), with z = (x − mean) / sd. Takes the standard deviation; JAGS takes 1/sd². */
public record Normal(Expr mean, Expr sd) implements KnownMean {
    static final double LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("mean", mean), Argument.positive("sd", sd));
    }

    @Override
    public Support support() {
        return Support.real();
    }

    @Override
    public Expr logDensity(Expr x) {
        return square(standardised(x)).times(-0.5).minus(log(sd).plus(LOG_ROOT_TWO_PI));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logNormalCdf(standardised(x));
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logNormalCdf(standardised(x).neg());
    }

    @Override
    public Expr quantile(Expr logBelow, Expr logAbove) {
        Expr z = normalQuantileOfLog(min(logBelow, logAbove));
        return where(logBelow.lt(logAbove), z, z.neg()).times(sd).plus(mean);
    }

    @Override
    public Expr draw(Noise noise) {
        return noise.normal().times(sd).plus(mean);
    }

    private Expr standardised(Expr x) {
        return x.minus(mean).div(sd);
    }
}
