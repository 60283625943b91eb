package dev.verbscope.app.workbench.theme;

import java.net.URL;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import org.kordamp.ikonli.codicons.CodiconsIkonHandler;

/** The typefaces that ship with the program, so that text measures the same on every machine. */
public final class Fonts {
    public static final String SANS = "Inter";
    /** For data only: numbers, addresses, names from a driver's source. */
    public static final String MONO = "JetBrains Mono";
    /** The size of the window's text in pixels, before any zoom. */
    public static final double SIZE = 13;

    private static final boolean WHOLE = loadAll();

    private Fonts() {}

    private static boolean loadAll() {
        boolean whole = true;
        for (String file : List.of(
                "inter/Inter-Regular.otf",
                "inter/Inter-Bold.otf",
                "inter/Inter-Italic.otf",
                "jetbrains_mono/JetBrainsMono-Regular.ttf",
                "jetbrains_mono/JetBrainsMono-Bold.ttf",
                "jetbrains_mono/JetBrainsMono-Italic.ttf")) {
            whole &= load(Objects.requireNonNull(Fonts.class.getResource("/com/formdev/flatlaf/fonts/" + file)));
        }
        return load(new CodiconsIkonHandler().getFontResource()) && whole;
    }

    private static boolean load(URL file) {
        return Font.loadFont(file.toExternalForm(), SIZE) != null;
    }

    /** Makes the families known to style sheets. Any thread may call it, any number of times. */
    public static void load() {
        // Initialising the class has done it.
    }

    /** What to tell the user if a typeface is missing. JavaFX loads each through a temporary file. */
    public static Optional<String> problem() {
        return WHOLE
                ? Optional.empty()
                : Optional.of("Fonts and icons could not be loaded. Is " + System.getProperty("java.io.tmpdir")
                        + " full, or read-only?");
    }

    public static Font of(String family, FontWeight weight, double size) {
        return Font.font(family, weight, size);
    }
}
