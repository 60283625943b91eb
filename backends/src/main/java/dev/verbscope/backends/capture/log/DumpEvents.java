package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.Dump;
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
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes each dump an event, and gives each context to its object, so that stepping shows what a modify changed. */
final class DumpEvents {
    private static final int MOST_NAMED = 6;

    private final Entries entries;
    private final IrdmaQps irdma;
    private @Nullable ObjectId lastOwner;
    private long lastLine;
    private long unowned;

    DumpEvents(Entries entries) {
        this.entries = entries;
        irdma = new IrdmaQps(entries);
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
        } else if (decoded != null
                && IrdmaQps.isCommand(dump)
                && decoded.raw("qpid").isPresent()) {
            append(dump, irdma.command(dump, decoded));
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
        if (decoded != null && IrdmaQps.isContext(dump)) {
            Decoded command = next != null
                            && IrdmaQps.isCommand(next)
                            && next.start().host().equals(dump.start().host())
                    ? decode(next.structure())
                    : null;
            return irdma.owner(dump, decoded, command).orElseGet(() -> unowned(dump, ObjectKind.DUMP));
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
        boolean whole = dump.prefix().isEmpty() || IrdmaQps.isContext(dump);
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
                    HardwareStates.inVerbs(row.text()).ifPresent(state -> attributes.put(Keys.STATE, state));
                }
                default -> {}
            }
        }
        return attributes.build();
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
