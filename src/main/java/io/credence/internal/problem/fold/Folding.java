package io.credence.internal.problem.fold;

import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Turns log densities into terms, doing once whatever work depends on the data alone. */
public final class Folding {
    private Folding() {}

    /** Terms whose total is that of the elements of these log densities. */
    public static List<Term> of(List<Node> logDensities) {
        List<WeightedSum> sums = new ArrayList<>();
        Graphs.share(logDensities).forEach(logDensity -> sums.addAll(Expansion.of(WeightedSum.of(logDensity))));
        List<Term> terms = new ArrayList<>();
        List<WeightedSum> merged = ScalarMerging.of(sums).stream()
                .flatMap(sum -> Deviances.folded(sum).stream())
                .toList();
        for (WeightedSum sum : merged) {
            List<WeightedSum> reduced = LeastSquares.of(sum);
            for (WeightedSum part : reduced.get(0) == sum ? List.of(RowMerging.of(sum)) : reduced) {
                Term term = part.term();
                if (term.rows().size() > 0 && !term.scale().is(0)) {
                    terms.add(Tabulation.of(
                            term.rows().isConstant()
                                    ? new Term(term.scale(), term.rows().sum(), term.masked())
                                    : term));
                }
            }
        }
        return Term.rewritten(terms, Graphs::share).stream()
                .filter(distinctGuards())
                .toList();
    }

    private static Predicate<Term> distinctGuards() {
        Set<Node> seen = new HashSet<>();
        return term -> !term.isGuard() || seen.add(term.rows());
    }
}
