package io.credence.internal.abc.reduction;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The statistics that stand for some data sets together. Immutable. */
public final class Reduction {
    public static final Reduction NONE = new Reduction(Set.of(), List.of());

    private final Set<String> names;
    private final List<Statistic> statistics;

    Reduction(Set<String> names, List<Statistic> statistics) {
        this.names = Set.copyOf(names);
        this.statistics = List.copyOf(statistics);
    }

    /** With nothing at all to stand for these further data sets. */
    public Reduction ignoring(Set<String> others) {
        return new Reduction(Stream.concat(names.stream(), others.stream()).collect(Collectors.toSet()), statistics);
    }

    public boolean covers(String name) {
        return names.contains(name);
    }

    public int size() {
        return statistics.stream().mapToInt(Statistic::size).sum();
    }

    /** One thread's code to fill the last elements of an array, from the live values of all data sets in turn. */
    public Consumer<double[]> bind(double[] values) {
        List<Consumer<double[]>> writers =
                statistics.stream().map(statistic -> statistic.bind(values)).toList();
        double[][] parts =
                statistics.stream().map(one -> new double[one.size()]).toArray(double[][]::new);
        int size = size();
        return out -> {
            for (int k = 0, at = out.length - size; k < parts.length; at += parts[k++].length) {
                writers.get(k).accept(parts[k]);
                System.arraycopy(parts[k], 0, out, at, parts[k].length);
            }
        };
    }
}
