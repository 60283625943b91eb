package dev.verbscope.model.timeline;

import dev.verbscope.model.base.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a layout describes: a context, a command, a descriptor or a packet's headers.
 *
 * @param name what it is to its owner, such as "QP context"; unique within the owner
 * @param layout the layout's id, or null if none fits
 * @param guessed whether nothing but the bytes themselves suggested that layout
 * @param rivals other layouts that could fit, best first
 * @param note what a reader should know about where the bytes came from; may be empty
 */
public record Structure(
        String name, @Nullable String layout, Bytes bytes, boolean guessed, List<String> rivals, String note) {
    public Structure {
        rivals = List.copyOf(rivals);
    }

    public Structure(String name, String layout, Bytes bytes) {
        this(name, layout, bytes, false, List.of(), "");
    }

    public Structure withBytes(Bytes next) {
        return new Structure(name, layout, next, guessed, rivals, note);
    }
}
