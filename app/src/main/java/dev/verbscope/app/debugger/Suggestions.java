package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/** Breakpoints that can be had without knowing the language of conditions: titles, each with its condition. */
public final class Suggestions {
    private Suggestions() {}

    public static SequencedMap<String, String> common() {
        var all = new LinkedHashMap<String, String>();
        all.put("A QP enters ERR", "enters(ERR)");
        all.put("An error completion", "wc.status != SUCCESS");
        all.put("A NAK", "nak");
        all.put("A retransmission", "retransmission");
        all.put("A packet is lost", "drop");
        all.put("A call is refused", "refused");
        all.put("A driver quirk decides", "quirk");
        all.put("Anything goes wrong", "warning");
        return all;
    }

    static SequencedMap<String, String> forSelection(Moment moment) {
        var all = new LinkedHashMap<String, String>();
        Event event = moment.event();
        switch (moment.selection()) {
            case Selection.OfStructure(var _, var _, String field)
            when !field.isEmpty() -> all.put("Break when " + field + " changes", "changed(ctx." + field + ")");
            case Selection.OfMemory(var _, long address, long length) ->
                all.put(
                        "Break when these bytes are written",
                        "written(" + Quantities.hex(address) + ", " + Math.max(1, length) + ")");
            case Selection.OfObject(ObjectId id)
            when id.kind() == ObjectKind.QP ->
                all.put(
                        "Break when this QP changes state",
                        "state_change && qp == " + id.name() + " && host == \""
                                + id.root().name() + "\"");
            case Selection.OfEvent _
            when event != null ->
                event.fields().number(Keys.PSN).ifPresent(psn -> all.put("Break on PSN " + psn, "bth.psn == " + psn));
            default -> {}
        }
        return all;
    }
}
