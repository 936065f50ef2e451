package io.credence.internal.abc.reduction;

import static io.credence.internal.language.expr.Nodes.nodeOf;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Shape;
import io.credence.internal.graph.Variable;
import io.credence.internal.language.family.multivariate.MultivariateNormal;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Observation;
import io.credence.internal.language.model.Declarations;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Reduction} that loses nothing under any of some models, which have the same data sets. */
public final class Reducer {
    /** A longer sorted sample is compared by this many means, so that a distance can be fitted to them. */
    private static final int MOST_BLOCKS = 32;

    /**
     * One data set under one model.
     *
     * @param logDensity of the set's part of the symbolic data; null if there is none
     * @param groups what a simulator declares of its rows
     */
    @SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
    private record Source(Observation statement, @Nullable Node logDensity, int @Nullable [] groups) {}

    /** One data set, with its source in each model. */
    private record Part(String name, int offset, Node data, List<Source> sources) {}

    private final double[] observed;
    private final Node data;
    private final FormulaLabels labels;
    private final List<Part> parts = new ArrayList<>();
    private final Set<String> covered = new HashSet<>();
    private final List<Statistic> statistics = new ArrayList<>();

    private Reducer(List<Model> models, double[] observed, Predicate<Observation> wanted) {
        this.observed = observed;
        this.data = Variable.placeholder("data", Shape.vector(observed.length));
        this.labels = new FormulaLabels(data);
        int offset = 0;
        List<List<Observation>> sets = models.stream()
                .map(model -> Declarations.of(model).ofKind(Observation.class))
                .toList();
        for (int k = 0; k < sets.get(0).size(); k++) {
            Observation first = sets.get(0).get(k);
            Shape shape = nodeOf(first.observed()).shape();
            if (shape.size() > 0 && wanted.test(first)) {
                Node own = Gather.slice(data, offset, shape);
                List<Source> sources = new ArrayList<>();
                for (int m = 0; m < models.size(); m++) {
                    sources.add(source(models.get(m), sets.get(m).get(k), own));
                }
                parts.add(new Part(first.name(), offset, own, sources));
            }
            offset += shape.size();
        }
    }

    private static Source source(Model model, Observation statement, Node data) {
        Node logDensity = statement instanceof Likelihood likelihood && likelihood.logDensity() != null
                ? likelihood.law().logDensity(data)
                : null;
        return new Source(
                statement, logDensity, Declarations.of(model).exchangeable().get(statement.name()));
    }

    /**
     * Sorts the rows that simulators declare exchangeable, and no others.
     *
     * @param observed the values of all data sets in turn
     * @param open which of them have no summary
     * @param inBlocks whether long samples may be shortened
     */
    public static Reduction declared(Model model, double[] observed, Predicate<String> open, boolean inBlocks) {
        Set<String> declared = Declarations.of(model).exchangeable().keySet();
        if (declared.isEmpty()) {
            return Reduction.NONE;
        }
        Reducer reducer =
                new Reducer(List.of(model), observed, set -> declared.contains(set.name()) && open.test(set.name()));
        reducer.sort(rows -> SortedRows.of(rows, inBlocks ? MOST_BLOCKS : rows.length));
        return new Reduction(reducer.covered, reducer.statistics);
    }

    /** Also uses all that the likelihoods show. */
    public static Reduction inferred(List<Model> models, double[] observed, Predicate<String> open) {
        if (models.stream().map(Reducer::shapes).distinct().count() > 1) {
            return Reduction.NONE;
        }
        Reducer reducer = new Reducer(models, observed, set -> open.test(set.name()));
        reducer.factorise(models.size());
        reducer.parts.forEach(reducer::takeMoments);
        reducer.sort(rows -> DrawnIn.of(SortedRows.of(rows, MOST_BLOCKS), observed));
        return new Reduction(reducer.covered, reducer.statistics);
    }

    private static List<Shape> shapes(Model model) {
        return Declarations.of(model).ofKind(Observation.class).stream()
                .map(set -> nodeOf(set.observed()).shape())
                .toList();
    }

    private void factorise(int models) {
        List<Part> dense =
                parts.stream().filter(Reducer::hasDensitiesOnOneSupport).toList();
        List<Node> densities = Graphs.share(dense.stream()
                .flatMap(part -> part.sources.stream().map(source -> Objects.requireNonNull(source.logDensity)))
                .toList());
        Separation separation =
                new Separation(labels, Graphs.dependents(Graphs.order(densities), node -> node == data));
        List<List<Factorisation>> byModel = IntStream.range(0, models)
                .<List<Factorisation>>mapToObj(m -> new ArrayList<>())
                .toList();
        List<Part> taken = new ArrayList<>();
        for (int k = 0; k < dense.size(); k++) {
            Part part = dense.get(k);
            List<Factorisation> own = new ArrayList<>();
            for (int m = 0; m < models; m++) {
                Likelihood likelihood = (Likelihood) part.sources.get(m).statement;
                Factorisation.of(likelihood.law(), part.data, densities.get(k * models + m), separation, labels)
                        .ifPresent(own::add);
            }
            if (own.size() == models) {
                IntStream.range(0, models).forEach(m -> byModel.get(m).add(own.get(m)));
                taken.add(part);
            }
        }
        int values = taken.stream().mapToInt(part -> part.data.size()).sum();
        Sufficient.of(data, byModel, values).filter(this::isFinite).ifPresent(sufficient -> {
            statistics.add(sufficient);
            taken.forEach(part -> covered.add(part.name));
        });
    }

    /** Between models of different supports, whether the data lie inside each is evidence too. */
    private static boolean hasDensitiesOnOneSupport(Part part) {
        return part.sources.stream().allMatch(source -> source.logDensity != null)
                && part.sources.stream()
                                .map(source -> ((Likelihood) source.statement)
                                        .law()
                                        .constraint()
                                        .range())
                                .distinct()
                                .count()
                        == 1;
    }

    private boolean isFinite(Statistic statistic) {
        double[] values = new double[statistic.size()];
        statistic.bind(observed).accept(values);
        return Arrays.stream(values).allMatch(Double::isFinite);
    }

    private void takeMoments(Part part) {
        Shape shape = part.data.shape();
        boolean normalRows = part.sources.stream()
                .allMatch(source -> source.statement instanceof Likelihood likelihood
                        && likelihood.law().family() instanceof MultivariateNormal
                        && likelihood.law().shape().rank() == 1);
        RowMoments moments = new RowMoments(
                IntStream.range(0, shape.rows())
                        .map(row -> part.offset + row * shape.columns())
                        .toArray(),
                shape.columns());
        if (normalRows && shape.rank() == 2 && moments.size() < shape.size() && covered.add(part.name)) {
            statistics.add(moments);
        }
    }

    /** Rows of one label may lie in several data sets, as a loop of statements leaves them. */
    private void sort(Function<int[], Statistic> sorted) {
        Map<Long, List<Integer>> groups = new LinkedHashMap<>();
        Map<Part, long[]> rowLabels = new LinkedHashMap<>();
        Map<Long, Integer> sizes = new HashMap<>();
        for (Part part : parts) {
            if (!covered.contains(part.name)) {
                rowLabels(part).ifPresent(own -> {
                    rowLabels.put(part, own);
                    Arrays.stream(own).forEach(label -> sizes.merge(label, 1, Integer::sum));
                });
            }
        }
        rowLabels.forEach((part, own) -> {
            if (Arrays.stream(own).anyMatch(label -> sizes.getOrDefault(label, 0) > 1)) {
                covered.add(part.name);
                for (int i = 0; i < own.length; i++) {
                    groups.computeIfAbsent(own[i], label -> new ArrayList<>()).add(part.offset + i);
                }
            }
        });
        for (List<Integer> rows : groups.values()) {
            statistics.add(
                    sorted.apply(rows.stream().mapToInt(Integer::intValue).toArray()));
        }
    }

    /** Equal for rows that every model treats alike. Empty if some model says nothing of its rows. */
    private Optional<long[]> rowLabels(Part part) {
        long[] all = new long[part.data.size()];
        for (Source source : part.sources) {
            int[] groups = source.groups;
            if (groups != null) {
                Arrays.setAll(all, i -> FormulaLabels.mix(all[i], FormulaLabels.mix(part.offset, groups[i])));
            } else if (source.statement instanceof Likelihood likelihood
                    && likelihood.law().family() instanceof Distribution) {
                Node formula = source.logDensity != null
                        ? source.logDensity
                        : likelihood.law().draw(part.data.shape());
                Arrays.setAll(all, i -> FormulaLabels.mix(all[i], labels.of(formula, i)));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(all);
    }
}
