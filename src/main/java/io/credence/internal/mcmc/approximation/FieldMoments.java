package io.credence.internal.mcmc.approximation;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.algebra.MatrixProduct;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a field's moments differ from those of its Gaussian. Let x be an exact draw, m the Gaussian's mean at that
 * draw's scales, and s the {@linkplain Walk#measure Newton step}. By Stein's identity the mean of x exceeds that of m
 * by the mean of s, and its variance exceeds the Gaussian's by cov(x + m, s). Both are as quiet as s is small.
 */
final class FieldMoments {
    /** So few group effects are each held to the promise, since one that is poorly drawn would pull their scale. */
    private static final int FEW = 20;

    private static final int LONG = 100;
    /**
     * Steps that are large come from a wall in the likelihood, and rare larger ones then decide their mean. So this
     * share of their variance counts as an error that the chain has not seen.
     */
    private static final double UNSEEN = 0.3;

    private final Walk walk;
    private final Set<Node> multiplied;
    private final double[] values;
    private final double[] mean;
    private final double[] step;
    private final double[] products;
    private final RunningMoments ofValues;
    private final RunningMoments ofMeans;
    private final RunningMoments ofSteps;
    private final RunningMoments ofProducts;

    FieldMoments(Problem problem, Walk walk) {
        multiplied = Graphs.order(problem.unfolded()).stream()
                .filter(node -> node.op() == MatrixProduct.PRODUCT)
                .flatMap(node -> node.inputs().stream())
                .collect(Collectors.toSet());
        int size = walk.field().size();
        this.walk = walk;
        values = new double[size];
        mean = new double[size];
        step = new double[size];
        products = new double[size];
        ofValues = new RunningMoments(size);
        ofMeans = new RunningMoments(size);
        ofSteps = new RunningMoments(size);
        ofProducts = new RunningMoments(size);
    }

    /** Takes note of the walk's present state, and returns its log density. */
    double add() {
        double logDensity = walk.measure(values, mean, step);
        int earlier = ofSteps.count();
        if (earlier > 0) {
            // Their mean is the sample's covariance (Welford 1962).
            Arrays.setAll(
                    products,
                    i -> (values[i] - ofValues.mean(i) + mean[i] - ofMeans.mean(i))
                            * (step[i] - ofSteps.mean(i))
                            * earlier
                            / (earlier + 1));
            ofProducts.add(products);
        }
        ofValues.add(values);
        ofMeans.add(mean);
        ofSteps.add(step);
        return logDensity;
    }

    /** What to add to the Gaussian's draws. Their spread is only checked, since a stretch would undo correlations. */
    double[] shift() {
        return IntStream.range(0, step.length).mapToDouble(ofSteps::mean).toArray();
    }

    /** Those of so many shifted draws, when the moments of the shaping parameters have this standard error. */
    List<Discrepancy> discrepancies(int draws, double shapingError) {
        int coefficients = walk.field().where(one -> !isGroupEffects(one)).size();
        List<Discrepancy> all = new ArrayList<>();
        int first = 0;
        for (Parameter parameter : walk.field().parameters()) {
            List<Discrepancy> means = new ArrayList<>();
            List<Discrepancy> sds = new ArrayList<>();
            boolean together = isGroupEffects(parameter);
            for (int k = 0; k < parameter.node().size(); k++) {
                int i = first++;
                String name = together ? "" : parameter.elementName(k);
                double variance = ofValues.variance(i);
                double excess = ofProducts.mean(i);
                // The draws' noise is centred, so little of its error is left in their mean.
                double meanError = norm(
                        ofSteps.error(i) / Math.sqrt(variance),
                        shapingError * Math.sqrt(ofMeans.variance(i) / variance),
                        0.5 / Math.sqrt(draws));
                double sdError = norm(ofProducts.error(i) / variance / 2, shapingError / 2, Math.sqrt(0.5 / draws));
                double unseen = UNSEEN * ofSteps.variance(i) / variance;
                means.add(Discrepancy.among(Math.max(1, coefficients), "mean of " + name, unseen, meanError));
                sds.add(Discrepancy.among(
                        Math.max(1, coefficients), "sd of " + name, Math.abs(excess) / variance / 2 + unseen, sdError));
            }
            all.addAll(together ? List.of(Discrepancy.overall("means of " + parameter.name(), means)) : means);
            all.addAll(together ? List.of(Discrepancy.overall("sds of " + parameter.name(), sds)) : sds);
        }
        return all;
    }

    /** A vector whose prior is learnt, or a long one that no design multiplies, as when groups are non-centred. */
    private boolean isGroupEffects(Parameter parameter) {
        Node node = parameter.node();
        return parameter.parents().isEmpty() ? node.size() > LONG && !multiplied.contains(node) : node.size() > FEW;
    }

    private static double norm(double a, double b, double c) {
        return Math.sqrt(a * a + b * b + c * c);
    }
}
