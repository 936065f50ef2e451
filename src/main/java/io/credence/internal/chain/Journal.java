package io.credence.internal.chain;

import io.credence.internal.run.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What each chain has drawn in each round of a run, and where it stood afterwards. A run that is handed the journal
 * repeats its warm-up and its decisions, and skips these draws.
 */
final class Journal {
    /** Consecutive draws, element by element, and which of them follow a divergence. */
    record Piece(int draws, double[] values, int[] divergent) {}

    /**
     * One chain's round after its first draw.
     *
     * @param witness a hash of the chain at that first draw, which is always made again
     */
    record Stretch(int round, int chain, long witness, List<Piece> pieces, long[] state) {
        int draws() {
            return pieces.stream().mapToInt(Piece::draws).sum();
        }

        /** False if a round of at most this many draws, of this many elements each, cannot have left it. */
        boolean fits(int mostDraws, int elements) {
            return pieces.stream()
                            .allMatch(piece -> piece.values.length == (long) piece.draws * elements
                                    && Arrays.stream(piece.divergent).allMatch(draw -> draw >= 0 && draw < piece.draws))
                    && draws() <= mostDraws;
        }
    }

    record Saved(List<Stretch> stretches) {}

    private record Key(int round, int chain) {}

    private final Map<Key, Stretch> stretches = new LinkedHashMap<>();
    private final @Nullable Checkpoint<Saved> checkpoint;

    Journal(List<Stretch> known, @Nullable Checkpoint<Saved> checkpoint) {
        this.checkpoint = checkpoint;
        for (Stretch stretch : known) {
            stretches.put(
                    new Key(stretch.round, stretch.chain),
                    new Stretch(
                            stretch.round,
                            stretch.chain,
                            stretch.witness,
                            new ArrayList<>(stretch.pieces),
                            stretch.state));
        }
    }

    synchronized Optional<Stretch> find(int round, int chain) {
        return Optional.ofNullable(stretches.get(new Key(round, chain)));
    }

    synchronized List<Stretch> stretches() {
        return List.copyOf(stretches.values());
    }

    /** Writes the file at once, so that a path that cannot be written costs no warm-up. */
    synchronized void claim() {
        if (stretches.isEmpty()) {
            changed();
        }
    }

    synchronized void begin(int round, int chain, long witness, long[] state) {
        stretches.put(new Key(round, chain), new Stretch(round, chain, witness, new ArrayList<>(), state));
    }

    synchronized void extend(int round, int chain, Piece piece, long[] state) {
        Stretch old = find(round, chain).orElseThrow();
        old.pieces.add(piece);
        stretches.put(new Key(round, chain), new Stretch(round, chain, old.witness, old.pieces, state));
        changed();
    }

    private void changed() {
        if (checkpoint != null) {
            checkpoint.changed(() -> new Saved(stretches()));
        }
    }
}
