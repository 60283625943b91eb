package dev.verbscope.model.diagnose;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.packet.WireKeys;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding's claim can be seen.
 *
 * @param text what is there, in one line
 * @param event the index at which to look, or {@link #NO_EVENT} for the latest state
 * @param line the line of the log or scenario, counted from 1, or 0
 * @param frame the frame of the capture as Wireshark counts it, from 1, or 0
 * @param field the name of an event's or structure's field, or of an attribute or counter; may be empty
 */
public record Evidence(
        String text,
        long event,
        long line,
        long frame,
        @Nullable ObjectId object,
        String field) {
    public static final long NO_EVENT = -1;

    /** An event, quoted by its summary. */
    public static Evidence of(Event event) {
        long frame = event.fields()
                .number(WireKeys.FRAME)
                .orElse(event.fields().number(WireKeys.CONCLUDED_AT).orElse(0));
        return new Evidence(event.summary(), event.index(), event.line(), frame, event.subject(), "");
    }

    /** An attribute or counter of an object in the latest state. */
    public static Evidence of(ObjectId object, String field, String text) {
        return new Evidence(text, NO_EVENT, 0, 0, object, field);
    }

    public Evidence saying(String other) {
        return new Evidence(other, event, line, frame, object, field);
    }

    public Evidence inField(String name) {
        return new Evidence(text, event, line, frame, object, name);
    }

    /** Where to look, for a reader without the window: "frame 12", "line 7", "event 41" or the object. */
    public String place() {
        if (frame > 0) {
            return "frame " + frame;
        } else if (line > 0) {
            return "line " + line;
        } else if (event != NO_EVENT) {
            return "event " + (event + 1);
        }
        return object == null ? "" : object.toString();
    }

    /** The place and the text: "frame 12: NAK PSN 101". */
    public String cited() {
        return place().isEmpty() ? text : place() + ": " + text;
    }
}
