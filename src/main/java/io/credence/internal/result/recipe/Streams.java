package io.credence.internal.result.recipe;

import static io.credence.internal.language.expr.Nodes.subscriptOf;

import io.credence.internal.language.data.column.Digests;
import io.credence.internal.language.model.Declaration.Prior;
import io.credence.random.Rng;

/**
 * The random streams of some rows. The same rows always get the same draws, and other rows independent ones, so that
 * predictions from separate calls can be added up.
 *
 * @param table a digest of the rows' predictors
 * @param round 0, unless further independent draws are wanted
 */
public record Streams(long seed, long table, int round) {
    /** For the rows that were fitted. */
    public static Streams of(long seed) {
        return new Streams(seed, 0, 0);
    }

    Streams inRound(int other) {
        return new Streams(seed, table, other);
    }

    /** For what belongs to these rows alone. */
    public Rng ofRows(String purpose) {
        return stream(Digests.add(table, purpose));
    }

    /** For new groups, which are the same whichever rows have them. */
    Rng ofLabels(Prior prior, int[] offsets) {
        long key = Digests.add(0, prior.name());
        for (int offset : offsets) {
            key = Digests.add(key, subscriptOf(prior.value(), offset));
        }
        return stream(key);
    }

    private Rng stream(long key) {
        return Rng.of(seed, Digests.add(key, (long) round));
    }
}
