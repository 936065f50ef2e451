package io.credence.internal.abc.simulation;

import static io.credence.internal.expr.Nodes.nodeOf;

import io.credence.expr.Functions;
import io.credence.internal.model.Declaration.Observation;
import io.credence.internal.model.Declarations;
import io.credence.model.Distance;
import io.credence.model.Distances;
import io.credence.model.Model;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What simulations are compared with, and how: the data sets, their observed summaries, and the distance. */
public final class Comparison {
    private final List<DataSet> sets;
    private final @Nullable Distance declared;
    private final double[][][] parts;
    private final double[] observed;

    private Comparison(List<DataSet> sets, @Nullable Distance declared) {
        this.sets = List.copyOf(sets);
        this.declared = declared;
        this.parts = sets.stream().map(DataSet::summarised).toArray(double[][][]::new);
        this.observed = Arrays.stream(parts)
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        if (observed.length == 0) {
            throw new IllegalArgumentException("The model has no data for ABC to compare. Declare a likelihood or a"
                    + " simulator, or draw from the prior with MonteCarlo.");
        }
        if (Distances.wasserstein().equals(declared) && sets.size() > 1) {
            throw new IllegalArgumentException("Distances.wasserstein() would pool the values of " + names()
                    + ". Summarise each data set by its quantiles, and use another distance.");
        }
    }

    public static Comparison of(Model model) {
        Declarations declared = Declarations.of(model);
        List<DataSet> sets = declared.ofKind(Observation.class).stream()
                .map(data -> new DataSet(
                        data.name(), Functions.vec(nodeOf(data.observed()).values()), declared.summaries(data.name())))
                .toList();
        return new Comparison(sets, declared.distance().orElse(null));
    }

    /** The same data without their summaries. */
    public Comparison raw() {
        return new Comparison(
                sets.stream()
                        .map(set -> new DataSet(set.name(), set.observed(), List.of()))
                        .toList(),
                null);
    }

    /** The same, with one data set changed. */
    public Comparison with(String name, UnaryOperator<DataSet> change) {
        if (!names().contains(name)) {
            throw new IllegalArgumentException("There are no data named " + name + ". The model has " + names() + ".");
        }
        return new Comparison(
                sets.stream()
                        .map(set -> set.name().equals(name) ? change.apply(set) : set)
                        .toList(),
                declared);
    }

    public Comparison with(Distance distance) {
        return new Comparison(sets, distance);
    }

    public List<DataSet> sets() {
        return sets;
    }

    /** All summaries of the observed data, one after another. Never write to them. */
    public double[] observed() {
        return observed;
    }

    public Distance distance() {
        return declared != null ? declared : observed.length == 1 ? Distances.euclidean() : Distances.scaled();
    }

    /** A new array for each data set. */
    public double[][] newData() {
        return sets.stream().map(set -> new double[set.size()]).toArray(double[][]::new);
    }

    /** New arrays for the values of each summary of each data set. */
    double[][][] newParts() {
        return Arrays.stream(parts)
                .map(set -> Arrays.stream(set).map(double[]::clone).toArray(double[][]::new))
                .toArray(double[][][]::new);
    }

    /** Names a summary value for a message. */
    public String describe(int offset) {
        int set = 0;
        int rest = offset;
        while (rest >= width(set)) {
            rest -= width(set++);
        }
        return "value " + rest + " among the summaries of " + sets.get(set).name();
    }

    private int width(int set) {
        return Arrays.stream(parts[set]).mapToInt(part -> part.length).sum();
    }

    private List<String> names() {
        return sets.stream().map(DataSet::name).toList();
    }
}
