package io.credence.plot;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.ChartUtils;
import org.w3c.dom.Element;

/** Turns a figure into the bytes of an image, with no display. */
final class Images {
    private static final int PIXELS_IN_POINT = 2;

    private Images() {}

    static byte[] png(Figure figure) {
        var image = new BufferedImage(
                PIXELS_IN_POINT * figure.width(), PIXELS_IN_POINT * figure.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.scale(PIXELS_IN_POINT, PIXELS_IN_POINT);
        Charts.draw(figure, graphics);
        graphics.dispose();
        try {
            return ChartUtils.encodeAsPNG(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String svg(Figure figure) {
        try {
            var context = SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument());
            context.setPrecision(2);
            context.setComment(null);
            var graphics = new SVGGraphics2D(context, false);
            graphics.setSVGCanvasSize(new Dimension(figure.width(), figure.height()));
            Charts.draw(figure, graphics);
            Element root = graphics.getRoot();
            root.setAttribute("viewBox", "0 0 " + figure.width() + " " + figure.height());
            var text = new StringWriter();
            // Unescaped, since Batik would write each half of a surrogate pair as a character, which is no XML.
            graphics.stream(root, text, false, false);
            return text.toString();
        } catch (ParserConfigurationException | IOException e) {
            throw new IllegalStateException("The SVG could not be written.", e);
        }
    }
}
