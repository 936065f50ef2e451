package io.credence.plot;

import io.credence.posterior.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pair of axes.
 *
 * @param rowLabels names for y = 0, 1, 2… from the top, in place of numbers; empty for numbers
 * @param xRange the span of the x axis; null to fit the layers
 * @param yRange the same for y
 * @param dated whether x counts days from 1970
 */
record Panel(
        String xLabel,
        String yLabel,
        List<Layer> layers,
        List<String> rowLabels,
        @Nullable Interval xRange,
        @Nullable Interval yRange,
        boolean dated) {
    static Panel of(String xLabel, String yLabel, List<Layer> layers) {
        return new Panel(xLabel, yLabel, layers, List.of(), null, null, false);
    }

    Panel spanning(@Nullable Interval x, @Nullable Interval y) {
        return new Panel(xLabel, yLabel, layers, rowLabels, x, y, dated);
    }

    Panel withRows(List<String> labels) {
        return new Panel(xLabel, yLabel, layers, labels, xRange, yRange, dated);
    }

    Panel dated(boolean isDated) {
        return new Panel(xLabel, yLabel, layers, rowLabels, xRange, yRange, isDated);
    }

    /** A panel's place in its figure, in shares of the width and height. */
    record Placed(Panel panel, double left, double top, double width, double height) {}
}
