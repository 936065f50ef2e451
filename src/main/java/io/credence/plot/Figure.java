package io.credence.plot;

import io.credence.internal.numeric.file.AtomicFile;
import io.credence.plot.Panel.Placed;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A picture, drawn when it is written. Immutable. */
public final class Figure {
    private static final int LARGEST_SIDE = 8000;

    private final String title;
    private final int width;
    private final int height;
    private final List<Placed> panels;

    Figure(String title, int width, int height, List<Placed> panels) {
        this.title = title;
        this.width = width;
        this.height = height;
        this.panels = panels;
    }

    static Figure of(String title, Panel panel) {
        return new Figure(title, 640, 400, List.of(new Placed(panel, 0, 0, 1, 1)));
    }

    /** A panel with named rows, and the height for them. */
    static Figure ofRows(String title, Panel panel) {
        return of(title, panel)
                .sized(
                        640,
                        (panel.xLabel().isEmpty() ? 110 : 135)
                                + 19 * panel.rowLabels().size());
    }

    /** The same under another title; empty for none. */
    public Figure titled(String newTitle) {
        return new Figure(newTitle, width, height, panels);
    }

    /** The same in another size, in CSS pixels, from 100 to 8,000. */
    public Figure sized(int newWidth, int newHeight) {
        if (Math.min(newWidth, newHeight) < 100 || Math.max(newWidth, newHeight) > LARGEST_SIDE) {
            throw new IllegalArgumentException("The size is " + newWidth + " x " + newHeight
                    + ", but each side must be from 100 to " + LARGEST_SIDE + ".");
        }
        return new Figure(title, newWidth, newHeight, panels);
    }

    /** The title. */
    public String title() {
        return title;
    }

    /** The picture as an SVG document. */
    public String svg() {
        return drawn(() -> Images.svg(this));
    }

    /** The picture as a PNG file, with two pixels for each CSS pixel. */
    public byte[] png() {
        return drawn(() -> Images.png(this));
    }

    /** Writes the picture as SVG or PNG, by the file's ending, and makes its folder if need be. */
    public void save(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (!name.endsWith(".svg") && !name.endsWith(".png")) {
            throw new IllegalArgumentException(
                    "Cannot tell the format of " + file + ". End its name with .svg or .png.");
        }
        write(file, name.endsWith(".svg") ? svg().getBytes(StandardCharsets.UTF_8) : png());
    }

    static void write(Path file, byte[] bytes) {
        try {
            Path folder = file.toAbsolutePath().resolveSibling("");
            if (!Files.isDirectory(folder)) { // It may be a link to one, which createDirectories refuses.
                Files.createDirectories(folder);
            }
            AtomicFile.write(file, out -> out.write(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write " + file, e);
        }
    }

    private static <T> T drawn(Supplier<T> drawing) {
        // Build tools leave the optional libraries on the class path, which a module does not read unasked.
        Figure.class.getModule().addReads(ClassLoader.getSystemClassLoader().getUnnamedModule());
        requireFont();
        try {
            return drawing.get();
        } catch (NoClassDefFoundError e) {
            throw new IllegalStateException(
                    "Pictures need two optional dependencies. Add org.jfree:jfreechart:1.5.6 and"
                            + " org.apache.xmlgraphics:batik-svggen:1.19 to your build.",
                    e);
        }
    }

    /** The JDK fails in one of several ways, by whether it lacks fonts, fontconfig or FreeType, and on later tries. */
    private static void requireFont() {
        try {
            new Font(Font.SANS_SERIF, Font.PLAIN, 12).getStringBounds("0", new FontRenderContext(null, false, false));
        } catch (InternalError | LinkageError | RuntimeException e) {
            throw new IllegalStateException(
                    "Pictures need a font, and Java can load none on this machine. Install fontconfig, FreeType and a"
                            + " font; on Debian or Ubuntu, the packages fontconfig and fonts-dejavu-core.",
                    e);
        }
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    List<Placed> panels() {
        return panels;
    }
}
