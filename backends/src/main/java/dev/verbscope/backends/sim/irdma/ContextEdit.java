package dev.verbscope.backends.sim.irdma;

import dev.verbscope.backends.sim.core.World;
import dev.verbscope.backends.sim.transport.FieldBytes;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.scenario.Node;
import dev.verbscope.model.scenario.Op;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** An {@code edit_context} operation, applied to a context's bytes. */
record ContextEdit(String field, String value, FieldBytes before, FieldBytes after) {
    private static final List<String> SEND_PSNS = List.of("psnnxt", "psnuna", "psnmax");
    /** The fields that the engine runs by, besides the PSNs. */
    private static final Set<String> HEEDED = Set.of(
            "epsn",
            "destqp",
            "qkey",
            "pkey",
            "sndmss",
            "rexmit_thresh",
            "rnrnak_thresh",
            "localacktimeout",
            "minrnr_timer",
            "rnrnak_tmr",
            "ordsize",
            "ordsize_gen3",
            "irdsize",
            "irdsize_gen3",
            "rdok",
            "wrrdrspok",
            "remote_atomic_en",
            "ttl",
            "tos",
            "ipv4",
            "destipaddr0",
            "destipaddr1",
            "destipaddr2",
            "destipaddr3",
            "destportnum",
            "roce_tver");

    /** The three send PSNs only make sense together, so a new value for one is given to all. */
    static ContextEdit of(Op op, FieldBytes before) {
        Node field = op.node().get("field");
        Node value = op.node().get("value");
        if (!field.present() || !value.present()) {
            throw op.node().error("edit_context needs 'field' and 'value'");
        }
        Bytes bytes;
        try {
            bytes = Editor.set(before.layout(), Bytes.of(before.bytes()), field.text(), value.text());
        } catch (InputException e) {
            throw new InputException("", op.line(), e.reason(), e);
        }
        var edit = new ContextEdit(
                field.text(),
                value.text(),
                before,
                new FieldBytes(before.layout().id(), bytes.toArray()));
        SEND_PSNS.stream()
                .filter(edit::changes)
                .findFirst()
                .ifPresent(psn -> Context.setSendPsns(edit.after, edit.after.get(psn)));
        return edit;
    }

    boolean changes(String name) {
        return before.get(name) != after.get(name);
    }

    boolean movesSendPsns() {
        return SEND_PSNS.stream().anyMatch(this::changes);
    }

    Event.Builder event(World world, ObjectId qp) {
        Event.Builder event = world.event(qp, "The context is edited: " + field + " is now " + value)
                .structure(after.structure(IrdmaQp.CONTEXT));
        boolean heeded =
                HEEDED.stream().anyMatch(name -> before.layout().field(name).isPresent() && changes(name));
        if (movesSendPsns()) {
            return event.field(Keys.MODEL, Value.text("psnnxt, psnuna and psnmax move together."));
        }
        return heeded || Arrays.equals(before.bytes(), after.bytes())
                ? event
                : event.field(Keys.MODEL, Value.text("The engine does not act on this field."));
    }
}
