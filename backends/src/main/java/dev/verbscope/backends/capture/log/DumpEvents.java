package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.Dump;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.log.DumpMessages;
import dev.verbscope.model.diagnose.log.Message;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Difference;
import dev.verbscope.model.layout.FieldValue;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.layout.Role;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each dump an event, and gives each context to its object, so that stepping shows what a modify changed. */
final class DumpEvents {
    private static final int MOST_NAMED = 6;
    private static final String CREATE = "irdma.cqp.create_qp";
    private static final String MODIFY = "irdma.cqp.modify_qp";

    /** An irdma QP by its host and either its completion context or its number. */
    private record Key(String host, boolean byContext, long value) {}

    private final Entries entries;
    private final Map<Key, ObjectId> irdmaQps = new HashMap<>();
    private @Nullable ObjectId lastOwner;
    private long lastLine;
    private long unowned;

    DumpEvents(Entries entries) {
        this.entries = entries;
    }

    /** An irdma context lacks its QP's number, which is in the command that the driver prints next. */
    static boolean awaitsCommand(Dump dump) {
        String id = dump.structure().layout();
        return id != null && id.startsWith("irdma.qpc.") && !dump.structure().guessed();
    }

    private static boolean isCommand(Dump dump) {
        String id = dump.structure().layout();
        return (CREATE.equals(id) || MODIFY.equals(id)) && !dump.structure().guessed();
    }

    /** {@code next} is the dump that follows closely, if one does. */
    void add(Dump dump, @Nullable Dump next) {
        Structure structure = dump.structure();
        Ring ring = dump.ring();
        Decoded decoded = ring == null ? decode(structure) : null;
        Message message = ring == null ? DumpMessages.of(structure).orElse(null) : null;
        if (ring != null) {
            ObjectId id = unowned(dump, ObjectKind.QUEUE);
            entries.update(id, object -> object.withRings(List.of(structure.guessed() ? ring.asGuess() : ring)));
            append(
                    dump,
                    Event.of(
                                    EventKind.DUMP,
                                    "Ring of " + Words.count(ring.slots(), "slot") + ": " + layoutOf(structure))
                            .subject(id));
        } else if (message != null) {
            if (entries.admit(dump.start(), message)) {
                String status = Stream.of("irdma.ae", Keys.WC_STATUS, "mlx5.status")
                        .flatMap(key -> message.fields().text(key).stream())
                        .findFirst()
                        .orElse("");
                Event.Builder event = Event.of(EventKind.DUMP, title(structure) + ": " + status)
                        .structure(structure);
                append(dump, entries.told(event, dump.start(), message));
            }
        } else if (decoded != null && isCommand(dump) && decoded.raw("qpid").isPresent()) {
            command(dump, decoded);
        } else {
            context(dump, decoded, owner(dump, decoded, next));
        }
    }

    private static @Nullable Decoded decode(Structure structure) {
        return Optional.ofNullable(structure.layout())
                .flatMap(Catalog.standard()::find)
                .map(layout -> layout.decode(structure.bytes()))
                .orElse(null);
    }

    private ObjectId owner(Dump dump, @Nullable Decoded decoded, @Nullable Dump next) {
        if (decoded != null && awaitsCommand(dump)) {
            return irdmaQp(dump, decoded, next);
        }
        Dump.Owner owner = dump.owner();
        if (lastOwner != null
                && lastLine == dump.line()
                && dump.structure().name().startsWith("Congestion")) {
            return lastOwner;
        }
        OptionalLong number = owner.number().isPresent() || decoded == null || owner.kind() != ObjectKind.QP
                ? owner.number()
                : decoded.find(Role.QPN).map(FieldValue::number).orElse(OptionalLong.empty());
        if (number.isEmpty() || owner.kind() == ObjectKind.DUMP) {
            return unowned(dump, ObjectKind.DUMP);
        }
        String driver = decoded == null ? "" : decoded.layout().id().split("\\.", -1)[0];
        ObjectId id = entries.device(dump.start(), owner.device().isEmpty() ? driver : owner.device())
                .child(owner.kind(), number.getAsLong());
        entries.describe(
                id, owner.kind() == ObjectKind.QP ? Values.of(Keys.QPN, Value.hex(number.getAsLong())) : Values.NONE);
        return id;
    }

    private ObjectId unowned(Dump dump, ObjectKind kind) {
        String device = dump.owner().device();
        ObjectId id = (device.isEmpty() ? entries.host(dump.start()) : entries.device(dump.start(), device))
                .child(kind, ++unowned);
        Values.Builder attributes = Values.builder()
                .put(Keys.NAME, dump.structure().name())
                .put("read as", dump.spelling().describe());
        dump.address().ifPresent(address -> attributes.put(Keys.ADDRESS, Value.hex(address)));
        if (dump.ring() != null && !dump.structure().note().isEmpty()) {
            attributes.put(Keys.NOTE, dump.structure().note());
        }
        entries.describe(id, attributes.build());
        return id;
    }

    private ObjectId irdmaQp(Dump dump, Decoded decoded, @Nullable Dump next) {
        String host = dump.start().host();
        OptionalLong cookie = decoded.raw("qpcompctx");
        var key = new Key(host, true, cookie.orElse(0));
        Decoded command =
                next != null && isCommand(next) && next.start().host().equals(host) ? decode(next.structure()) : null;
        OptionalLong qpn = command == null ? OptionalLong.empty() : command.raw("qpid");
        // A freed QP's completion context, which is an address, may be given to a new one.
        boolean created = command != null && command.layout().id().equals(CREATE);
        ObjectId id = cookie.isEmpty() || (created && qpn.isPresent()) ? null : irdmaQps.get(key);
        if (id == null && qpn.isPresent()) {
            id = numbered(dump, qpn.getAsLong());
        } else if (id == null && cookie.isEmpty()) {
            return unowned(dump, ObjectKind.DUMP);
        } else if (id == null) {
            id = irdma(dump).child(ObjectKind.QP, "context " + Quantities.hex(cookie.getAsLong()));
            entries.describe(
                    id, Values.of(Keys.QPN, new Value.Unknown("An irdma context does not hold its QP's number.")));
        } else if (qpn.isPresent()
                && entries.object(id)
                        .orElseThrow()
                        .attributes()
                        .number(Keys.QPN)
                        .isEmpty()) {
            irdmaQps.putIfAbsent(new Key(host, false, qpn.getAsLong()), id);
            entries.describe(id, Values.of(Keys.QPN, Value.hex(qpn.getAsLong()).inferred()));
        }
        if (cookie.isPresent()) {
            irdmaQps.put(key, id);
        }
        return id;
    }

    private ObjectId irdma(Dump dump) {
        ObjectId device = entries.device(dump.start(), "irdma");
        entries.describe(device, Values.of(Keys.DRIVER, Value.text("irdma")));
        return device;
    }

    private ObjectId numbered(Dump dump, long qpn) {
        return irdmaQps.computeIfAbsent(new Key(dump.start().host(), false, qpn), _ -> {
            ObjectId id = irdma(dump).child(ObjectKind.QP, qpn);
            entries.describe(id, Values.of(Keys.QPN, Value.hex(qpn)));
            return id;
        });
    }

    private void context(Dump dump, @Nullable Decoded decoded, ObjectId id) {
        Structure structure = dump.structure();
        Decoded before = entries.object(id)
                .flatMap(object -> object.structure(structure.name()))
                .map(DumpEvents::decode)
                .orElse(null);
        entries.update(id, object -> {
            var structures = new ArrayList<>(object.structures());
            int place = structures.stream().map(Structure::name).toList().indexOf(structure.name());
            if (place < 0) {
                structures.add(structure);
            } else {
                structures.set(place, structure);
            }
            return object.withStructures(structures);
        });
        // A modify's mailbox leaves the other fields as zeros, which are not the QP's values.
        boolean whole = dump.prefix().isEmpty() || awaitsCommand(dump);
        if (decoded != null
                && id.kind() == ObjectKind.QP
                && decoded.layout().kind() == Layout.Kind.QP_CONTEXT
                && whole) {
            entries.describe(id, attributes(decoded));
        }
        String changes = before == null || decoded == null ? "" : ": " + changes(before, decoded);
        append(
                dump,
                Event.of(EventKind.DUMP, title(structure) + changes)
                        .subject(id)
                        .field(DumpMessages.STRUCTURE, Value.text(structure.name())));
        lastOwner = id;
        lastLine = dump.line();
    }

    private static String changes(Decoded before, Decoded after) {
        List<String> names = Difference.between(before, after).stream()
                .filter(each -> each.after() == null || each.after().field().bits() != null)
                .map(Difference::name)
                .toList();
        if (names.isEmpty()) {
            return "unchanged";
        }
        var shown = new ArrayList<>(names.subList(0, Math.min(names.size(), MOST_NAMED)));
        if (names.size() > MOST_NAMED) {
            shown.add(names.size() - MOST_NAMED + " more");
        }
        return "changed " + Words.list(shown, "and");
    }

    private static Values attributes(Decoded decoded) {
        Values.Builder attributes = Values.builder();
        for (FieldValue row : decoded.rows()) {
            long number = row.number().orElse(0);
            switch (row.missing() ? Role.NONE : row.field().role()) {
                case DEST_QPN -> attributes.put(Keys.DEST_QPN, Value.hex(number));
                case SQ_PSN, RQ_PSN, RETRY_CNT, RNR_RETRY ->
                    attributes.put(row.field().role().keyword(), Value.number(number));
                case PATH_MTU -> attributes.put(Keys.PATH_MTU, Value.bytes(number));
                case LOCAL_IP, DEST_IP -> attributes.put(row.field().role().keyword(), row.text());
                case STATE -> {
                    attributes.put(Keys.HARDWARE_STATE, row.text());
                    verbsState(row.text()).ifPresent(state -> attributes.put(Keys.STATE, state));
                }
                default -> {}
            }
        }
        return attributes.build();
    }

    private static Optional<String> verbsState(String hardware) {
        String name = switch (hardware) {
            case "RST" -> "RESET";
            case "ERROR" -> "ERR";
            case "SQER" -> "SQE";
            default -> hardware;
        };
        return Arrays.stream(QpState.values())
                .map(QpState::name)
                .filter(name::equals)
                .findFirst();
    }

    /** The log shows what the driver asked for and not whether the device agreed, so the state is only inferred. */
    private void command(Dump dump, Decoded decoded) {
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
                : hardware.equals("IDLE") && type.startsWith("ROCE") ? Optional.of("INIT") : verbsState(hardware);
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
        append(dump, event);
    }

    private static String title(Structure structure) {
        return structure.layout() == null
                ? structure.name() + " (" + Words.count(structure.bytes().length(), "byte") + ")"
                : structure.name() + " (" + layoutOf(structure) + ")";
    }

    private static String layoutOf(Structure structure) {
        return structure.layout() + (structure.guessed() ? ", a guess" : "");
    }

    private void append(Dump dump, Event.Builder event) {
        String layout = dump.structure().layout();
        if (layout != null) {
            event.field(
                    "layout", dump.structure().guessed() ? Value.text(layout).inferred() : Value.text(layout));
        }
        entries.append(dump.start(), event);
    }
}
