package dev.verbscope.backends.capture.log;

import dev.verbscope.backends.capture.dump.LogLine;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.diagnose.log.Message;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes to the journal: gives events their lines and times, names objects, and keeps a flood from filling memory. */
final class Entries {
    static final ObjectId HOST = ObjectId.host("host");
    /** So many messages of one signature become events; the rest are counted. */
    static final int MOST_ALIKE = 1000;

    private static final int LONGEST_SUMMARY = 600;
    /** A dump that names only its driver is of the device that was named this few lines before. */
    private static final int SAME_REPORT = 8;

    private static final class Flood {
        private final Message message;
        private long seen;
        private long firstLeftOut;

        Flood(Message message) {
            this.message = message;
        }
    }

    private record Named(ObjectId device, long line) {}

    private final Map<ObjectId, Named> lastNamed = new HashMap<>();
    private final Journal journal;
    private final Stamps stamps = new Stamps();
    private final Map<String, Flood> floods = new LinkedHashMap<>();

    Entries(Journal journal) {
        this.journal = journal;
    }

    ObjectId host(LogLine line) {
        return line.host().isEmpty() ? HOST : ObjectId.host(line.host());
    }

    ObjectId device(LogLine line, String name) {
        return host(line).child(ObjectKind.DEVICE, name.isEmpty() ? "device" : name);
    }

    Optional<ObjectState> object(ObjectId id) {
        return journal.current().object(id);
    }

    void update(ObjectId id, UnaryOperator<ObjectState> change) {
        journal.put(change.apply(object(id).orElse(ObjectState.of(id))));
    }

    void describe(ObjectId id, Values attributes) {
        update(
                id,
                object -> object.withAttributes(
                        object.attributes().toBuilder().putAll(attributes).build()));
    }

    long append(LogLine line, Event.Builder event) {
        if (line.stamped()) {
            event.field(Keys.STAMP, Value.text(line.stamp()));
        }
        return journal.append(event.line(line.number()).time(stamps.time(line.stamp())));
    }

    void message(MessageLines.Found found) {
        if (admit(found.line(), found.message())) {
            String text = found.text();
            String summary = text.length() > LONGEST_SUMMARY ? text.substring(0, LONGEST_SUMMARY) + "…" : text;
            append(found.line(), told(Event.of(EventKind.LOG_LINE, summary), found.line(), found.message()));
        }
    }

    /** Counts a message, and returns whether it is to become an event. */
    boolean admit(LogLine line, Message message) {
        Flood flood = floods.computeIfAbsent(message.signature(), _ -> new Flood(message));
        if (++flood.seen == MOST_ALIKE + 1) {
            flood.firstLeftOut = line.number();
        }
        return flood.seen <= MOST_ALIKE;
    }

    /** Gives an event a message's fields, and as its subject the object that the message names. */
    Event.Builder told(Event.Builder event, LogLine line, Message message) {
        return event.severity(message.severity()).fields(message.fields()).subject(subject(line, message.fields()));
    }

    private @Nullable ObjectId subject(LogLine line, Values fields) {
        String name =
                fields.text(Message.DEVICE).or(() -> fields.text(Keys.DRIVER)).orElse("");
        Value qpn = fields.get(Keys.QPN);
        Value cqn = fields.get("cqn");
        if (name.isEmpty() && qpn == null && cqn == null) {
            return null;
        }
        Value driver = fields.get(Keys.DRIVER);
        ObjectId id = device(line, name);
        if (driver != null) {
            ObjectId nameless = device(line, driver.display());
            Named named = lastNamed.get(nameless);
            if (qpn != null
                    && object(nameless.child(ObjectKind.QP, qpn.asLong().orElse(0)))
                            .isPresent()) {
                id = nameless; // irdma's dumps name no device.
            } else if (!id.equals(nameless)) {
                lastNamed.put(nameless, new Named(id, line.number()));
            } else if (named != null && line.number() - named.line() <= SAME_REPORT) {
                id = named.device();
            }
        }
        describe(id, driver == null ? Values.NONE : Values.of(Keys.DRIVER, driver.plain()));
        if (qpn != null) {
            id = id.child(ObjectKind.QP, qpn.asLong().orElse(0));
            describe(id, Values.of(Keys.QPN, qpn));
        } else if (cqn != null) {
            id = id.child(ObjectKind.CQ, cqn.asLong().orElse(0));
            describe(id, Values.NONE);
        }
        return id;
    }

    /** Ends with one event for each flood, which stands for the lines that were left out. */
    void finish() {
        for (Flood flood : floods.values()) {
            long more = flood.seen - MOST_ALIKE;
            if (more > 0) {
                String what = flood.message
                        .fields()
                        .text(Keys.WC_STATUS)
                        .or(() -> flood.message.fields().text(Message.KIND))
                        .orElse("");
                journal.append(Event.of(
                                EventKind.LOG_LINE,
                                Words.count(more, "more message") + " of " + what + ", from this line on")
                        .line(flood.firstLeftOut)
                        .severity(flood.message.severity())
                        .fields(flood.message.fields())
                        .field(Message.REPEATS, Value.count(more)));
            }
        }
    }
}
