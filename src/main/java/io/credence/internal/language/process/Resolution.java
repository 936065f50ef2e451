package io.credence.internal.language.process;

import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;

/**
 * How finely a process is held.
 *
 * @param neighbours how many earlier knots each is conditioned on, unless all of them cost little more
 * @param lengths the length scales that say which knots are near
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Resolution(Grid grid, int neighbours, double nugget, double[] lengths) {
    private static final int FIRST_NEIGHBOURS = 30;

    /** The first grid's intervals along the longest side, by the number of coordinates. */
    private static final int[] FIRST_INTERVALS = {48, 9, 4};

    private static final int INTERVALS_IN_PERIOD = 12;

    /** The points themselves are the knots unless they outnumber a grid's by this factor. */
    private static final double WORTH_A_GRID = 1.25;

    /** Arithmetic in many small factors is this much dearer than in one large one. */
    private static final double SMALL_FACTORS_COST = 2.5;

    /** @param intervals of the grid along a side; 0 for the default */
    static Resolution first(Kernel kernel, double[][] points, double[] sides, int intervals, double[] lengths) {
        if (sides.length > Grid.MOST_AXES) {
            return new Resolution(Grid.NONE, FIRST_NEIGHBOURS, kernel.nugget(), lengths);
        }
        int count = intervals > 0 ? intervals : FIRST_INTERVALS[sides.length - 1];
        double period = kernel.factors().stream()
                .mapToDouble(Kernel.Factor::period)
                .min()
                .orElseThrow();
        double[] spacings = Arrays.stream(sides)
                .map(side -> Math.min(side / count, period / INTERVALS_IN_PERIOD))
                .toArray();
        return new Resolution(Grid.ofAbout(spacings), FIRST_NEIGHBOURS, kernel.nugget(), lengths).suiting(points);
    }

    /** Without the grid, if that would save little. */
    Resolution suiting(double[][] points) {
        int distinct = new DistinctPoints(points).size();
        DistinctPoints knots = new DistinctPoints(Knots.NONE.points());
        boolean saves = Stream.of(points)
                .allMatch(point ->
                        distinct > WORTH_A_GRID * knots.reading(point, grid).size());
        return new Resolution(saves ? grid : Grid.NONE, neighbours, nugget, lengths);
    }

    ToDoubleBiFunction<double[], double[]> remoteness(Kernel kernel) {
        return (a, b) -> kernel.remoteness(a, b, lengths);
    }

    /** The knots that these points read. They are exact while one large factor costs less than many small ones. */
    Knots knots(Kernel kernel, double[][] points) {
        double[][] all = Knots.spreadOut(
                new DistinctPoints(Knots.NONE.points()).reading(points, grid).all(), 0, remoteness(kernel));
        boolean exact = Math.pow(all.length, 2) <= SMALL_FACTORS_COST * Math.pow(neighbours, 3);
        return Knots.NONE.extended(all, exact ? all.length : 0, neighbours, remoteness(kernel));
    }

    double[] packed() {
        return Stream.of(new double[] {neighbours, nugget, lengths.length}, lengths, grid.spacings())
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    static Resolution unpacked(double[] numbers) {
        int end = 3 + (int) numbers[2];
        return new Resolution(
                new Grid(Arrays.copyOfRange(numbers, end, numbers.length)),
                (int) numbers[0],
                numbers[1],
                Arrays.copyOfRange(numbers, 3, end));
    }
}
