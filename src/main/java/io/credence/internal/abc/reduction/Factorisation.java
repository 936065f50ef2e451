package io.credence.internal.abc.reduction;

import io.credence.distribution.Distribution;
import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Op;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Scatter;
import io.credence.internal.graph.Sum;
import io.credence.internal.graph.constraint.Bounds;
import io.credence.internal.language.distribution.Law;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A log likelihood as Fisher and Neyman factorise it: the data meet the parameters only in these monomials and bounds.
 *
 * @param terms those that read the data, to be summed over their elements
 * @param bounds functions of the data that a coefficient limits: from above where the weight is 1, and else from below
 */
record Factorisation(List<Term> terms, List<Term> bounds) {
    /** A monomial over this many elements. */
    record Term(Monomial monomial, int size) {}

    /** Beyond this many possible values, their counts are no fewer than the summaries of a sorted sample. */
    private static final int MOST_VALUES = 16;

    /** Empty if the likelihood has no statistics of a fixed number. */
    static Optional<Factorisation> of(
            Law law, Node data, Node logDensity, Separation separation, FormulaLabels labels) {
        Factorisation found = new Factorisation(new ArrayList<>(), new ArrayList<>());
        return logDensity.depth() <= Graphs.DEEPEST_RECURSION && found.add(logDensity, 1, separation, labels)
                ? Optional.of(found)
                : byCounts(law, data, labels);
    }

    private boolean add(Node node, double sign, Separation separation, FormulaLabels labels) {
        Op op = node.op();
        if (!separation.readsData(node)) {
            return true;
        }
        if (op == Sum.SUM || op instanceof Scatter) {
            return add(node.input(0), sign, separation, labels);
        }
        if (node.inputs().stream().noneMatch(input -> separation.readsData(input) && input.size() != node.size())) {
            if (op == Binary.ADD || op == Binary.SUBTRACT) {
                return add(node.input(0), sign, separation, labels)
                        && add(node.input(1), op == Binary.ADD ? sign : -sign, separation, labels);
            }
            if (op == Binary.GUARD && separation.isMixed(node.input(0))) {
                return addBound(node.input(0), separation, labels) && add(node.input(1), sign, separation, labels);
            }
        }
        if (op == Binary.GUARD && !separation.isMixed(node.input(0))) {
            return add(node.input(1), sign, separation, labels);
        }
        Optional<List<Monomial>> monomials = separation.of(node);
        monomials.ifPresent(all -> all.stream()
                .filter(monomial -> !monomial.powers().isEmpty())
                .forEach(monomial -> terms.add(new Term(monomial.times(Monomial.ofWeights(sign)), node.size()))));
        return monomials.isPresent();
    }

    private boolean addBound(Node condition, Separation separation, FormulaLabels labels) {
        boolean compares = condition.op() == Binary.AT_LEAST || condition.op() == Binary.GREATER;
        if (!compares || condition.inputs().stream().anyMatch(separation::isMixed)) {
            return false;
        }
        int side = separation.readsData(condition.input(0)) ? 0 : 1;
        Monomial limit = Monomial.ofData(condition.input(side), 1)
                .times(Monomial.ofParameters(labels.of(condition.input(1 - side))))
                .times(Monomial.ofWeights(side == 0 ? -1 : 1));
        return bounds.add(new Term(limit, condition.size()));
    }

    /** Whatever the density, rows that share it and have few possible values matter only by how often each occurs. */
    private static Optional<Factorisation> byCounts(Law law, Node data, FormulaLabels labels) {
        Range range = law.constraint().range();
        if (!(law.family() instanceof Distribution && law.constraint() instanceof Bounds && range.whole())
                || !(range.count() <= MOST_VALUES)) {
            return Optional.empty();
        }
        long[] rows = new long[data.size()];
        for (double value = range.lower(); value <= range.upper(); value++) {
            Node logDensity = law.logDensity(Constant.of(value).broadcast(data.shape()));
            Arrays.setAll(rows, i -> FormulaLabels.mix(rows[i], labels.of(logDensity, i)));
        }
        List<Term> counts = new ArrayList<>();
        for (int k = 1; k < range.count(); k++) {
            Monomial isValue = Monomial.ofData(Binary.EQUAL.of(data, Constant.of(range.lower() + k)), 1);
            long value = k;
            long[] own = Arrays.stream(rows)
                    .map(row -> FormulaLabels.mix(row, value))
                    .toArray();
            counts.add(new Term(isValue.times(Monomial.ofParameters(own)), data.size()));
        }
        return Optional.of(new Factorisation(counts, List.of()));
    }
}
