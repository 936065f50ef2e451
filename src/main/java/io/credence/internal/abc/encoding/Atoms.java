package io.credence.internal.abc.encoding;

import io.credence.internal.abc.fit.Cloud;
import io.credence.internal.abc.fit.LinearModel;
import io.credence.internal.numeric.kernel.Reductions;
import io.credence.random.Rng;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values that have a chance of their own in a column that is otherwise continuous, as 0 has in rainfall. No smooth
 * map tells them from the values beside them, so each gets an indicator.
 */
@SuppressWarnings("ArrayRecordComponent") // Plain data that is never compared.
record Atoms(double[] values) {
    private static final int MOST = 3;

    /** An atom is this many times as common as the values beside it, and leaves this many others. */
    private static final int CONTRAST = 8;

    /** The others are as good as continuous if none is more than this share of them. */
    private static final double LARGEST_STEP = 0.05;

    /** 1 at the atom, and 0 elsewhere. */
    record Indicator(int column, double atom) implements Channel {
        @Override
        public double at(double value) {
            return value == atom ? 1 : 0;
        }

        @Override
        public double spread(double value, Rng rng) {
            return at(value) + rng.nextDouble() - 0.5;
        }

        @Override
        public boolean isOutOfReach(double value) {
            return false;
        }
    }

    /** The continuous part. At an atom it is noise that says nothing, with the mean and sd of the other values. */
    record Remainder(Warp warp, Atoms atoms, double mean, double sd) implements Channel {
        @Override
        public int column() {
            return warp.column();
        }

        @Override
        public double at(double value) {
            return atoms.holds(value) ? mean : warp.at(value);
        }

        @Override
        public double spread(double value, Rng rng) {
            return atoms.holds(value) ? rng.nextGaussian(mean, sd) : warp.spread(value, rng);
        }

        @Override
        public boolean isOutOfReach(double value) {
            return !atoms.holds(value) && warp.isOutOfReach(value);
        }
    }

    static Atoms among(double[] values) {
        Tally tally = Tally.of(values);
        int[] atoms = IntStream.range(0, tally.size())
                .filter(k -> tally.count(k) >= CONTRAST * Math.max(tally.count(k - 1), tally.count(k + 1)))
                .boxed()
                .sorted(Comparator.comparingInt(k -> -tally.count(k)))
                .limit(MOST)
                .mapToInt(Integer::intValue)
                .sorted()
                .toArray();
        var others = IntStream.range(0, tally.size())
                .filter(k -> Arrays.binarySearch(atoms, k) < 0)
                .map(tally::count)
                .summaryStatistics();
        boolean isMixed =
                others.getSum() >= CONTRAST && others.getMax() <= Math.max(1, LARGEST_STEP * (double) others.getSum());
        return new Atoms(
                isMixed ? Arrays.stream(atoms).mapToDouble(tally::value).toArray() : new double[0]);
    }

    boolean holds(double value) {
        for (double atom : values) {
            if (value == atom) {
                return true;
            }
        }
        return false;
    }

    /** For a column that has these atoms, and the parameters that made it. */
    List<Channel> channels(int column, double[] all, double[][] parameters) {
        int[] rest = IntStream.range(0, all.length).filter(i -> !holds(all[i])).toArray();
        double[] others = Arrays.stream(rest).mapToDouble(i -> all[i]).toArray();
        Warp warp = Warp.fit(
                column,
                others,
                LinearModel.on(Arrays.stream(rest).mapToObj(i -> parameters[i]).toArray(double[][]::new)));
        double[] warped = Arrays.stream(others).map(warp::at).toArray();
        Channel remainder =
                new Remainder(warp, this, Reductions.sum(warped) / warped.length, Math.sqrt(Cloud.variance(warped)));
        return Stream.concat(Arrays.stream(values).mapToObj(atom -> new Indicator(column, atom)), Stream.of(remainder))
                .toList();
    }
}
