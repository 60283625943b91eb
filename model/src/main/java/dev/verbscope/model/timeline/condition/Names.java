package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Unit;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the names in an expression stand for. */
final class Names {
    static final EventMask PACKETS = EventMask.of(EventKind.PACKET, EventKind.DELIVERY, EventKind.DROP);

    private static final String COUNTER = "counter";
    private static final String CONTEXT = "ctx";
    private static final List<String> HEADERS = List.of("bth.", "aeth.", "reth.", "deth.", "atomiceth.");

    private static final Map<String, Function<Event, @Nullable Value>> BUILT_IN = Map.of(
            "kind", event -> Value.text(event.kind().name()),
            "severity",
                    event -> new Value.Named(
                            event.severity().name(), event.severity().ordinal()),
            "summary", event -> Value.text(event.summary()),
            "step", event -> Value.number(event.index() + 1),
            "line", event -> event.line() > 0 ? Value.number(event.line()) : null,
            "time", event -> event.hasTime() ? new Value.Quantity(event.time(), Unit.NANOSECONDS) : null,
            "host", event -> nameOf(event.subject(), ObjectKind.HOST),
            "device", event -> nameOf(event.subject(), ObjectKind.DEVICE),
            "qp", event -> nameOf(event.subject(), ObjectKind.QP));

    /** Fields that most sources have. Others work too, but a near miss of one of these is taken for a slip. */
    static final List<String> COMMON_FIELDS = List.of(
            Keys.PSN,
            Keys.OPCODE,
            Keys.DEST_QP,
            Keys.SYNDROME,
            Keys.NAK,
            Keys.RETRANSMISSION,
            Keys.PAYLOAD,
            Keys.PACKET,
            Keys.WR_ID,
            Keys.WR_OPCODE,
            Keys.WC_STATUS,
            Keys.WC_OPCODE,
            Keys.WC_BYTE_LEN,
            Keys.WC_VENDOR_ERR,
            Keys.FROM,
            Keys.TO,
            Keys.ERRNO,
            Keys.QUIRK,
            Keys.REASON,
            Keys.OPERATION,
            Keys.MACHINE,
            Keys.STEP,
            Keys.TIMER,
            Keys.ASYNC_EVENT,
            Keys.ADDRESS,
            Keys.LENGTH);

    private Names() {}

    static Operand resolve(String name) {
        String lower = name.toLowerCase(Locale.ROOT).replaceFirst("^infiniband\\.", "");
        Function<Event, @Nullable Value> builtIn = BUILT_IN.get(lower);
        if (builtIn != null) {
            return new Operand.OfEvent(EventMask.ALL, builtIn);
        }
        return ofObject(lower)
                .orElseGet(() -> new Operand.OfEvent(maskOf(lower), event -> find(event.fields(), lower)));
    }

    static boolean isOfObject(String name) {
        return ofObject(name.toLowerCase(Locale.ROOT)).isPresent();
    }

    private static Optional<Operand> ofObject(String name) {
        int dot = name.indexOf('.');
        String owner = name.substring(0, Math.max(dot, 0));
        String rest = name.substring(dot + 1);
        if (owner.equals(COUNTER)) {
            return Optional.of(new Operand.OfObject(object -> find(rest, object.counters(), object.gauges())));
        } else if (owner.equals(CONTEXT)) {
            return Optional.of(new Operand.OfObject(object -> ContextFields.read(object, rest)));
        }
        return Stream.of(ObjectKind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(owner))
                .findFirst()
                .map(kind -> new Operand.OfObject(object -> object.id().kind() == kind
                        ? find(rest, object.attributes(), object.gauges(), object.counters())
                        : null));
    }

    private static EventMask maskOf(String field) {
        if (field.equals(Keys.NAK) || field.equals(Keys.RETRANSMISSION)) {
            return PACKETS.atLeast(Severity.NOTICE);
        }
        return HEADERS.stream().anyMatch(field::startsWith) ? PACKETS : EventMask.ALL;
    }

    private static @Nullable Value find(String name, Values... places) {
        for (Values values : places) {
            Value value = find(values, name);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    private static @Nullable Value find(Values values, String name) {
        for (int i = 0; i < values.size(); i++) {
            if (values.name(i).equalsIgnoreCase(name)) {
                return values.value(i);
            }
        }
        return null;
    }

    private static @Nullable Value nameOf(@Nullable ObjectId subject, ObjectKind kind) {
        ObjectId id = subject == null ? null : subject.enclosing(kind).orElse(null);
        if (id == null) {
            return null;
        }
        var number = Literals.number(id.name());
        return number.isPresent() ? new Value.Named(id.name(), number.getAsLong()) : Value.text(id.name());
    }

    /** The names that mean something whatever the source. */
    static NavigableSet<String> general() {
        var names = new TreeSet<>(BUILT_IN.keySet());
        names.addAll(COMMON_FIELDS);
        return names;
    }

    /** The names of a state's values, from the first few objects of each kind under each parent. */
    static void collect(State state, @Nullable ObjectId parent, NavigableSet<String> names) {
        for (ObjectKind kind : ObjectKind.values()) {
            for (ObjectId id : state.children(parent, kind).stream().limit(4).toList()) {
                state.object(id).ifPresent(object -> collect(object, names));
                collect(state, id, names);
            }
        }
    }

    private static void collect(ObjectState object, NavigableSet<String> names) {
        String owner = object.id().kind().name().toLowerCase(Locale.ROOT);
        object.attributes().forEach((name, _) -> names.add(owner + "." + name));
        object.gauges().forEach((name, _) -> names.add(owner + "." + name));
        object.counters().forEach((name, _) -> names.add(COUNTER + "." + name));
        ContextFields.names(object).forEach(name -> names.add(CONTEXT + "." + name));
    }
}
