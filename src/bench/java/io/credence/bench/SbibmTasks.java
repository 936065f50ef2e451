package io.credence.bench;

import static io.credence.distribution.Distributions.logNormal;
import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.vec;

import io.credence.distribution.Distribution;
import io.credence.expr.Vec;
import io.credence.model.Model;
import io.credence.random.Rng;
import java.util.Arrays;

/** The simulators of sbibm, in plain Java, with their raw output as the data. */
final class SbibmTasks {
    private static final double POPULATION = 1e6;
    private static final int DAYS_BETWEEN_COUNTS = 17;

    private interface Mechanism {
        void simulate(double[] theta, Rng rng, double[] out);
    }

    private SbibmTasks() {}

    static Model.Builder of(String task, double[] observed) {
        return switch (task) {
            case "two_moons" -> model(uniform(-1, 1), 2, SbibmTasks::twoMoons, observed);
            case "gaussian_mixture" ->
                model(
                        uniform(-10, 10),
                        2,
                        (theta, rng, out) -> blur(theta, rng.nextBoolean() ? 1 : 0.1, rng, out),
                        observed);
            case "gaussian_linear_uniform" ->
                model(uniform(-1, 1), 10, (theta, rng, out) -> blur(theta, Math.sqrt(0.1), rng, out), observed);
            case "gaussian_linear" ->
                model(
                        normal(0, Math.sqrt(0.1)),
                        10,
                        (theta, rng, out) -> blur(theta, Math.sqrt(0.1), rng, out),
                        observed);
            case "lotka_volterra" ->
                model(logNormal(vec(-0.125, -3, -0.125, -3), 0.5), 4, SbibmTasks::lotkaVolterra, observed);
            case "sir" ->
                model(logNormal(vec(Math.log(0.4), Math.log(0.125)), vec(0.5, 0.2)), 2, SbibmTasks::sir, observed);
            case "slcp" -> model(uniform(-3, 3), 5, SbibmTasks::slcp, observed);
            default -> throw new IllegalArgumentException("There is no task " + task + ".");
        };
    }

    private static Model.Builder model(Distribution prior, int size, Mechanism mechanism, double[] observed) {
        var m = Model.builder();
        Vec theta = m.prior("theta", prior, size);
        return m.simulator("x", (values, rng, out) -> mechanism.simulate(values.get(theta), rng, out), observed);
    }

    private static void twoMoons(double[] theta, Rng rng, double[] out) {
        double angle = rng.nextDouble(-Math.PI / 2, Math.PI / 2);
        double radius = rng.nextGaussian(0.1, 0.01);
        out[0] = radius * Math.cos(angle) + 0.25 - Math.abs(theta[0] + theta[1]) / Math.sqrt(2);
        out[1] = radius * Math.sin(angle) + (theta[1] - theta[0]) / Math.sqrt(2);
    }

    private static void blur(double[] theta, double sd, Rng rng, double[] out) {
        Arrays.setAll(out, i -> rng.nextGaussian(theta[i], sd));
    }

    /** The midpoint rule on log S/N and log I/N, in which the growth is nearly linear. */
    private static void sir(double[] theta, Rng rng, double[] out) {
        int stepsPerDay = 8;
        double step = 1.0 / stepsPerDay;
        double logS = Math.log1p(-1 / POPULATION);
        double logI = -Math.log(POPULATION);
        for (int count = 0; count < out.length; count++) {
            out[count] = rng.nextBinomial(1000, Math.min(1, Math.exp(logI)));
            for (int i = 0; i < DAYS_BETWEEN_COUNTS * stepsPerDay; i++) {
                double midS = logS - step / 2 * theta[0] * Math.exp(logI);
                double midI = logI + step / 2 * (theta[0] * Math.exp(logS) - theta[1]);
                logS -= step * theta[0] * Math.exp(midI);
                logI += step * (theta[0] * Math.exp(midS) - theta[1]);
            }
        }
    }

    /** The classical Runge–Kutta rule on the logs of prey and predators. */
    private static void lotkaVolterra(double[] theta, Rng rng, double[] out) {
        int times = out.length / 2;
        int steps = 30;
        double step = 2.1 / steps;
        double prey = Math.log(30);
        double predators = 0;
        for (int t = 0; t < times; t++) {
            out[t] = counted(prey, rng);
            out[times + t] = counted(predators, rng);
            for (int i = 0; i < steps; i++) {
                double preyRate = 0;
                double predatorRate = 0;
                double preyGain = 0;
                double predatorGain = 0;
                for (int stage = 0; stage < 4; stage++) {
                    double reach = stage == 3 ? step : step / 2;
                    double weight = stage == 0 || stage == 3 ? step / 6 : step / 3;
                    double eaten = theta[1] * Math.exp(predators + reach * predatorRate);
                    predatorRate = theta[3] * Math.exp(prey + reach * preyRate) - theta[2];
                    preyRate = theta[0] - eaten;
                    preyGain += weight * preyRate;
                    predatorGain += weight * predatorRate;
                }
                prey += preyGain;
                predators += predatorGain;
            }
        }
    }

    private static double counted(double logSize, Rng rng) {
        return Math.max(1e-10, Math.min(1e4, Math.exp(logSize))) * Math.exp(0.1 * rng.nextGaussian());
    }

    private static void slcp(double[] theta, Rng rng, double[] out) {
        double sdX = Math.sqrt(Math.pow(theta[2], 4) + 1e-6);
        double slope = Math.tanh(theta[4]) * Math.pow(theta[2] * theta[3], 2) / sdX;
        double rest = Math.sqrt(Math.pow(theta[3], 4) + 1e-6 - slope * slope);
        for (int i = 0; i < out.length; i += 2) {
            double z = rng.nextGaussian();
            out[i] = theta[0] + sdX * z;
            out[i + 1] = theta[1] + slope * z + rest * rng.nextGaussian();
        }
    }
}
