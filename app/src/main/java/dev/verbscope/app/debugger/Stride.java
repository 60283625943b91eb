package dev.verbscope.app.debugger;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.wire.Opcode;
import java.util.OptionalLong;

/** How far one step goes. */
public enum Stride {
    /** To the next operation of a scenario; where there is none, to the next message, state change or line. */
    OPERATION,
    /** To the next packet that is sent, delivered or lost. */
    PACKET,
    /** To the next event but an engine's inner steps: the pace of playing. */
    EVENT,
    /** To the very next event. */
    ENGINE;

    Search.Matcher matcher(Source source) {
        return switch (this) {
            case OPERATION ->
                source.script().isEmpty()
                        ? Search.matching(EventMask.ALL.without(EventKind.STEP), Stride::beginsSomething)
                        : Search.matching(EventMask.of(EventKind.OPERATION));
            case PACKET -> Search.matching(EventMask.of(EventKind.PACKET, EventKind.DELIVERY, EventKind.DROP));
            case EVENT -> Search.matching(EventMask.ALL.without(EventKind.STEP));
            case ENGINE -> Search.matching(EventMask.ALL);
        };
    }

    private static boolean beginsSomething(Event event) {
        OptionalLong code = event.fields().number(Keys.OPCODE);
        if (code.isEmpty()) {
            return true;
        }
        Opcode opcode = Opcode.of((int) code.getAsLong());
        return opcode.request() && opcode.first();
    }
}
