package io.credence.internal.graph;

/** A graph bound to one thread's arrays. */
public final class Routine {
    private final Runnable preparation;
    private final Runnable code;
    private final double[][] outputs;

    public Routine(Runnable preparation, Runnable code, double[][] outputs) {
        this.preparation = preparation;
        this.code = code;
        this.outputs = outputs;
    }

    /** Computes whatever was declared to stay fixed between runs. Only a staged program needs it. */
    public void prepare() {
        preparation.run();
    }

    public void run() {
        code.run();
    }

    /**
     * The array that each run fills with this output. It may be a variable's or a constant's own: never write to it.
     */
    public double[] output(int index) {
        return outputs[index];
    }
}
