package dev.verbscope.app.workbench.theme;

import java.util.Locale;

/** The two colour schemes. Their colours are in light.css and dark.css, under AtlantaFX's names. */
public enum Theme {
    LIGHT,
    DARK;

    /** "light" or "dark". */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
