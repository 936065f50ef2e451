package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.internal.language.distribution.KnownMean;
import java.util.List;

/** Density √(shape / (2π·x³))·exp(−shape·(x − mean)² / (2·mean²·x)). Its variance is mean³/shape. */
public record InverseGaussian(Expr mean, Expr shape) implements KnownMean {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.positive("mean", mean), Argument.positive("shape", shape));
    }

    @Override
    public Support support() {
        return Support.strictlyPositive();
    }

    @Override
    public Expr logDensity(Expr x) {
        Expr deviance = square(x.div(mean).minus(1)).div(x);
        return log(shape)
                .minus(log(x).times(3))
                .minus(shape.times(deviance))
                .div(2)
                .minus(Normal.LOG_ROOT_TWO_PI);
    }

    @Override
    public Expr logCdf(Expr x) {
        return min(logAddExp(logNormalCdf(distance(x, -1)), logReflected(x)), 0);
    }

    @Override
    public Expr logSurvival(Expr x) {
        Expr logDirect = logNormalCdf(distance(x, -1).neg());
        // The ratio is below 1, but far out it may round to more.
        return logDirect.plus(log1mExp(min(logReflected(x).minus(logDirect), -0x1p-53)));
    }

    @Override
    public Expr draw(Noise noise) {
        // Michael, Schucany and Haas (1976): the two roots are mean/ratio and mean·ratio.
        Expr w = square(noise.normal()).times(mean.div(shape).div(2));
        Expr ratio = w.plus(1).plus(sqrt(w.times(w.plus(2))));
        return where(noise.uniform().times(ratio.plus(1)).lt(1), mean.times(ratio), mean.div(ratio));
    }

    private Expr distance(Expr x, double shift) {
        return sqrt(shape.div(x)).times(x.div(mean).plus(shift));
    }

    private Expr logReflected(Expr x) {
        return shape.div(mean).times(2).plus(logNormalCdf(distance(x, 1).neg()));
    }
}
