package dev.verbscope.backends.capture.dump;

import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Structure;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * One structure, or one ring of them, as it was found.
 *
 * @param start its first line; line 1 of a binary file
 * @param prefix what its rows start with; may be empty
 * @param structure its bytes and layout; the note says all that a reader must know to trust them
 * @param ring present if the bytes are many entries of that layout
 */
public record Dump(
        LogLine start,
        String prefix,
        Spelling spelling,
        OptionalLong address,
        Structure structure,
        @Nullable Ring ring,
        Owner owner) {
    /** The object that a dump is of, as far as the text around it says. {@code device} may be empty. */
    public record Owner(String device, ObjectKind kind, OptionalLong number) {
        static final Owner UNKNOWN = new Owner("", ObjectKind.DUMP, OptionalLong.empty());
    }

    public long line() {
        return start.number();
    }
}
