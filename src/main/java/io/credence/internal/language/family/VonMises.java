package io.credence.internal.language.family;

import static io.credence.expr.Functions.*;

import io.credence.distribution.Argument;
import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.random.Rng;
import java.util.List;

/** Density ∝ exp(concentration·cos(x − mean)) for angles from −π to π, wherever the mean lies. */
public record VonMises(Expr mean, Expr concentration) implements Distribution {

    @Override
    public List<Argument> arguments() {
        return List.of(Argument.real("mean", mean), Argument.nonNegative("concentration", concentration));
    }

    @Override
    public Support support() {
        return Support.interval(-Math.PI, Math.PI);
    }

    @Override
    public Expr logDensity(Expr x) {
        // cos d − 1 = −2·sin²(d/2), which keeps its digits at a high concentration.
        Expr haversine = square(sin(x.minus(mean).div(2)));
        return haversine
                .times(concentration.times(-2))
                .minus(logScaledBesselI0(concentration).plus(Math.log(2 * Math.PI)));
    }

    @Override
    public Expr logCdf(Expr x) {
        return logVonMisesCdf(x, mean, concentration);
    }

    @Override
    public Expr logSurvival(Expr x) {
        return logVonMisesCdf(x.neg(), mean.neg(), concentration);
    }

    @Override
    public Expr draw(Noise noise) {
        Expr angle = noise.of((rng, arguments) -> deviation(rng, arguments[0]), concentration)
                .plus(mean);
        return angle.minus(floor(angle.div(2 * Math.PI).plus(0.5)).times(2 * Math.PI));
    }

    /** Best and Fisher's (1979) rejection from a wrapped Cauchy, in half angles so that no concentration cancels. */
    private static double deviation(Rng rng, double kappa) {
        double atMode = 0.5 + 0.25 / (kappa + Math.sqrt(kappa * kappa + 0.25));
        double spread = Math.sqrt(atMode / (atMode + 2 * kappa));
        while (spread > 0) {
            double tangent = spread * rng.nextGaussian() / rng.nextGaussian();
            double y = atMode + 2 * kappa / (1 + 1 / (tangent * tangent));
            double u = rng.nextOpenDouble();
            if (u < y * (2 - y) || Math.log(y / u) >= y - 1) {
                return 2 * Math.atan(tangent);
            }
        }
        return Double.NaN;
    }
}
