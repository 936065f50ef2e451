package io.credence.bench;

import static io.credence.distribution.Distributions.normal;
import static io.credence.distribution.Distributions.uniform;
import static io.credence.expr.Functions.pow;
import static io.credence.expr.Functions.square;
import static io.credence.expr.Functions.tanh;

import io.credence.distribution.Distribution;
import io.credence.distribution.Noise;
import io.credence.distribution.Support;
import io.credence.expr.Expr;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Simulator;
import io.credence.model.Summaries;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The models of the ABC speed comparison, written as a user would. Every data point is simulated. */
final class AbcTasks {
    /** {@code peerTask} is the peers' name for the same work. */
    record Task(String name, String peerTask, long simulations, List<String> peers, Supplier<Model> model) {}

    static final List<Task> ALL = List.of(
            new Task(
                    "gauss_mean, likelihood",
                    "gauss_mean",
                    10_000_000,
                    List.of("numba", "numpy"),
                    () -> gaussMean(true)),
            new Task("gauss_mean", "gauss_mean", 10_000_000, List.of("numba", "numpy"), () -> gaussMean(false)),
            new Task("ma2, noise drawn at once", "ma2", 10_000_000, List.of("numba"), () -> movingAverage(true)),
            new Task("ma2", "ma2", 10_000_000, List.of("numba"), () -> movingAverage(false)),
            new Task("gandk, from its family", "gandk", 200_000, List.of("numba", "numpy"), () -> gAndK(true)),
            new Task("gandk", "gandk", 200_000, List.of("numba", "numpy"), () -> gAndK(false)),
            new Task("epidemic", "epidemic", 500_000, List.of("numba"), AbcTasks::epidemic));

    /** A family with a draw and no density. */
    private record GAndK(Expr a, Expr b, Expr g, Expr k) implements Distribution {
        @Override
        public Support support() {
            return Support.real();
        }

        @Override
        public Expr draw(Noise noise) {
            Expr z = noise.normal();
            Expr skew = tanh(z.times(g.div(2))).times(0.8).plus(1);
            return a.plus(b.times(skew).times(pow(square(z).plus(1), k)).times(z));
        }
    }

    private AbcTasks() {}

    /** A simulator that does nothing, so that all the time is the library's. */
    static Model idle() {
        var m = Model.builder();
        Real theta = m.prior("theta", uniform(-2, 2));
        return m.simulator("y", (values, rng, out) -> out[0] = values.get(theta), new double[] {0.3})
                .build();
    }

    private static Model gaussMean(boolean asLikelihood) {
        double[] observed = new double[100];
        Arrays.fill(observed, 0.3);
        var m = Model.builder();
        Real theta = m.prior("theta", uniform(-2, 2));
        if (asLikelihood) {
            m.likelihood("y", normal(theta, 1), observed);
        } else {
            m.simulator(
                    "y",
                    (values, rng, out) -> {
                        double mean = values.get(theta);
                        for (int i = 0; i < out.length; i++) {
                            out[i] = mean + rng.nextGaussian();
                        }
                    },
                    observed);
        }
        return m.summary("y", Summaries.mean()).build();
    }

    private static Model movingAverage(boolean atOnce) {
        var m = Model.builder();
        Real first = m.prior("first", uniform(-2, 2));
        Real second = m.prior("second", uniform(-1, 1));
        Simulator laggedProducts = (values, rng, out) -> {
            double a = values.get(first);
            double b = values.get(second);
            double e1 = rng.nextGaussian();
            double e2 = rng.nextGaussian();
            double y1 = 0;
            double y2 = 0;
            double lag1 = 0;
            double lag2 = 0;
            for (int t = 0; t < 100; t++) {
                double e = rng.nextGaussian();
                double y = e + a * e1 + b * e2;
                lag1 += y * y1;
                lag2 += y * y2;
                e2 = e1;
                e1 = e;
                y2 = y1;
                y1 = y;
            }
            out[0] = lag1 / 100;
            out[1] = lag2 / 100;
        };
        Simulator fromArray = (values, rng, out) -> {
            double a = values.get(first);
            double b = values.get(second);
            double[] e = new double[102];
            rng.fillGaussian(e);
            double y1 = 0;
            double y2 = 0;
            double lag1 = 0;
            double lag2 = 0;
            for (int t = 2; t < e.length; t++) {
                double y = e[t] + a * e[t - 1] + b * e[t - 2];
                lag1 += y * y1;
                lag2 += y * y2;
                y2 = y1;
                y1 = y;
            }
            out[0] = lag1 / 100;
            out[1] = lag2 / 100;
        };
        return m.simulator("y", atOnce ? fromArray : laggedProducts, new double[] {0.72, 0.2})
                .distance(Distances.euclidean())
                .build();
    }

    private static Model gAndK(boolean asFamily) {
        // 1,000 points in steps, placed so that their octiles are the observed ones.
        double[] octiles = {2.39, 2.57, 2.75, 3.0, 3.42, 4.2, 5.9};
        double[] observed = IntStream.range(0, 1000)
                .mapToDouble(i -> octiles[Math.min(6, Math.max(0, i - 62) / 125)])
                .toArray();
        var m = Model.builder();
        Vec theta = m.prior("theta", uniform(0, 10), 4);
        Simulator variates = (values, rng, out) -> {
            double a = values.get(theta, 0);
            double b = values.get(theta, 1);
            double g = values.get(theta, 2);
            double k = values.get(theta, 3);
            for (int i = 0; i < out.length; i++) {
                double z = rng.nextGaussian();
                double skew = 1 - 2 / (1 + Math.exp(g * z));
                out[i] = a + b * (1 + 0.8 * skew) * Math.exp(k * Math.log(1 + z * z)) * z;
            }
        };
        if (asFamily) {
            m.likelihood("y", new GAndK(theta.at(0), theta.at(1), theta.at(2), theta.at(3)), observed);
        } else {
            m.simulator("y", variates, observed);
        }
        return m.summary("y", Summaries.quantiles(0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875))
                .distance(Distances.euclidean())
                .build();
    }

    private static Model epidemic() {
        var m = Model.builder();
        Real contactRate = m.prior("contactRate", uniform(0, 4));
        Real recoveryRate = m.prior("recoveryRate", uniform(0.1, 1));
        Simulator outbreak = (values, rng, out) -> {
            double contact = values.get(contactRate) / 763;
            double recovery = values.get(recoveryRate);
            double susceptible = 760;
            double infected = 3;
            double peak = 3;
            double time = 0;
            double peakTime = 0;
            while (infected > 0) {
                double infection = contact * susceptible * infected;
                double total = infection + recovery * infected;
                time += rng.nextExponential() / total;
                if (rng.nextDouble() * total < infection) {
                    susceptible--;
                    infected++;
                    if (infected > peak) {
                        peak = infected;
                        peakTime = time;
                    }
                } else {
                    infected--;
                }
            }
            out[0] = susceptible / 20;
            out[1] = peak / 30;
            out[2] = peakTime;
        };
        return m.simulator("y", outbreak, new double[] {1, 298.0 / 30, 6})
                .distance(Distances.euclidean())
                .build();
    }
}
