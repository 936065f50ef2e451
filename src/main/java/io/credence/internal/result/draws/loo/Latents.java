package io.credence.internal.result.draws.loo;

import static io.credence.internal.result.draws.loo.Readers.MANY;
import static io.credence.internal.result.draws.loo.Readers.NONE;

import io.credence.internal.graph.Node;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.graph.constraint.ByColumn;
import io.credence.internal.graph.constraint.Constraint;
import io.credence.internal.language.model.Declaration;
import io.credence.internal.language.model.Declaration.Likelihood;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.internal.language.model.Declarations;
import io.credence.internal.problem.density.Joint;
import io.credence.model.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds each row's own latent values: those that no other held-out row reads and at most one row of other data does,
 * as a measurement of a predictor would, and those that matter only to the priors of such values.
 */
final class Latents {
    /** Some elements of a parameter that can change on their own: one number, or a vector such as a simplex. */
    record Latent(Prior prior, int offset, int size) {
        IntStream offsets() {
            return IntStream.range(offset, offset + size);
        }
    }

    private final Readers heldOut = new Readers();
    private final Readers otherData = new Readers();
    /** The rows that each element matters to, through any priors. Factors and other data count as many. */
    private final Readers descendants = new Readers();

    private final NavigableMap<Integer, List<Latent>> byRow = new TreeMap<>();

    Latents(Model model, HeldOut data) {
        for (Likelihood one : data.data()) {
            int first = data.firstRowOf(one);
            heldOut.trace(HeldOut.logDensityOf(one), i -> first + i);
        }
        // A value that only one row's priors read is a parent of one that only that row does.
        if (heldOut.hasSingleReader()) {
            traceOthers(model, data);
            List<Prior> priors = Declarations.of(model).priors();
            priors.forEach(prior -> markDirectReads(prior.node()));
            for (int k = priors.size() - 1; k >= 0; k--) {
                traceParents(priors.get(k));
            }
            priors.forEach(this::assign);
        }
    }

    /** The rows that have any, with their latent values in the order declared. */
    NavigableMap<Integer, List<Latent>> byRow() {
        return byRow;
    }

    /** The most elements of any one parameter that several rows read. */
    long mostShared(List<Prior> priors) {
        return priors.stream()
                .mapToLong(prior -> Arrays.stream(heldOut.of(prior.node()))
                        .filter(row -> row == MANY)
                        .count())
                .max()
                .orElse(0);
    }

    /** Whether nothing observed depends on these elements, as on a missing outcome. Their prior then sums to 1. */
    boolean isBarren(Node variable, int from, int count) {
        return !byRow.isEmpty() && joined(descendants.of(variable), from, count) == NONE;
    }

    private void traceOthers(Model model, HeldOut data) {
        int rows = 0;
        for (Declaration statement : Declarations.of(model).all()) {
            if (!(statement instanceof Prior) && !data.contains(statement) && Joint.hasDensity(statement)) {
                Node logDensity = Joint.logDensity(model, statement);
                int first = rows;
                if (statement instanceof Likelihood) {
                    otherData.trace(logDensity, i -> first + i);
                    rows += logDensity.size();
                } else {
                    descendants.trace(logDensity, i -> MANY);
                }
            }
        }
    }

    private void markDirectReads(Node variable) {
        int[] direct = heldOut.of(variable);
        int[] others = otherData.of(variable);
        int[] marks = descendants.of(variable);
        for (int i = 0; i < marks.length; i++) {
            if (others[i] == MANY || (others[i] != NONE && direct[i] == NONE)) {
                direct[i] = MANY;
            }
            marks[i] = direct[i] == NONE ? marks[i] : direct[i];
        }
    }

    private void traceParents(Prior prior) {
        Node logDensity = prior.logDensity();
        if (logDensity != null && logDensity.size() > 0) {
            int[] marks = descendants.of(prior.node());
            int[] before = marks.clone();
            int width = marks.length / logDensity.size();
            descendants.trace(logDensity, part -> joined(before, part * width, width));
            System.arraycopy(before, 0, marks, 0, marks.length);
        }
    }

    private void assign(Prior prior) {
        int[] direct = heldOut.of(prior.node());
        int[] owners = descendants.of(prior.node()).clone();
        Arrays.setAll(owners, i -> direct[i] == NONE ? owners[i] : direct[i]);
        int size = tiedElements(prior);
        for (int offset = 0; offset < owners.length; offset += size) {
            int row = joined(owners, offset, size);
            if (row >= 0) {
                byRow.computeIfAbsent(row, key -> new ArrayList<>()).add(new Latent(prior, offset, size));
            }
        }
    }

    private static int tiedElements(Prior prior) {
        Constraint support = prior.law().constraint();
        Node logDensity = prior.logDensity();
        return support instanceof Bounds || support instanceof ByColumn
                ? 1
                : prior.node().size() / (logDensity == null ? 1 : Math.max(1, logDensity.size()));
    }

    private static int joined(int[] marks, int from, int count) {
        return Arrays.stream(marks, from, from + count).reduce(NONE, Readers::join);
    }
}
