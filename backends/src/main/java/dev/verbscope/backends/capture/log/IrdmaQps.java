package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Tells irdma's QPs apart. A context holds the QP's completion context, an address that serves as a cookie, but not
 * its number; that is in the command which the driver prints next. Neither names the device.
 */
final class IrdmaQps {
    private static final String CREATE = "irdma.cqp.create_qp";
    private static final String MODIFY = "irdma.cqp.modify_qp";

    private record Key(String host, long value) {}

    private final Entries entries;
    private final Map<Key, ObjectId> byCookie = new HashMap<>();
    private final Map<Key, ObjectId> byNumber = new HashMap<>();
    private final Map<Key, Integer> namesakes = new HashMap<>();

    IrdmaQps(Entries entries) {
        this.entries = entries;
    }

    static boolean isContext(Dump dump) {
        String id = dump.structure().layout();
        return id != null && id.startsWith("irdma.qpc.") && !dump.structure().guessed();
    }

    static boolean isCommand(Dump dump) {
        String id = dump.structure().layout();
        return (CREATE.equals(id) || MODIFY.equals(id)) && !dump.structure().guessed();
    }

    /** The QP of a context; empty if it is cut short before its cookie, and no command follows. */
    Optional<ObjectId> owner(Dump dump, Decoded context, @Nullable Decoded command) {
        String host = dump.start().host();
        OptionalLong cookie = context.raw("qpcompctx");
        OptionalLong qpn = command == null ? OptionalLong.empty() : command.raw("qpid");
        if (cookie.isEmpty()) {
            return qpn.stream().mapToObj(number -> numbered(dump, number)).findFirst();
        }
        var key = new Key(host, cookie.getAsLong());
        // A freed QP's cookie may be given to a new one.
        boolean created =
                command != null && qpn.isPresent() && command.layout().id().equals(CREATE);
        ObjectId id = created ? null : byCookie.get(key);
        if (id == null && qpn.isPresent()) {
            ObjectId known = byNumber.get(new Key(host, qpn.getAsLong()));
            boolean free = known != null
                    && entries.object(known).orElseThrow().structures().isEmpty();
            id = free && known != null ? known : fresh(dump, qpn.getAsLong());
        } else if (id == null) {
            id = device(dump).child(ObjectKind.QP, "context " + Quantities.hex(cookie.getAsLong()));
            entries.describe(
                    id, Values.of(Keys.QPN, new Value.Unknown("An irdma context does not hold its QP's number.")));
        }
        OptionalLong own = entries.object(id).orElseThrow().attributes().number(Keys.QPN);
        if (qpn.isPresent() && own.isEmpty()) {
            entries.describe(id, Values.of(Keys.QPN, Value.hex(qpn.getAsLong()).inferred()));
        }
        if (qpn.isPresent() && (own.isEmpty() || own.equals(qpn))) {
            byNumber.put(new Key(host, qpn.getAsLong()), id);
        }
        byCookie.put(key, id);
        return Optional.of(id);
    }

    private ObjectId device(Dump dump) {
        ObjectId device = entries.device(dump.start(), "irdma");
        entries.describe(device, Values.of(Keys.DRIVER, Value.text("irdma")));
        return device;
    }

    private ObjectId numbered(Dump dump, long qpn) {
        return byNumber.computeIfAbsent(new Key(dump.start().host(), qpn), _ -> fresh(dump, qpn));
    }

    /** A number that comes again is another QP's, on another device or after the first was destroyed. */
    private ObjectId fresh(Dump dump, long qpn) {
        int count = namesakes.merge(new Key(dump.start().host(), qpn), 1, Integer::sum);
        ObjectId id = device(dump).child(ObjectKind.QP, Quantities.hex(qpn) + (count == 1 ? "" : " (" + count + ")"));
        entries.describe(id, Values.of(Keys.QPN, Value.hex(qpn)));
        return id;
    }

    /** The log shows what the driver asked for and not whether the device agreed, so the state is only inferred. */
    Event.Builder command(Dump dump, Decoded decoded) {
        ObjectId id = numbered(dump, decoded.raw("qpid").orElseThrow());
        boolean create = decoded.layout().id().equals(CREATE);
        String hardware = decoded.raw("nextiwstate").orElse(0) == 0
                ? ""
                : decoded.meanings().getOrDefault("nextiwstate", "");
        String type = decoded.meanings().getOrDefault("qptype", "");
        Optional<String> from =
                entries.object(id).flatMap(object -> object.attributes().text(Keys.STATE));
        Optional<String> to = create
                ? Optional.of("RESET")
                : hardware.equals("IDLE") && type.startsWith("ROCE")
                        ? Optional.of("INIT")
                        : HardwareStates.inVerbs(hardware);
        Values.Builder attributes = Values.builder();
        if (type.startsWith("ROCE_")) {
            attributes.put(Keys.TYPE, type.substring("ROCE_".length()));
        }
        if (!hardware.isEmpty()) {
            attributes.put(Keys.HARDWARE_STATE, Value.text(hardware).inferred());
            attributes.put(
                    Keys.STATE,
                    to.map(state -> Value.text(state).inferred())
                            .orElse(new Value.Unknown("The hardware state " + hardware + " stands for several.")));
        }
        entries.describe(id, attributes.build());
        boolean moves = !create && to.isPresent() && from.isPresent() && !to.equals(from);
        String summary = dump.structure().name() + (create || hardware.isEmpty() ? "" : ": to " + to.orElse(hardware));
        Event.Builder event = Event.of(moves ? EventKind.STATE_CHANGE : EventKind.COMMAND, summary)
                .subject(id)
                .structure(dump.structure());
        if (moves) {
            event.severity(Severity.NOTICE)
                    .field(Keys.FROM, Value.text(from.orElseThrow()))
                    .field(Keys.TO, Value.text(to.orElseThrow()).inferred());
        }
        return event;
    }
}
