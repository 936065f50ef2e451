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
 */
record Panel(
        String xLabel,
        String yLabel,
        List<Layer> layers,
        List<String> rowLabels,
        @Nullable Interval xRange,
        @Nullable Interval yRange) {
    static Panel of(String xLabel, String yLabel, List<Layer> layers) {
        return new Panel(xLabel, yLabel, layers, List.of(), null, null);
    }

    Panel spanning(@Nullable Interval x, @Nullable Interval y) {
        return new Panel(xLabel, yLabel, layers, rowLabels, x, y);
    }

    /** A panel's place in its figure, in shares of the width and height. */
    record Placed(Panel panel, double left, double top, double width, double height) {}
}
