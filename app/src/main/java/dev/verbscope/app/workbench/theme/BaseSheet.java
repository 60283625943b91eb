package dev.verbscope.app.workbench.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Objects;

/** AtlantaFX's Primer theme, cut down to the controls that we use: the whole takes twice as long to read and match. */
final class BaseSheet {
    /** A control whose module is not named here has no style. The theme's file marks each module with its name. */
    private static final List<String> MODULES = List.of(
            "root",
            "text",
            "button",
            "checkbox",
            "combo-box",
            "data",
            "hyperlink",
            "label",
            "menu",
            "menu-button",
            "progress",
            "radio",
            "scrolling",
            "separator",
            "split-pane",
            "text-input",
            "toggle-button",
            "tooltip");

    private BaseSheet() {}

    static String url(Theme theme) {
        String whole = read((theme == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        var wanted = new StringBuilder();
        for (String module : MODULES) {
            int start = whole.indexOf("/*! @module:" + module + ":start");
            wanted.append(whole, start, whole.indexOf("/*! @module:" + module + ":end", start));
        }
        return "data:text/css;base64,"
                + Base64.getEncoder().encodeToString(wanted.toString().getBytes(StandardCharsets.UTF_8));
    }

    private static String read(String resource) {
        try (InputStream in = Objects.requireNonNull(PrimerLight.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
