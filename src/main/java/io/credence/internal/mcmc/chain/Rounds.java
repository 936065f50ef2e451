package io.credence.internal.mcmc.chain;

import io.credence.internal.numeric.parallel.Workers;
import io.credence.internal.problem.density.Joint;
import io.credence.internal.run.Checkpoint;
import io.credence.internal.run.Cluster;
import io.credence.internal.run.Fingerprint;
import io.credence.internal.run.Layout;
import io.credence.internal.run.Meter;
import io.credence.internal.run.Oversight;
import io.credence.internal.run.Seeds;
import io.credence.internal.sampler.StateCodec;
import io.credence.model.Model;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes one run's sweeps: here or on a cluster, reported as they go, and saved or restored if there is a journal. */
public final class Rounds implements AutoCloseable {
    /** Asks another machine to catch up with a run, and to finish one chain's part of a round. */
    private record Job(long seed, Journal.Saved known, int round, int chain) {}

    private record Answer(Journal.Piece piece, long[] state) {}

    /** Ends the run on that machine, which has no need of the rest. */
    private static final class Answered extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final byte[] answer;

        Answered(byte[] answer) {
            super(null, null, false, false);
            this.answer = answer;
        }
    }

    private static final Layout<Job> JOB = new Layout<>(Job.class);
    private static final Layout<Answer> ANSWER = new Layout<>(Answer.class);
    private static final long SHORT_PIECE_NANOS = 100_000_000;

    private final long seed;
    private final Meter meter;
    private final @Nullable Checkpoint<Journal.Saved> checkpoint;
    private final @Nullable Cluster cluster;
    private final @Nullable Job job;
    private final @Nullable Journal journal;
    private final @Nullable Preparation preparation;
    private int round = -1;
    private int searches;

    private Rounds(long seed, Oversight oversight, @Nullable Checkpoint<Journal.Saved> checkpoint, @Nullable Job job) {
        this.seed = checkpoint == null ? seed : checkpoint.seed();
        this.meter = oversight.meter();
        this.checkpoint = checkpoint;
        this.cluster = oversight.cluster();
        this.job = job;
        if (checkpoint != null) {
            journal = new Journal(checkpoint.takeSaved().orElse(Journal.Saved.NOTHING), checkpoint);
        } else if (job != null) {
            journal = new Journal(job.known, null);
        } else {
            journal = cluster == null ? null : new Journal(Journal.Saved.NOTHING, null);
        }
        preparation = journal == null ? null : new Preparation(journal, this::mismatch);
    }

    public static Rounds open(Model model, Settings settings) {
        Oversight oversight = settings.oversight;
        long seed = Seeds.orFresh(settings.seed);
        Path file = oversight.checkpoint();
        if (file == null) {
            return new Rounds(seed, oversight, null, null);
        }
        var identity = new Checkpoint.Identity(settings.describe(), Fingerprint.of(model), seed, settings.seed != null);
        return new Rounds(
                seed, oversight, Checkpoint.open(file, Layout.growing(Journal.Saved.class, Map.of()), identity), null);
    }

    /** Each chain's last draw in a checkpoint of an earlier release; none if the run has no such file. */
    List<double[]> inherited() {
        return journal == null ? List.of() : journal.inherited();
    }

    /** Answers a cluster's job by making the same run as the one that sent it, as far as is needed. */
    public static byte[] serve(byte[] encoded, Consumer<Rounds> run) {
        Job job = JOB.decode(encoded);
        try {
            run.accept(new Rounds(job.seed, Oversight.NONE, null, job));
        } catch (Answered answered) {
            return answered.answer;
        }
        throw disagreement();
    }

    /** The run's seed, which may be a checkpoint's. */
    public long seed() {
        return seed;
    }

    /** Empty if the run keeps no journal. */
    Optional<Preparation> preparation() {
        return Optional.ofNullable(preparation);
    }

    /** Goes back to the run's beginning, and skips no warm-up from there on. */
    void startOver() {
        round = -1;
        Objects.requireNonNull(preparation).startOver();
    }

    /** Counts sweeps that the journal has spared the run. */
    void passOver(long sweeps) {
        meter.expect(Meter.RESUMING, meter.done() + sweeps, meter.done() + sweeps);
    }

    /** Reports one more step of the search for modes, whose length nothing foretells. */
    void search() {
        meter.expect("search for modes, step " + ++searches, meter.done(), meter.done());
    }

    /** Advances every chain without storing. {@code later} is a guess at the sweeps of each that will follow. */
    void skip(List<Chain> chains, int count, long later, Workers workers) {
        if (journal != null) {
            journal.claim();
        }
        meter.expect("warm-up", meter.done(), meter.done() + chains.size() * (count + later));
        workers.forEach(
                chains.size(),
                c -> inPieces(count, sweeps -> {
                    chains.get(c).sweep(sweeps);
                    meter.add(sweeps);
                }));
    }

    /** Stores this many more draws in every chain. */
    void draw(List<Chain> chains, int count, int stride, Joint joint, Workers workers) {
        round++;
        long end = meter.done() + (long) chains.size() * count * stride;
        if (journal == null || count == 0) {
            meter.expect("sampling", meter.done(), end);
            workers.forEach(chains.size(), c -> drawHere(chains.get(c), c, count, stride));
            return;
        }
        int[] left = new int[chains.size()];
        workers.forEach(chains.size(), c -> left[c] = count - catchUp(chains.get(c), c, count, stride, joint, journal));
        long done = end - Arrays.stream(left).asLongStream().sum() * stride;
        if (Arrays.stream(left).anyMatch(draws -> draws < count - 1)) {
            meter.expect(Meter.RESUMING, done, end);
        }
        meter.expect("sampling", done, end);
        if (job != null && job.round == round) {
            throw new Answered(answer(chains.get(job.chain), left[job.chain], stride));
        }
        if (cluster == null) {
            workers.forEach(chains.size(), c -> drawHere(chains.get(c), c, left[c], stride));
        } else {
            drawOn(cluster, chains, left, stride, journal);
        }
    }

    /** Makes the round's first draw, checks it against the journal, and jumps over the rest that is known. */
    private int catchUp(Chain chain, int index, int count, int stride, Joint joint, Journal known) {
        chain.draw(1, stride);
        long[] state = StateCodec.pack(chain::persist);
        int evaluations =
                31 * Arrays.hashCode(chain.recorder().last(1).values()) + Double.hashCode(chain.logDensity(joint));
        long witness = (long) Arrays.hashCode(state) << Integer.SIZE ^ evaluations;
        Journal.Stretch stretch = known.find(round, index).orElse(null);
        if (stretch == null) {
            known.begin(round, index, witness, state);
            return 1;
        }
        if (stretch.witness() != witness) {
            throw mismatch();
        }
        if (checkpoint != null
                && !stretch.fits(count - 1, chain.recorder().last(1).values().length)) {
            throw checkpoint.damaged();
        }
        stretch.pieces().forEach(chain.recorder()::append);
        try {
            StateCodec.unpack(stretch.state(), chain::persist);
        } catch (IndexOutOfBoundsException tooShort) {
            throw checkpoint == null ? disagreement() : checkpoint.damaged();
        }
        return 1 + stretch.draws();
    }

    private void drawHere(Chain chain, int index, int count, int stride) {
        inPieces(count, draws -> {
            chain.draw(draws, stride);
            if (journal != null) {
                journal.extend(round, index, chain.recorder().last(draws), StateCodec.pack(chain::persist));
            }
            meter.add((long) draws * stride);
        });
    }

    private void drawOn(Cluster machines, List<Chain> chains, int[] left, int stride, Journal known) {
        int[] open = IntStream.range(0, left.length).filter(c -> left[c] > 0).toArray();
        List<byte[]> jobs = Arrays.stream(open)
                .mapToObj(c -> JOB.encode(new Job(seed, known.contents(), round, c)))
                .toList();
        machines.run(jobs, (bytes, k) -> {
            Answer answer = ANSWER.decode(bytes);
            Chain chain = chains.get(open[k]);
            chain.recorder().append(answer.piece);
            StateCodec.unpack(answer.state, chain::persist);
            known.extend(round, open[k], answer.piece, answer.state);
            meter.add((long) answer.piece.draws() * stride);
        });
    }

    private static byte[] answer(Chain chain, int count, int stride) {
        chain.draw(count, stride);
        return ANSWER.encode(new Answer(chain.recorder().last(count), StateCodec.pack(chain::persist)));
    }

    /** Cuts work into pieces of a fraction of a second, if anything waits on them. No draw depends on the cuts. */
    private void inPieces(int count, IntConsumer work) {
        long size = checkpoint != null || meter.isWatched() ? 1 : count;
        for (int left = count; left > 0; ) {
            int piece = (int) Math.min(size, left);
            long start = System.nanoTime();
            work.accept(piece);
            left -= piece;
            size *= System.nanoTime() - start < SHORT_PIECE_NANOS ? 2 : 1;
        }
    }

    private RuntimeException mismatch() {
        return checkpoint == null ? disagreement() : checkpoint.notRepeatable();
    }

    private static IllegalStateException disagreement() {
        return new IllegalStateException("An executor's chains differ from the driver's. Both need the same model and"
                + " settings, lambdas with no randomness but rng, and the same JVM and type of processor.");
    }

    @Override
    public void close() {
        try (meter) {
            if (checkpoint != null) {
                checkpoint.close();
            }
        }
    }
}
