package io.credence.internal.result.draws.loo;

import io.credence.internal.result.diagnostics.Trace;
import java.util.function.DoubleUnaryOperator;

/**
 * Integrates over the real line by the trapezoid rule in t, where x = centre + scale · sinh(t), so that heavy tails
 * take few nodes. A coarse mesh spans all that was drawn, and so every mode. Its step is halved wherever there may be
 * mass, until the function's log is smooth from node to node.
 *
 * <p>The mesh passes through the present draw. For a fixed step, that makes the reciprocal of the sum, which is the
 * importance ratio, exact on average over the draws. So what error is left at a kink or a jump is noise, not bias.
 */
final class Quadrature implements Axis {
    /** In sds of the draws. The map is then nearly straight where a normal has its mass. */
    private static final double SCALE = 8;

    /** 1.3 of those sds, at which the rule is exact to 1e-5 for a normal. */
    private static final double STEP = 0.16;

    /** The first few integrals span 100 sds each way, and the rest only as far as those found mass. */
    private static final int WIDE_SEARCHES = 64;

    private static final double WIDE_REACH = 3.2;

    /** A peak moves from draw to draw, by fewer steps than this. */
    private static final int PAST_A_PEAK = 3;

    /** A function that has not fallen off by this t has no integral. */
    private static final double FARTHEST = 40;

    /** Where modes are narrow, all that was drawn is cut into this many steps, to show the valleys between them. */
    private static final int SCAN = 10;

    private static final int MOST_HALVINGS = 45;
    private static final int MOST_NODES = 1 << 16;

    /** For so many halvings, a rise toward a valley may be another mode. One that lasts longer is a jump. */
    private static final int EARLY = 3;

    /** A function that is zero at this many nodes is taken for zero. */
    private static final int THOROUGH = 64;

    /** Nodes this far below the highest, in logs, do not count. */
    private static final double NEGLIGIBLE = 9;

    /** A gap in which the log may rise by more than this hides a peak. */
    private static final double HIDDEN = 5;

    private static final double TOLERANCE = 0.01;

    private final double centre;
    private final double scale;
    // The range of t that is known to hold mass in some draws.
    private double lowest;
    private double highest;
    private int searchesLeft;

    // Nodes lie a whole number of steps from the origin.
    private final Mesh mesh = new Mesh();
    private double origin;
    private double step;
    private double peak;

    /** Once some draws have needed so many nodes, all get them: the others would not notice a narrow spike. */
    private int fewestNodes;

    /** @param wide whether to look for mass far beyond the values that were drawn */
    Quadrature(Trace values, boolean wide) {
        double sd = (values.quantile(0.75) - values.quantile(0.25)) / 1.35;
        this.centre = values.quantile(0.5);
        this.scale = SCALE * (sd > 0 ? sd : 1);
        this.lowest = tOf(values.quantile(0));
        this.highest = tOf(values.quantile(1));
        this.searchesLeft = wide ? WIDE_SEARCHES : 0;
    }

    private double tOf(double x) {
        double z = Math.abs(x - centre) / scale;
        return Math.copySign(Math.min(FARTHEST, Math.log(z + Math.sqrt(z * z + 1))), x - centre);
    }

    @Override
    public double logIntegral(DoubleUnaryOperator logFunction, double drawn) {
        origin = Double.isFinite(drawn) ? tOf(drawn) : 0;
        step = STEP;
        boolean searching = searchesLeft > 0;
        searchesLeft -= searching ? 1 : 0;
        double reach = searching ? WIDE_REACH : 0;
        peak = Double.NEGATIVE_INFINITY;
        mesh.clear();
        mesh.append(0, at(logFunction, 0));
        extend(logFunction, -1, origin - Math.min(lowest, -reach));
        mesh.reverse();
        extend(logFunction, 1, Math.max(highest, reach) - origin);
        for (int halvings = 0;
                halvings < MOST_HALVINGS && mesh.size() < MOST_NODES && !Double.isNaN(peak);
                halvings++) {
            boolean hidden = markGaps(halvings < EARLY);
            if (peak == Double.NEGATIVE_INFINITY && mesh.size() >= THOROUGH) {
                return peak;
            }
            double sum = hidden ? Double.NaN : sumIfSmooth();
            if (!Double.isNaN(sum)) {
                if (searching) {
                    notePeaks();
                }
                return peak + Math.log(sum * step * scale);
            }
            step /= 2;
            mesh.halve(place -> at(logFunction, place));
        }
        return Double.NaN;
    }

    private void notePeaks() {
        for (int i = 1; i + 1 < mesh.size(); i++) {
            if (mesh.log(i) > peak - NEGLIGIBLE && mesh.log(i) >= Math.max(mesh.log(i - 1), mesh.log(i + 1))) {
                lowest = Math.min(lowest, origin + (mesh.place(i) - PAST_A_PEAK) * step);
                highest = Math.max(highest, origin + (mesh.place(i) + PAST_A_PEAK) * step);
            }
        }
    }

    private double at(DoubleUnaryOperator logFunction, long place) {
        double t = origin + place * step;
        double up = Math.exp(t);
        double down = 1 / up;
        double log = logFunction.applyAsDouble(centre + scale * (up - down) / 2) + Math.log((up + down) / 2);
        peak = Math.abs(t) > FARTHEST + 1 && log > peak - NEGLIGIBLE ? Double.NaN : Math.max(peak, log);
        return log;
    }

    /** Adds nodes outward from the origin, which is the last node: this far, and then until the function is spent. */
    private void extend(DoubleUnaryOperator logFunction, int way, double distance) {
        boolean goesOn = true;
        for (long steps = 1; (goesOn || (steps - 1) * step < distance) && !Double.isNaN(peak); steps++) {
            double log = at(logFunction, way * steps);
            goesOn = log > peak - NEGLIGIBLE || (log > mesh.log(mesh.size() - 1) && steps * step < 2 * FARTHEST);
            mesh.append(way * steps, log);
        }
    }

    /** Marks the gap after each node if it may hold mass, and says whether any may hide a peak. */
    private boolean markGaps(boolean early) {
        boolean coarse = highest - lowest < SCAN * step && highest > lowest;
        boolean hidden = false;
        for (int i = 0; i + 1 < mesh.size(); i++) {
            double ends = Math.max(mesh.log(i), mesh.log(i + 1));
            double top = mesh.ceiling(i, early);
            double from = origin + mesh.place(i) * step;
            boolean scanned = coarse && from <= highest && from + step >= lowest;
            boolean promising = Math.max(ends, top) >= peak - NEGLIGIBLE;
            hidden |= mesh.mark(i, promising || scanned) && promising && top > ends + HIDDEN;
        }
        return hidden || peak == Double.NEGATIVE_INFINITY;
    }

    /** The sum over the nodes, in units of the peak; NaN if it is not yet good enough. */
    private double sumIfSmooth() {
        double sum = 0;
        double error = 0;
        int nodes = 0;
        for (int i = 0; i < mesh.size(); i++) {
            if (mesh.log(i) > peak - NEGLIGIBLE) {
                double value = Math.exp(mesh.log(i) - peak);
                sum += value;
                error += value * mesh.roughness(i);
                nodes++;
            }
        }
        if (error > TOLERANCE * sum) {
            fewestNodes = Math.max(fewestNodes, nodes);
            return Double.NaN;
        }
        return nodes >= fewestNodes ? sum : Double.NaN;
    }
}
