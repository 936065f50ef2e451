package io.credence.internal.result.draws.loo;

import io.credence.internal.graph.Gather;
import io.credence.internal.graph.Indices;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Scatter;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Factor;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Folding;
import io.credence.internal.problem.fold.Product;
import io.credence.internal.problem.fold.Term;
import io.credence.internal.result.draws.loo.Latents.Latent;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** The log density of a model as arrays of addends, and which of them bear on each row's own latent values. */
final class Blankets {
    /**
     * @param array the place of an array among {@link #arrays}
     * @param offset the addend's place in it, or {@link #EVERY}
     */
    record Addend(int array, int offset) {
        static final int EVERY = -1;
    }

    private final HeldOut data;
    private final Latents latents;
    private final List<Node> arrays = new ArrayList<>();
    private final Map<Declaration, Integer> arrayOfData = new IdentityHashMap<>();
    private final Map<Integer, Integer> firstRowOfArray = new HashMap<>();
    private final Map<Integer, Set<Addend>> byRow = new HashMap<>();
    /** The rows whose blankets hold more than the proper priors of their own latent values. */
    private final Set<Integer> coupled = new HashSet<>();

    private final List<Node> variables = new ArrayList<>();
    private final Map<Node, int[]> owners = new IdentityHashMap<>();
    private final int[] ownersInTurn;
    private Dependence dependence;
    private boolean complete = true;

    Blankets(Model model, HeldOut data, Latents latents) {
        this.data = data;
        this.latents = latents;
        latents.byRow().forEach((row, own) -> own.forEach(latent -> own(row, latent)));
        this.ownersInTurn = variables.stream()
                .flatMapToInt(variable -> Arrays.stream(owners.get(variable)))
                .toArray();
        this.dependence = new Dependence(variables);
        Declarations.of(model).all().forEach(statement -> add(model, statement));
    }

    private void own(int row, Latent latent) {
        int[] rows = owners.computeIfAbsent(latent.prior().node(), variable -> {
            variables.add(variable);
            return Indices.of(variable.size(), i -> Readers.NONE).array();
        });
        latent.offsets().forEach(offset -> rows[offset] = row);
    }

    private void add(Model model, Declaration statement) {
        if (!Joint.hasDensity(statement)) {
            complete = false;
            return;
        }
        Node logDensity = Joint.logDensity(model, statement);
        if (data.contains(statement)) {
            arrayOfData.put(statement, arrays.size());
            firstRowOfArray.put(arrays.size(), data.firstRowOf(statement));
            arrays.add(logDensity);
        } else if (statement instanceof Prior prior && logDensity.size() > 0) {
            addPrior(prior, logDensity);
        } else if (statement instanceof Factor) {
            addUnrolled(logDensity);
        } else {
            addCoupling(logDensity);
        }
    }

    private void addPrior(Prior prior, Node logDensity) {
        int width = prior.node().size() / logDensity.size();
        Indices parts = new Indices(IntStream.range(0, logDensity.size())
                .filter(part -> !latents.isBarren(prior.node(), part * width, width))
                .toArray());
        if (parts.count() == 0) {
            return;
        }
        Node needed = parts.count() == logDensity.size() ? logDensity : Gather.of(logDensity, parts);
        if (width > Scatter.MOST_READS) {
            addUnrolled(needed);
            return;
        }
        boolean proper = owners.containsKey(prior.node())
                && prior.law().findDraw(prior.node().shape()).isPresent();
        credit(needed, (row, addend) -> {
            int from = addend == Addend.EVERY ? 0 : parts.get(addend) * width;
            int to = addend == Addend.EVERY ? prior.node().size() : from + width;
            return proper && IntStream.range(from, to).allMatch(i -> ownerOf(prior.node(), i) == row);
        });
    }

    /** A sum, such as a random walk's density, is taken apart, since each value is in few of its addends. */
    private void addUnrolled(Node logDensity) {
        for (Term term : Folding.of(List.of(logDensity))) {
            addCoupling(Product.times(term.scale(), term.rows(), term.masked()));
        }
    }

    private void addCoupling(Node addends) {
        credit(addends, (row, addend) -> false);
    }

    private interface OwnPrior {
        boolean test(int row, int addend);
    }

    private void credit(Node addends, OwnPrior isOwnPrior) {
        if (arrays.size() % Declaration.MOST_KEPT == 0) {
            dependence = new Dependence(variables); // It remembers every node that it has seen.
        }
        Reads reads = dependence.of(new Term(Node.ONE, addends, false));
        Set<Integer> inEvery = new HashSet<>();
        for (int element : reads.everywhere()) {
            inEvery.add(ownersInTurn[element]);
            credit(ownersInTurn[element], Addend.EVERY, isOwnPrior);
        }
        for (Indices strand : reads.strands()) {
            for (int addend = 0; addend < strand.count(); addend++) {
                int row = strand.get(addend) < 0 ? Readers.NONE : ownersInTurn[strand.get(addend)];
                if (!inEvery.contains(row)) {
                    credit(row, addend, isOwnPrior);
                }
            }
        }
        arrays.add(addends);
    }

    private void credit(int row, int addend, OwnPrior isOwnPrior) {
        if (row >= 0) {
            byRow.computeIfAbsent(row, key -> new LinkedHashSet<>()).add(new Addend(arrays.size(), addend));
            if (!isOwnPrior.test(row, addend)) {
                coupled.add(row);
            }
        }
    }

    /** Arrays whose elements add up to the log density, less the priors of what nothing observed depends on. */
    List<Node> arrays() {
        return arrays;
    }

    /** False if the model has a simulator or a family without a density, so that the arrays lack its part. */
    boolean isComplete() {
        return complete;
    }

    /** A held-out row's log likelihood. */
    Addend likelihoodOf(int row) {
        Declaration statement = data.dataOf(row);
        return new Addend(Objects.requireNonNull(arrayOfData.get(statement)), row - data.firstRowOf(statement));
    }

    /** The held-out row whose log likelihood this is, or {@link Readers#NONE}. */
    int rowOf(Addend addend) {
        Integer first = firstRowOfArray.get(addend.array());
        return first == null ? Readers.NONE : first + addend.offset();
    }

    /** The other addends that read a row's own latent values. */
    Set<Addend> of(int row) {
        return byRow.getOrDefault(row, Set.of());
    }

    /** Whether those are just the values' own proper priors, and so integrate to 1. */
    boolean isNormalised(int row) {
        return byRow.containsKey(row) && !coupled.contains(row);
    }

    /** The row whose own latent value this is, or {@link Readers#NONE}. */
    int ownerOf(Node variable, int offset) {
        int[] rows = owners.get(variable);
        return rows == null ? Readers.NONE : rows[offset];
    }
}
