package io.credence.internal.mcmc.chain;

import io.credence.internal.run.Checkpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a run has found and drawn: its modes, its tuned chains, and each chain's draws in each round, with where it
 * stood afterwards. A run that is handed the journal repeats its decisions, and skips that work.
 */
final class Journal {
    /** Consecutive draws, element by element, and which of them follow a divergence. */
    record Piece(int draws, double[] values, int[] divergent) {
        private Piece last() {
            double[] draw = IntStream.rangeClosed(1, values.length / draws)
                    .mapToDouble(element -> values[element * draws - 1])
                    .toArray();
            return new Piece(1, draw, new int[0]);
        }
    }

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

    /** Version 0.1.0 saved only the stretches. */
    record Saved(
            List<Stretch> stretches,
            @Nullable List<SavedModes> searches,
            @Nullable List<Preparation.Tuned> warmups) {
        static final Saved NOTHING = new Saved(List.of(), null, null);
    }

    private record Key(int round, int chain) {}

    /** Raise it in every release whose samplers make other draws from a seed. Version 0.1.0 recorded none. */
    private static final long REVISION = 2;

    /** The stretch before the first round. Its witness is the revision, and it holds the {@link #inherited} draws. */
    private static final Key PROLOGUE = new Key(-1, 0);

    private final Map<Key, Stretch> stretches = new LinkedHashMap<>();
    private final @Nullable Checkpoint<Saved> checkpoint;

    private final List<SavedModes> searches = new ArrayList<>();
    private final List<Preparation.Tuned> warmups = new ArrayList<>();

    Journal(Saved known, @Nullable Checkpoint<Saved> checkpoint) {
        this.checkpoint = checkpoint;
        for (Stretch stretch : known.stretches) {
            stretches.put(
                    new Key(stretch.round, stretch.chain),
                    new Stretch(
                            stretch.round,
                            stretch.chain,
                            stretch.witness,
                            new ArrayList<>(stretch.pieces),
                            stretch.state));
        }
        Stretch prologue = stretches.get(PROLOGUE);
        if (prologue == null || prologue.witness != REVISION) {
            List<Piece> last = lastDraws(stretches.values());
            stretches.clear();
            stretches.put(PROLOGUE, new Stretch(PROLOGUE.round, PROLOGUE.chain, REVISION, last, new long[0]));
        } else {
            searches.addAll(Objects.requireNonNullElse(known.searches, List.of()));
            warmups.addAll(Objects.requireNonNullElse(known.warmups, List.of()));
        }
    }

    private static List<Piece> lastDraws(Collection<Stretch> earlier) {
        Map<Integer, Piece> byChain = new TreeMap<>();
        earlier.stream()
                .filter(stretch -> stretch.round >= 0)
                .sorted(Comparator.comparingInt(Stretch::round))
                .forEach(stretch -> stretch.pieces.stream()
                        .filter(piece -> piece.draws > 0)
                        .forEach(piece -> byChain.put(stretch.chain, piece)));
        return byChain.values().stream().map(Piece::last).toList();
    }

    /** Each chain's last draw in a journal of other samplers, whose run cannot be repeated but can be gone on from. */
    synchronized List<double[]> inherited() {
        return Objects.requireNonNull(stretches.get(PROLOGUE)).pieces.stream()
                .map(Piece::values)
                .toList();
    }

    synchronized Optional<Stretch> find(int round, int chain) {
        return Optional.ofNullable(stretches.get(new Key(round, chain)));
    }

    synchronized Optional<SavedModes> search(int index) {
        return searches.stream().skip(index).findFirst();
    }

    synchronized Optional<Preparation.Tuned> warmup(int attempt, long from) {
        return warmups.stream()
                .filter(tuned -> tuned.attempt() == attempt && tuned.from() == from)
                .findFirst();
    }

    synchronized void add(SavedModes search) {
        searches.add(search);
        changed();
    }

    synchronized void add(Preparation.Tuned warmup) {
        warmups.add(warmup);
        changed();
    }

    synchronized Saved contents() {
        return new Saved(List.copyOf(stretches.values()), List.copyOf(searches), List.copyOf(warmups));
    }

    /** Writes the file at once, so that a path that cannot be written costs no warm-up. */
    synchronized void claim() {
        if (stretches.size() == 1) {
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
            checkpoint.changed(this::contents);
        }
    }
}
