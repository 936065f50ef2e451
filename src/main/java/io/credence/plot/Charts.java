package io.credence.plot;

import io.credence.plot.Layer.Mark;
import io.credence.plot.Panel.Placed;
import io.credence.posterior.Interval;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.FieldPosition;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.DateTickUnit;
import org.jfree.chart.axis.DateTickUnitType;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnits;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;
import org.jspecify.annotations.Nullable;

/** Draws a figure's panels with JFreeChart, in one plain style. */
final class Charts {
    /** Okabe and Ito's colours, which readers with colour blindness can tell apart. */
    private static final int[] PALETTE = {0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00};

    private static final Font TEXT = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    private static final int TITLE_HEIGHT = 28;
    private static final int LONGEST_LABEL = 60;
    private static final double MILLIS_IN_DAY = 86_400_000;

    private Charts() {}

    static void draw(Figure figure, Graphics2D graphics) {
        graphics.setPaint(Color.WHITE);
        graphics.fillRect(0, 0, figure.width(), figure.height());
        int top = figure.title().isEmpty() ? 0 : TITLE_HEIGHT;
        int height = figure.height() - top;
        for (Placed placed : figure.panels()) {
            chart(placed.panel(), figure.panels().size() > 1)
                    .draw(
                            graphics,
                            new Rectangle2D.Double(
                                    placed.left() * figure.width(),
                                    top + placed.top() * height,
                                    placed.width() * figure.width(),
                                    placed.height() * height));
        }
        graphics.setPaint(new Color(rgb(Layer.BLACK)));
        graphics.setFont(TEXT.deriveFont(Font.BOLD, 14));
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.drawString(printable(figure.title()), 12, TITLE_HEIGHT - 7);
    }

    private static JFreeChart chart(Panel panel, boolean aligned) {
        NumberAxis y = panel.rowLabels().isEmpty() ? numbers(panel.yLabel(), panel.yRange()) : rows(panel.rowLabels());
        var plot = new XYPlot(
                null, panel.dated() ? dates(panel.xLabel()) : numbers(panel.xLabel(), panel.xRange()), y, null);
        plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
        plot.setOutlineVisible(false);
        plot.setDomainGridlinePaint(new Color(0xEEEEEE));
        plot.setRangeGridlinePaint(new Color(0xEEEEEE));
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        for (int i = 0; i < panel.layers().size(); i++) {
            Layer layer = panel.layers().get(i);
            var points = new DefaultXYDataset();
            double[] x = panel.dated()
                    ? Arrays.stream(layer.x()).map(day -> day * MILLIS_IN_DAY).toArray()
                    : layer.x();
            points.addSeries(printable(layer.label()), new double[][] {x, layer.y()});
            plot.setDataset(i, points);
            plot.setRenderer(i, renderer(layer));
        }
        if (aligned) {
            var left = new AxisSpace();
            left.setLeft(64);
            plot.setFixedRangeAxisSpace(left);
            var below = new AxisSpace();
            below.setBottom(40);
            plot.setFixedDomainAxisSpace(below);
        }
        var chart = new JFreeChart(null, TEXT, plot, panel.layers().stream().anyMatch(layer -> !layer.label()
                .isEmpty()));
        chart.setBackgroundPaint(null);
        if (chart.getLegend() != null) {
            chart.getLegend().setItemFont(TEXT);
        }
        return chart;
    }

    private static NumberAxis numbers(String label, @Nullable Interval range) {
        var axis = new NumberAxis(printable(label));
        axis.setAutoRangeIncludesZero(false);
        axis.setAutoRangeMinimumSize(Double.MIN_NORMAL);
        axis.setStandardTickUnits(new NumberTickUnitSource());
        axis.setNumberFormatOverride(new Ticks(axis));
        style(axis);
        if (range != null) {
            axis.setRange(range.lower(), range.upper());
        }
        return axis;
    }

    private static void style(ValueAxis axis) {
        axis.setLabelFont(TEXT);
        axis.setTickLabelFont(TEXT.deriveFont(11f));
        axis.setTickLabelInsets(new RectangleInsets(8, 7, 8, 7));
    }

    /** ISO dates, which are the same in every locale and time zone. */
    private static DateAxis dates(String label) {
        var axis = new DateAxis(printable(label), TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        var units = new TickUnits();
        addUnits(units, DateTickUnitType.DAY, "yyyy-MM-dd", 1, 2, 7, 14);
        addUnits(units, DateTickUnitType.MONTH, "yyyy-MM", 1, 2, 3, 6);
        addUnits(units, DateTickUnitType.YEAR, "yyyy", 1, 2, 5, 10, 20, 50, 100, 500);
        axis.setStandardTickUnits(units);
        style(axis);
        return axis;
    }

    private static void addUnits(TickUnits units, DateTickUnitType type, String pattern, int... counts) {
        var format = new SimpleDateFormat(pattern, Locale.ROOT);
        format.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
        Arrays.stream(counts).forEach(count -> units.add(new DateTickUnit(type, count, format)));
    }

    private static NumberAxis rows(List<String> labels) {
        var axis = new SymbolAxis(null, labels.stream().map(Charts::printable).toArray(String[]::new));
        axis.setGridBandsVisible(false);
        axis.setInverted(true);
        axis.setTickLabelFont(TEXT);
        axis.setRange(-0.5, labels.size() - 0.5);
        return axis;
    }

    private static XYItemRenderer renderer(Layer layer) {
        Mark mark = layer.mark();
        boolean dotted = mark == Mark.SPECKS || mark == Mark.DOTS;
        var lines = mark == Mark.BAND ? new Bands() : new XYLineAndShapeRenderer(!dotted, dotted);
        lines.setDrawSeriesLineAsPath(true);
        lines.setDrawOutlines(false);
        XYItemRenderer renderer = mark == Mark.AREA ? new XYAreaRenderer() : lines;
        double radius = mark == Mark.SPECKS ? 1.5 : 3;
        renderer.setSeriesShape(0, new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
        renderer.setSeriesStroke(
                0,
                new BasicStroke(
                        switch (mark) {
                            case HAIRLINE -> 0.7f;
                            case BAR -> 4.5f;
                            case BAND -> 10f;
                            default -> 1.8f;
                        },
                        BasicStroke.CAP_BUTT,
                        BasicStroke.JOIN_ROUND));
        int alpha =
                switch (mark) {
                    case BAND -> 60;
                    case AREA, SPECKS -> 100;
                    case HAIRLINE -> 190;
                    default -> 255;
                };
        renderer.setSeriesPaint(0, new Color(alpha << 24 | rgb(layer.colour()), true));
        renderer.setSeriesVisibleInLegend(0, !layer.label().isEmpty());
        return renderer;
    }

    private static int rgb(int colour) {
        return switch (colour) {
            case Layer.BLACK -> 0x222222;
            case Layer.GREY -> 0x999999;
            case Layer.RED -> 0xD7191C;
            default -> PALETTE[colour % PALETTE.length];
        };
    }

    /** XML cannot hold control characters, and an axis has no room for an essay. */
    private static String printable(String text) {
        String plain = text.replaceAll("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]", " ");
        return Text.shortened(plain, LONGEST_LABEL);
    }

    /** Fills the path that would be stroked. */
    private static final class Bands extends XYLineAndShapeRenderer {
        private static final long serialVersionUID = 1;

        Bands() {
            super(true, false);
        }

        @Override
        protected void drawFirstPassShape(Graphics2D graphics, int pass, int series, int item, Shape outline) {
            graphics.setPaint(getItemPaint(series, item));
            graphics.fill(outline);
        }
    }

    /** Tick labels that are the same in every locale, and keep their digits far from 0. */
    private static final class Ticks extends NumberFormat {
        private static final long serialVersionUID = 1;

        private final NumberAxis axis;

        Ticks(NumberAxis axis) {
            this.axis = axis;
        }

        @Override
        public StringBuffer format(double number, StringBuffer text, FieldPosition position) {
            if (!Double.isFinite(number)) {
                return text.append(number);
            }
            // The axis also formats its own ends, to judge how many ticks fit, so no more digits than a tick can have.
            int decimals = 2
                    - (int) Math.floor(Math.log10(
                            Math.max(Double.MIN_NORMAL, axis.getRange().getLength() / 2)));
            BigDecimal rounded = new BigDecimal(number)
                    .setScale(decimals, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros();
            return text.append(
                    rounded.scale() < -5 || rounded.scale() - rounded.precision() > 3
                            ? scientific(rounded)
                            : rounded.toPlainString());
        }

        private static String scientific(BigDecimal number) {
            int exponent = number.precision() - number.scale() - 1;
            return number.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
        }

        @Override
        public StringBuffer format(long number, StringBuffer text, FieldPosition position) {
            return format((double) number, text, position);
        }

        @Override
        public Number parse(String text, ParsePosition position) {
            throw new UnsupportedOperationException("Ticks are only written");
        }
    }
}
