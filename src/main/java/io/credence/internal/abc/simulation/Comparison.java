package io.credence.internal.abc.simulation;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.expr.Functions;
import io.credence.internal.abc.reduction.Reducer;
import io.credence.internal.abc.reduction.Reduction;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Distance;
import io.credence.model.Distances;
import io.credence.model.Model;
import io.credence.model.Summaries;
import io.credence.model.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What simulations are compared with, and how: the data sets, their observed summaries, and the distance. The summaries
 * are those of each data set in turn, and then those of the reduction.
 */
public final class Comparison {
    /** How much is done to data that have no summary. */
    public enum Form {
        /** Nothing, and all summaries are dropped, as a table needs. */
        RAW,
        /** Only what the user wrote, so that a threshold has units that the user knows. */
        WRITTEN,
        /** Also what the likelihoods show. */
        INFERRED,
        /** The same, for learning in rounds: without the data of the {@link ExactPart}, unless there are no others. */
        LEARNT
    }

    private final Model model;
    private final List<DataSet> sets;
    private final @Nullable Distance declared;
    private final Form form;
    private final Reduction reduction;
    private final double[][][] parts;
    private final double[] observed;

    private Comparison(Model model, List<DataSet> sets, @Nullable Distance declared, Form form, Reduction reduction) {
        this.model = model;
        this.sets = List.copyOf(sets);
        this.declared = declared;
        this.form = form;
        this.reduction = reduction;
        this.parts = sets.stream().map(set -> set.summarised(summaries(set))).toArray(double[][][]::new);
        double[] own = Arrays.stream(parts)
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        this.observed = Arrays.copyOf(own, own.length + reduction.size());
        reduction.bind(values(sets)).accept(observed);
        if (observed.length == 0) {
            throw new IllegalArgumentException("The model has no data for ABC to compare. Declare a likelihood or a"
                    + " simulator, or draw from the prior with MonteCarlo.");
        }
        if (Distances.wasserstein().equals(declared) && sets.size() > 1) {
            throw new IllegalArgumentException("Distances.wasserstein() would pool the values of " + names()
                    + ". Summarise each data set by its quantiles, and use another distance.");
        }
    }

    /** As the user wrote it. */
    public static Comparison of(Model model) {
        return written(model, setsOf(model), Declarations.of(model).distance().orElse(null));
    }

    private static List<DataSet> setsOf(Model model) {
        Declarations declared = Declarations.of(model);
        return declared.ofKind(Observation.class).stream()
                .map(data -> new DataSet(
                        data.name(), Functions.vec(nodeOf(data.observed()).values()), declared.summaries(data.name())))
                .toList();
    }

    private static Comparison written(Model model, List<DataSet> sets, @Nullable Distance distance) {
        Reduction reduction = Reducer.declared(model, values(sets), withoutSummary(sets), distance == null);
        return new Comparison(model, sets, distance, Form.WRITTEN, reduction);
    }

    public Comparison in(Form other) {
        return switch (other) {
            case RAW ->
                new Comparison(
                        model,
                        sets.stream()
                                .map(set -> new DataSet(set.name(), set.observed(), List.of()))
                                .toList(),
                        null,
                        Form.RAW,
                        Reduction.NONE);
            case WRITTEN -> form == other ? this : written(model, sets, declared);
            case INFERRED -> inferredFrom(List.of(model));
            case LEARNT -> learnt();
        };
    }

    private Comparison learnt() {
        Set<String> exact = ExactPart.isAllOf(model) ? Set.of() : ExactPart.names(model);
        Reduction found = Reducer.inferred(
                List.of(model), values(sets), withoutSummary(sets).and(name -> !exact.contains(name)));
        return new Comparison(model, sets, null, Form.LEARNT, found.ignoring(exact));
    }

    /** With a reduction that loses nothing under any of these models. A user's own distance expects the data whole. */
    public Comparison inferredFrom(List<Model> models) {
        Reduction found = declared == null ? Reducer.inferred(models, values(sets), withoutSummary(sets)) : reduction;
        return new Comparison(model, sets, declared, Form.INFERRED, found);
    }

    private static double[] values(List<DataSet> sets) {
        return sets.stream()
                .flatMapToDouble(set -> Arrays.stream(nodeOf(set.observed()).values()))
                .toArray();
    }

    private static Predicate<String> withoutSummary(List<DataSet> sets) {
        Set<String> names = sets.stream()
                .filter(set -> set.summaries().isEmpty())
                .map(DataSet::name)
                .collect(Collectors.toSet());
        return names::contains;
    }

    /** As written, with one data set changed. */
    public Comparison with(String name, UnaryOperator<DataSet> change) {
        if (!names().contains(name)) {
            throw new IllegalArgumentException("There are no data named " + name + ". The model has " + names() + ".");
        }
        return written(
                model,
                sets.stream()
                        .map(set -> set.name().equals(name) ? change.apply(set) : set)
                        .toList(),
                declared);
    }

    /** As written, with another distance. */
    public Comparison with(Distance distance) {
        return written(model, sets, distance);
    }

    /** The same in all but the observation. */
    public Comparison observing(double[] data) {
        Map<String, double[]> named = split(data);
        List<DataSet> others = sets.stream()
                .map(set -> new DataSet(
                        set.name(), Functions.vec(Objects.requireNonNull(named.get(set.name()))), set.summaries()))
                .toList();
        return new Comparison(model, others, declared, form, reduction);
    }

    /** The same in all but the observation, which is that of this model with other data. */
    public Comparison observing(Model other) {
        return observing(values(setsOf(other)));
    }

    public Form form() {
        return form;
    }

    public List<DataSet> sets() {
        return sets;
    }

    /** All summaries of the observed data, one after another. Never write to them. */
    public double[] observed() {
        return observed;
    }

    /** How many of those are values of the data as they came. */
    public int rawValues() {
        return sets.stream()
                .filter(set -> summaries(set).contains(Summaries.identity()))
                .mapToInt(DataSet::size)
                .sum();
    }

    /** Where each run of such values starts and ends. */
    public List<int[]> rawSpans() {
        List<int[]> spans = new ArrayList<>();
        for (int set = 0, from = 0; set < sets.size(); set++) {
            List<Summary> summaries = summaries(sets.get(set));
            for (int k = 0; k < summaries.size(); from += width(set, k++)) {
                if (summaries.get(k).equals(Summaries.identity())) {
                    spans.add(new int[] {from, from + width(set, k)});
                }
            }
        }
        return spans;
    }

    /** Whether statistics stand for some of the data. */
    public boolean isReduced() {
        return reduction.size() > 0;
    }

    public boolean hasOwnDistance() {
        return declared != null;
    }

    /** Whether the distance may be 0 for summaries that differ, as it is for a sample in another order. */
    public boolean mayIgnoreSummaries() {
        return !List.of(
                        Distances.euclidean(),
                        Distances.manhattan(),
                        Distances.chebyshev(),
                        Distances.scaled(),
                        Distances.mahalanobis())
                .contains(distance());
    }

    public Distance distance() {
        return declared != null ? declared : observed.length == 1 ? Distances.euclidean() : Distances.scaled();
    }

    /** Each data set by name, given all of them in turn. */
    Map<String, double[]> split(double[] data) {
        Map<String, double[]> named = new LinkedHashMap<>();
        int from = 0;
        for (DataSet set : sets) {
            named.put(set.name(), Arrays.copyOfRange(data, from, from += set.size()));
        }
        return named;
    }

    Reduction reduction() {
        return reduction;
    }

    List<Summary> summaries(DataSet set) {
        return set.summaries().isEmpty() && !reduction.covers(set.name())
                ? List.of(Summaries.identity())
                : set.summaries();
    }

    int width(int set, int summary) {
        return parts[set][summary].length;
    }

    /** Names a summary value for a message. */
    public String describe(int offset) {
        int rest = offset;
        for (int set = 0; set < sets.size(); rest -= width(set++)) {
            if (rest < width(set)) {
                return "value " + rest + " among the summaries of "
                        + sets.get(set).name();
            }
        }
        return "value " + rest + " among the summaries of "
                + names().stream().filter(reduction::covers).limit(3).collect(Collectors.joining(", "));
    }

    private int width(int set) {
        return Arrays.stream(parts[set]).mapToInt(part -> part.length).sum();
    }

    private List<String> names() {
        return sets.stream().map(DataSet::name).toList();
    }
}
