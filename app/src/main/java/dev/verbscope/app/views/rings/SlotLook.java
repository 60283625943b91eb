package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.model.timeline.SlotStatus;
import javafx.scene.paint.Color;

/** How each status is drawn: a colour, and a sign for those who cannot tell the colours apart. */
final class SlotLook {
    private SlotLook() {}

    static Color fill(SlotStatus status, Palette palette) {
        return switch (status) {
            case EMPTY -> palette.tint(palette.muted(), 0.14);
            case POSTED -> palette.tint(palette.accent(), 0.55);
            case ACTIVE -> palette.tint(palette.series(6), 0.6);
            case PENDING -> palette.tint(palette.series(3), 0.45);
            // No green and no tick: a request that failed is consumed like any other.
            case DONE -> palette.tint(palette.muted(), 0.42);
            case ERROR -> palette.tint(palette.danger(), 0.6);
            case PADDING, UNKNOWN -> palette.tint(palette.muted(), 0.3);
        };
    }

    static String sign(SlotStatus status) {
        return switch (status) {
            case EMPTY -> "";
            case POSTED -> "●";
            case ACTIVE -> "▶";
            case PENDING -> "○";
            case DONE -> "·";
            case ERROR -> "✗";
            case PADDING -> "–";
            case UNKNOWN -> "?";
        };
    }

    /** Which status wins where several slots share a pixel: one error among thousands must still show. */
    static int weight(SlotStatus status) {
        return switch (status) {
            case EMPTY -> 0;
            case UNKNOWN -> 1;
            case PADDING -> 2;
            case DONE -> 3;
            case POSTED -> 4;
            case PENDING -> 5;
            case ACTIVE -> 6;
            case ERROR -> 7;
        };
    }
}
