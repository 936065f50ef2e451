package io.credence.internal.problem.fold;

import io.credence.internal.graph.Constant;
import io.credence.internal.graph.Evaluator;
import io.credence.internal.graph.Graphs;
import io.credence.internal.graph.Lookup;
import io.credence.internal.graph.Node;
import io.credence.internal.graph.Range;
import io.credence.internal.graph.Routine;
import io.credence.random.Rng;
import java.util.List;
import java.util.Map;

/** Sums once, for each value of a finite discrete parameter, the rows that read it and data alone: a change point's. */
final class Tabulation {
    private static final int MOST_VALUES = 1 << 20;

    private Tabulation() {}

    static Term of(Term term) {
        List<Node> read =
                term.rows().size() > 1 && !term.isGuard() ? Graphs.variables(List.of(term.rows())) : List.of();
        if (read.size() != 1) {
            return term;
        }
        Node parameter = read.get(0);
        Range range = parameter.range();
        if (!parameter.isScalar() || !range.whole() || !(range.count() <= MOST_VALUES)) {
            return term;
        }
        double[] value = new double[1];
        Routine total = Evaluator.bind(List.of(term.rows().sum()), Map.of(parameter, value), Rng.of(0));
        double[] table = new double[(int) range.count()];
        for (int i = 0; i < table.length; i++) {
            value[0] = range.lower() + i;
            total.run();
            table[i] = total.output(0)[0];
        }
        return new Term(term.scale(), Lookup.of(Constant.of(table), parameter.plus(-range.lower())), term.masked());
    }
}
