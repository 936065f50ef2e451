package io.credence.io;

import io.credence.abc.AbcPosterior;
import io.credence.internal.abc.AbcFit;
import io.credence.internal.abc.result.Outcome;
import io.credence.internal.abc.simulation.Particle;
import io.credence.model.Model;
import io.credence.posterior.Posterior;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The particles of an ABC run.
 *
 * @param summaries how many each particle has: as many as were observed, or none
 */
record ParticleAppendix(
        double threshold,
        long simulations,
        long failures,
        int chains,
        int count,
        int observed,
        int summaries,
        boolean smoothed)
        implements Appendix {
    ParticleAppendix {
        if (chains < 1
                || count < chains
                || count % chains != 0
                || observed < 0
                || (summaries != 0 && summaries != observed)) {
            throw new IllegalArgumentException("No run has such particles.");
        }
    }

    @Override
    public void write(DataOutputStream out) throws IOException {
        out.writeByte(2);
        out.writeDouble(threshold);
        out.writeLong(simulations);
        out.writeLong(failures);
        for (int size : new int[] {chains, count, observed, summaries}) {
            out.writeInt(size);
        }
        out.writeBoolean(smoothed);
    }

    @Override
    public double numbers(long parameters) {
        return observed + count * (2.0 + (double) parameters + summaries);
    }

    @Override
    public double arrays() {
        return 4.0 * count;
    }

    @Override
    public void writeNumbers(Posterior posterior, DataOutputStream out) throws IOException {
        AbcFit fit = AbcFit.ACCESS.get().of((AbcPosterior) posterior);
        writeAll(out, fit.observed());
        for (Particle particle : fit.outcome().particles()) {
            writeAll(out, particle.parameters());
            writeAll(out, particle.summaries());
            writeAll(out, particle.distance(), particle.logWeight());
        }
    }

    @Override
    public Function<Posterior, Posterior> readNumbers(Contents contents, Model model, DataInputStream in)
            throws IOException {
        int[] places = contents.placesOfParameters(model);
        double[] observation = readAll(in, observed);
        List<Particle> particles = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double[] parameters = new double[places.length];
            for (int place : places) {
                parameters[place] = in.readDouble();
            }
            particles.add(new Particle(i, parameters, readAll(in, summaries), in.readDouble(), in.readDouble()));
        }
        Outcome outcome = new Outcome(particles, chains, threshold, simulations, failures, null);
        return draws -> AbcFit.ACCESS.get().restore(draws, new AbcFit(outcome, observation, smoothed));
    }

    private static void writeAll(DataOutputStream out, double... values) throws IOException {
        for (double value : values) {
            out.writeDouble(value);
        }
    }

    private static double[] readAll(DataInputStream in, int count) throws IOException {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = in.readDouble();
        }
        return values;
    }
}
