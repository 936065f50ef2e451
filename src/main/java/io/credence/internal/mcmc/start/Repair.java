package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.problem.Problem;
import io.credence.internal.problem.density.Dependence;
import io.credence.internal.problem.density.Reads;
import io.credence.internal.problem.fold.Term;
import io.credence.random.Rng;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;

/**
 * Finds a point that meets hard constraints, such as an observed sign, which draws from the priors would seldom all
 * meet at once. It redraws one element of each impossible row until none is left (Moser and Tardos 2010).
 */
final class Repair {
    /** It gives up after spending this much arithmetic without a new low in impossible rows. */
    private static final double PATIENCE = 2e8;

    private static final int FEWEST_ROUNDS = 50;
    private static final int MOST_ROUNDS = 5_000;

    private final List<Reads> reads;
    private final List<StartingValue> proposals;
    private final Routine terms;
    private final Rng rng;
    private final int patience;

    Repair(Problem problem, Point point, List<StartingValue> proposals) {
        List<Term> all = problem.joint().touching(problem.unknowns());
        this.reads = all.stream()
                .map(new Dependence(problem.unknowns().variables())::of)
                .toList();
        this.proposals = proposals;
        this.terms = point.evaluate(Term.nodes(all));
        this.rng = point.rng();
        this.patience = (int) Math.max(FEWEST_ROUNDS, Math.min(MOST_ROUNDS, PATIENCE / (problem.cost() + 1e4)));
    }

    /** Changes the point until no row is impossible, and says whether it got that far. */
    boolean run() {
        int fewest = Integer.MAX_VALUE;
        for (int fruitless = 0; fruitless < patience; fruitless++) {
            BitSet blamed = new BitSet();
            int impossible = blame(blamed);
            if (impossible == 0 || blamed.isEmpty()) {
                return impossible == 0;
            }
            if (impossible < fewest) {
                fewest = impossible;
                fruitless = 0;
            }
            int offset = 0;
            for (StartingValue proposal : proposals) {
                proposal.redraw(blamed.get(offset, offset + proposal.size()), 0.1 * (fruitless % 100));
                offset += proposal.size();
            }
        }
        return false;
    }

    private int blame(BitSet blamed) {
        terms.run();
        int impossible = 0;
        for (int k = 0; k < reads.size(); k++) {
            double scale = terms.output(2 * k)[0];
            double[] rows = terms.output(2 * k + 1);
            for (int row = 0; row < rows.length; row++) {
                if (!Double.isFinite(Binary.WEIGH.at(scale, rows[row]))) {
                    impossible++;
                    oneReadBy(reads.get(k), row).ifPresent(blamed::set);
                }
            }
        }
        return impossible;
    }

    /** What all rows read is seldom chosen, since a change there can break all the rows that were mended. */
    private OptionalInt oneReadBy(Reads term, int row) {
        int[] own = term.strands().stream()
                .mapToInt(strand -> strand.get(row))
                .filter(i -> i >= 0)
                .toArray();
        boolean shared = own.length == 0
                || (term.everywhere().length > 0
                        && rng.nextInt(10 * term.strands().get(0).count()) == 0);
        int[] pool = shared ? term.everywhere() : own;
        return pool.length == 0 ? OptionalInt.empty() : OptionalInt.of(pool[rng.nextInt(pool.length)]);
    }
}
