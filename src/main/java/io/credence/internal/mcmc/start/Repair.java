package io.credence.internal.mcmc.start;

import io.credence.internal.graph.Binary;
import io.credence.internal.graph.Routine;
import io.credence.internal.graph.compile.Point;
import io.credence.internal.numeric.memory.Lazy;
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
 * meet at once. It redraws one element of each impossible row until none is left (Moser and Tardos 2010). Where that
 * stalls, a {@link Descent} takes a turn, and the next redraws shake it out of any dead end.
 */
final class Repair {
    /** It gives up after spending about this much arithmetic on rounds that made no progress. */
    private static final double PATIENCE = 2e8;

    private static final int FEWEST_ROUNDS = 50;
    private static final int MOST_ROUNDS = 5_000;

    /** A turn ends after this many rounds without progress. Redraws, being cheaper, get twice as many each time. */
    private static final int TURN = 100;

    private final List<Reads> reads;
    private final List<StartingValue> proposals;
    private final Routine terms;
    private final Lazy<Descent> descent;
    private final Rng rng;
    private final int patience;

    Repair(Problem problem, Point point, List<StartingValue> proposals) {
        List<Term> all = problem.joint().touching(problem.unknowns());
        this.reads = all.stream()
                .map(new Dependence(problem.unknowns().variables())::of)
                .toList();
        this.proposals = proposals;
        this.terms = point.evaluate(Term.nodes(all));
        this.descent = Lazy.of(() -> new Descent(problem.unknowns(), all, reads, point));
        this.rng = point.rng();
        this.patience = (int) Math.max(FEWEST_ROUNDS, Math.min(MOST_ROUNDS, PATIENCE / (problem.cost() + 1e4)));
    }

    /** Changes the point until no row is impossible, and says whether it got that far. */
    boolean run() {
        for (int turn = Math.min(TURN, patience); turn <= patience; turn *= 2) {
            if (redraw(turn) || descent.get().run(TURN)) {
                return true;
            }
        }
        return false;
    }

    private boolean redraw(int turn) {
        int fewest = Integer.MAX_VALUE;
        for (int fruitless = 0; fruitless < turn; fruitless++) {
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
                proposal.redraw(blamed.get(offset, offset + proposal.size()), 0.1 * (fruitless % TURN));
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
