package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.layout.Layout;
import org.jspecify.annotations.Nullable;

/**
 * What the user knows better than the text does.
 *
 * @param layout the layout of every dump
 * @param order the byte order of every dump's words
 * @param slotBytes the distance between a ring's slots, or 0 for the layout's own
 * @param binary whether the file is the bytes themselves, however much it looks like text
 */
public record Wishes(@Nullable Layout layout, @Nullable Order order, int slotBytes, boolean binary) {
    public static final Wishes NONE = new Wishes(null, null, 0, false);
}
