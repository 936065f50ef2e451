package io.credence.spark;

import io.credence.internal.abc.simulation.SimulationFailure;
import io.credence.internal.run.Fingerprint;
import io.credence.model.Model;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A run as an executor sees it. It is broadcast, so that each executor keeps one, and builds the model once. */
final class Site implements Serializable {
    /** Makes what answers jobs on one thread. */
    interface Server extends Serializable {
        UnaryOperator<byte[]> open(Model model);
    }

    /** The answers to some jobs, in order, as far as the first that failed. */
    record Reply(List<byte[]> answers, @Nullable RuntimeException failure) implements Serializable {}

    private static final long serialVersionUID = 1;

    /** By the very array that was broadcast, for as long as Spark keeps it on this executor. */
    private static final Map<byte[], Site> OPEN = Collections.synchronizedMap(new WeakHashMap<>());

    private final Spark.ModelFactory models;
    private final Server server;
    private final String fingerprint;
    private transient @Nullable Model model;

    private Site(Spark.ModelFactory models, Server server, String fingerprint) {
        this.models = models;
        this.server = server;
        this.fingerprint = fingerprint;
    }

    static Site checked(Spark.ModelFactory models, Server server, Model onDriver) {
        Site site = new Site(models, server, Fingerprint.of(onDriver));
        requireSerialisable(site);
        return site;
    }

    static void requireSerialisable(Serializable factory) {
        whyUnserialisable(factory).ifPresent(why -> {
            throw new IllegalArgumentException("The factory cannot be sent to the executors: " + why
                    + ". Use a static method, or a lambda that holds only plain data, and build the rest inside it.");
        });
    }

    static Site of(byte[] broadcast) {
        return OPEN.computeIfAbsent(broadcast, bytes -> Bytes.read(bytes, Site.class));
    }

    /** What a job throws is an answer too: Spark would only try it again, to the same end. */
    Reply answer(List<byte[]> jobs) {
        List<byte[]> answers = new ArrayList<>();
        Model own = model();
        try {
            if (own == null) {
                throw new IllegalArgumentException("The factory built another model on an executor than on the driver."
                        + " It must give the same statements and data wherever it runs.");
            }
            UnaryOperator<byte[]> open = server.open(own);
            jobs.forEach(job -> answers.add(open.apply(job)));
            return new Reply(answers, null);
        } catch (RuntimeException failure) {
            if (Thread.currentThread().isInterrupted()) {
                throw failure; // Spark has stopped this task, and may run it elsewhere.
            }
            return new Reply(answers, whyUnserialisable(failure).isEmpty() ? failure : inWords(failure));
        }
    }

    /** Null if it is not the driver's. */
    private synchronized @Nullable Model model() {
        if (model == null) {
            Model built = models.build();
            model = Fingerprint.of(built).equals(fingerprint) ? built : null;
        }
        return model;
    }

    private static RuntimeException inWords(RuntimeException failure) {
        if (failure instanceof SimulationFailure simulation) {
            return new SimulationFailure(simulation.parameters(), simulation.seed(), textOf(simulation.getCause()));
        }
        return textOf(failure);
    }

    private static RuntimeException textOf(Throwable thrown) {
        RuntimeException text = new RuntimeException(thrown.toString());
        text.setStackTrace(thrown.getStackTrace());
        return text;
    }

    private static Optional<String> whyUnserialisable(Object value) {
        try (ObjectOutputStream out = new ObjectOutputStream(OutputStream.nullOutputStream())) {
            out.writeObject(value);
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(e.toString());
        }
    }
}
