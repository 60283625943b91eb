package dev.verbscope.app.workbench.drawing;

import dev.verbscope.app.workbench.theme.Fonts;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** The faces that drawings write in. Measure on the FX thread. */
public enum Type {
    BODY(false, 12, FontWeight.NORMAL),
    BOLD(false, 12, FontWeight.BOLD),
    SMALL(false, 10, FontWeight.NORMAL),
    SMALL_BOLD(false, 10, FontWeight.BOLD),
    TITLE(false, 15, FontWeight.BOLD),
    MONO(true, 12, FontWeight.NORMAL),
    MONO_BOLD(true, 12, FontWeight.BOLD),
    SMALL_MONO(true, 10, FontWeight.NORMAL);

    // Held apart from the constants, which are immutable and need no toolkit.
    private static final Map<Type, Face> FACES = new EnumMap<>(Type.class);

    private record Face(Font font, Map<Character, Double> advances) {}

    final boolean mono;
    final double size;
    final FontWeight weight;

    Type(boolean mono, double size, FontWeight weight) {
        this.mono = mono;
        this.size = size;
        this.weight = weight;
    }

    Font font() {
        return face().font();
    }

    private Face face() {
        return FACES.computeIfAbsent(
                this, _ -> new Face(Fonts.of(mono ? Fonts.MONO : Fonts.SANS, weight, size), new HashMap<>()));
    }

    /** The width of one line, as the sum of its characters', which are measured once each. */
    public double width(String text) {
        double width = 0;
        for (int i = 0; i < text.length(); i++) {
            width += advance(text.charAt(i));
        }
        return width;
    }

    /** The text, cut with an ellipsis if it is wider than {@code room}; empty if not two characters would be left. */
    public String fit(String text, double room) {
        if (width(text) <= room) {
            return text;
        }
        int length = 0;
        for (double used = advance('…') + advance(text.isEmpty() ? ' ' : text.charAt(0)); used <= room; ) {
            used += advance(text.charAt(Math.min(++length, text.length() - 1)));
        }
        return length < 2 ? "" : text.substring(0, length) + "…";
    }

    private double advance(char character) {
        Face face = face();
        return face.advances().computeIfAbsent(character, _ -> {
            var sample = new Text(String.valueOf(character));
            sample.setFont(face.font());
            return sample.getLayoutBounds().getWidth();
        });
    }
}
