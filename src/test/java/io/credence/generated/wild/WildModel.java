package io.credence.generated.wild;

import io.credence.model.Model;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A proper model, and the same in plain Java with its latent values integrated out.
 *
 * @param hasMode whether it is continuous, smooth and without latent values, as {@code Mode} needs
 */
record WildModel(
        Model model,
        List<Unknown> unknowns,
        List<Rows> likelihoods,
        List<Latent> latents,
        List<Bump> bumps,
        boolean hasMode) {
    /** Of the unknowns' coordinates and all the data. */
    double logDensity(double[] point) {
        return logDensityWithout(point, null, 0, 0);
    }

    /** The same, divided by a power of one row's probability. */
    double logDensityWithout(double[] point, Rows data, int row, int power) {
        double total = 0;
        for (Unknown unknown : unknowns) {
            total += unknown.logPrior().applyAsDouble(point[unknown.index()]);
        }
        for (Rows rows : likelihoods) {
            if (total > Double.NEGATIVE_INFINITY) {
                total += rows == data ? rows.logLikelihood(point, row, power) : rows.logLikelihood(point, 0, 0);
            }
        }
        return total;
    }

    /** A loop is shown by its first turn. */
    @Override
    public String toString() {
        return Stream.concat(
                        model.toString().lines().filter(line -> !line.matches("\\w+_[1-9]\\d* ~.*")),
                        likelihoods.stream().map(Rows::toString))
                .collect(Collectors.joining("\n"));
    }
}
