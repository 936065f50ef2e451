package io.credence.generated.analysis;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.ejml.data.DMatrixRMaj;

/**
 * An addend of the linear predictor, as the manual defines it: independent copies of a normal vector about 0, one for
 * each group. A row weighs the elements of its own copy. New groups and times are among them from the start.
 *
 * @param text in a formula; empty if the term before it writes both
 * @param names what a fit calls some elements, by their places when the copies lie end to end
 */
record Term(
        String text,
        List<Scale> scales,
        Copies copies,
        Function<Row, double[]> weights,
        Covariance covariance,
        Map<String, Integer> names) {
    /** Of one copy, given the values of the term's scales. */
    interface Covariance {
        DMatrixRMaj given(double[] scales, Extent extent);
    }

    interface Entries {
        double at(int i, int j);
    }

    record Copies(int count, ToIntFunction<Row> of) {
        static final Copies ONE = new Copies(1, row -> 0);

        /** One for each code that some row has. */
        static Copies by(Survey survey, ToIntFunction<Row> code) {
            List<Integer> codes = survey.all().map(code::applyAsInt).distinct().toList();
            return new Copies(codes.size(), row -> codes.indexOf(code.applyAsInt(row)));
        }
    }

    static DMatrixRMaj symmetric(int size, Entries entries) {
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                double entry = entries.at(i, j);
                matrix.set(i, j, entry);
                matrix.set(j, i, entry);
            }
        }
        return matrix;
    }

    /** Weights that pick one element. */
    static double[] only(int index, int size) {
        double[] weights = new double[size];
        weights[index] = 1;
        return weights;
    }
}
