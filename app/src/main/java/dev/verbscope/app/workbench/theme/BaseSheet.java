package dev.verbscope.app.workbench.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;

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
            "scrolling",
            "separator",
            "split-pane",
            "text-input",
            "toggle-button",
            "tooltip");

    /** The theme's variants and parts that we never use. A selector that names one is left out. */
    private static final Set<String> UNUSED = Set.of(
            "alt-icon",
            "bordered",
            "button-circle",
            "button-icon",
            "button-outlined",
            "center-pill",
            "dense",
            "edge-to-edge",
            "flat",
            "font-icon",
            "ikonli-font-icon",
            "large",
            "left-pill",
            "progress-indicator",
            "rich-text-area",
            "right-pill",
            "ring-progress-indicator",
            "rounded",
            "show-hide-column-image",
            "show-hide-columns-button",
            "sort-order-dots-container",
            "split-menu-button",
            "striped",
            "text-area",
            "tree-view");

    private static final Map<Theme, String> URLS = new ConcurrentHashMap<>();

    private BaseSheet() {}

    static String url(Theme theme) {
        return URLS.computeIfAbsent(
                theme,
                _ -> "data:text/css;base64,"
                        + Base64.getEncoder().encodeToString(cut(theme).getBytes(StandardCharsets.UTF_8)));
    }

    private static String cut(Theme theme) {
        String whole = read((theme == Theme.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        var wanted = new StringBuilder();
        for (String module : MODULES) {
            int start = whole.indexOf('\n', whole.indexOf("/*! @module:" + module + ":start"));
            int end = whole.lastIndexOf('}', whole.indexOf("/*! @module:" + module + ":end", start));
            for (String rule : whole.substring(start, end).split("\\}", -1)) {
                int body = rule.indexOf('{');
                var selectors = new StringJoiner(",");
                for (String selector : rule.substring(0, body).split(",", -1)) {
                    if (used(selector)) {
                        selectors.add(selector);
                    }
                }
                if (selectors.length() > 0) {
                    wanted.append(selectors).append(rule.substring(body)).append('}');
                }
            }
        }
        return wanted.toString();
    }

    private static boolean used(String selector) {
        return Collections.disjoint(UNUSED, Collections.list(new StringTokenizer(selector, ".:> \n")));
    }

    private static String read(String resource) {
        try (InputStream in = Objects.requireNonNull(PrimerLight.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
