package io.credence.internal.language.regression;

import static io.credence.distribution.Distributions.logNormal;
import static io.credence.expr.Functions.vec;

import io.credence.distribution.Distribution;
import io.credence.expr.Real;
import io.credence.expr.Vec;
import io.credence.internal.language.formula.Arguments;
import io.credence.internal.language.formula.Covariate;
import io.credence.internal.language.formula.Formula;
import io.credence.internal.language.formula.Syntax;
import io.credence.internal.language.formula.Syntax.Call;
import io.credence.internal.language.formula.Syntax.Chain;
import io.credence.internal.language.process.Field;
import io.credence.internal.language.process.Kernel;
import io.credence.internal.numeric.linear.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A Gaussian process over some coordinates, with a mean of 0. A sum of kernels is a sum of processes, each with its own
 * sd.
 *
 * @param isotropic whether the coordinates share their length scales
 * @param intervals of the first grid along a side; 0 for the default
 */
public record GaussianProcess(
        List<Syntax> coordinates, @Nullable Syntax kernel, boolean isotropic, int intervals) implements PredictorTerm {
    private static final String USAGE = "gp(x), gp(x, y, kernel = matern32), gp(x, y, iso = FALSE) or gp(x, k = 100)";
    private static final int MOST_INTERVALS = 100_000;

    /** A length scale is expected to be a quarter of its side, or a radian of its period, within a factor of e. */
    private static final double LENGTHS_IN_SIDE = 4;

    static GaussianProcess of(Call call) {
        long unnamed = call.parts().stream()
                .filter(part -> !(part instanceof Chain option && option.is("=")))
                .count();
        Arguments arguments = Arguments.of(call, USAGE, (int) Math.max(1, unnamed), "kernel", "iso", "k");
        arguments.option("kernel").ifPresent(Kernels::products);
        return new GaussianProcess(
                arguments.positional(),
                arguments.option("kernel").orElse(null),
                arguments.option("iso").map(Arguments::truth).orElse(true),
                arguments
                        .option("k")
                        .map(k -> Arguments.wholeNumber(k, 1, MOST_INTERVALS))
                        .orElse(0));
    }

    /** From what a formula would have between the brackets. */
    public static GaussianProcess of(String arguments) {
        Syntax written = Formula.rightSide("~ gp(" + arguments + ")");
        if (written instanceof Call call) {
            return of(call);
        }
        throw written.refusal("Expected the arguments of one gp. Write " + USAGE + ".");
    }

    @Override
    public Vec declare(Site site) {
        List<List<Kernel.Factor>> products = kernel == null ? Kernels.DEFAULT : Kernels.products(kernel);
        return products.stream()
                .map(factors -> declare(site, new Kernel(factors, coordinates.size(), isotropic)))
                .reduce(Vec::plus)
                .orElseThrow();
    }

    private Vec declare(Site site, Kernel product) {
        String name = coordinates.stream()
                .map(Syntax::text)
                .collect(Collectors.joining(", ", "gp(", kernel == null ? ")" : ", " + product + ")"));
        double[][] columns = coordinates.stream()
                .map(axis -> Arrays.stream(Covariate.numbers(axis, site.data()))
                        .map(product::folded)
                        .toArray())
                .toArray(double[][]::new);
        double[] sides = site.learnt("the sides", name, () -> sides(columns));
        List<Real> lengths = new ArrayList<>();
        double[] likely = new double[product.factors().size() * product.lengthsEach()];
        for (int i = 0; i < likely.length; i++) {
            Kernel.Factor factor = product.factors().get(i / product.lengthsEach());
            int axis = i % product.lengthsEach();
            likely[i] = factor.form() == Kernel.Form.PERIODIC
                    ? factor.period() / (2 * Math.PI)
                    : sides[axis] / LENGTHS_IN_SIDE;
            String element = ((product.factors().size() > 1 ? factor.toString() : "")
                            + (product.lengthsEach() > 1
                                    ? " " + coordinates.get(axis).text()
                                    : ""))
                    .strip();
            Distribution prior = logNormal(Site.roundedLike(StrictMath.log(likely[i]), 1), 1);
            lengths.add(coordinates
                    .get(0)
                    .place()
                    .blaming(() -> element.isEmpty()
                            ? site.prior("length_" + name, prior)
                            : site.prior("length_" + name, element, prior)));
        }
        Real sd = site.prior("sd_" + name, Site.scalePrior(site.extent().spread()));
        return new Field(site.name(name), site.data(), product, Rows.transpose(columns), sides, intervals, likely)
                .declare(site.m(), sd, vec(lengths.toArray(Real[]::new)));
    }

    /** The range of each coordinate, or the longest for all if they are scaled together. */
    private double[] sides(double[][] columns) {
        double[] sides = Stream.of(columns)
                .mapToDouble(column -> StatUtils.max(column) - StatUtils.min(column))
                .toArray();
        if (isotropic) {
            Arrays.fill(sides, StatUtils.max(sides));
        }
        for (int axis = 0; axis < sides.length; axis++) {
            if (!(sides[axis] > 0 && Double.isFinite(sides[axis]))) {
                Syntax flat = coordinates.get(axis);
                throw flat.refusal(flat.text() + " needs at least two different values, a finite distance apart and"
                        + " not a whole number of periods, to give a process a length scale.");
            }
        }
        return sides;
    }
}
