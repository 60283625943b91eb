package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.Quantities;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A structure that can be shown, and where it came from.
 *
 * @param before its bytes before the step, if it existed then
 * @param selection what selects it; null for an event's structure, which no selection names
 */
record Subject(
        Key key,
        Structure structure,
        @Nullable Bytes before,
        @Nullable Selection selection) {
    private static final int FURTHEST_BACK = 4096;

    /** Stays the same from step to step. */
    record Key(@Nullable ObjectId owner, String name) {}

    /** All that a moment has to show, the most wanted first. */
    static List<Subject> of(Moment moment) {
        Optional<ObjectState> selected = moment.object();
        Stream<Subject> own = selected.stream().flatMap(object -> ofOwner(object, moment));
        Stream<Subject> found = switch (moment.selection()) {
            case Selection.OfSlot slot -> Stream.concat(ofSlot(slot, moment), own);
            case Selection.OfStructure chosen ->
                own.sorted(Comparator.comparing(each -> !each.key.name.equals(chosen.structure())));
            case Selection.OfEvent _, Selection.None _ -> Stream.concat(ofEvent(moment), own);
            case Selection.OfObject _, Selection.OfMemory _ -> own;
        };
        List<Subject> subjects = distinct(found);
        return subjects.isEmpty() ? distinct(nearby(moment)) : subjects;
    }

    /** So that the pane is not empty. An object that the user picked never has another's bytes shown for it. */
    private static Stream<Subject> nearby(Moment moment) {
        ObjectId selected = moment.selection().object();
        boolean holder =
                selected == null || Set.of(ObjectKind.HOST, ObjectKind.DEVICE).contains(selected.kind());
        Stream<ObjectState> objects = holder
                ? Stream.of(ObjectKind.QP, ObjectKind.DUMP).flatMap(kind -> moment.nearest(kind).stream())
                : moment.object().stream();
        return Stream.concat(holder ? ofEvent(moment) : Stream.empty(), objects.flatMap(each -> ofOwner(each, moment)));
    }

    private static List<Subject> distinct(Stream<Subject> subjects) {
        var seen = new HashSet<Key>();
        return subjects.filter(subject -> seen.add(subject.key)).toList();
    }

    /** An object's contexts, then its rings' latest entries, then the rings' headers, which say the least. */
    private static Stream<Subject> ofOwner(ObjectState object, Moment moment) {
        return Stream.concat(ofObject(object, moment.before()), latestEntries(object, moment))
                .sorted(Comparator.comparing(each -> each.key.name.endsWith(" header")));
    }

    private static Stream<Subject> ofObject(ObjectState object, State before) {
        return object.structures().stream()
                .map(structure -> new Subject(
                        new Key(object.id(), structure.name()),
                        structure,
                        earlier(before, object.id(), structure.name()),
                        new Selection.OfStructure(object.id(), structure.name(), "")));
    }

    private static Stream<Subject> ofEvent(Moment moment) {
        Event event = moment.event();
        if (event == null) {
            return Stream.empty();
        }
        Stream<Subject> carried = event.structures().stream()
                .map(structure -> new Subject(
                        new Key(event.subject(), structure.name()),
                        structure,
                        earlier(moment.before(), event.subject(), structure.name()),
                        null));
        return Stream.concat(carried, Selection.OfSlot.writtenBy(event).stream().flatMap(slot -> ofSlot(slot, moment)));
    }

    /** The entry that was last written to each of an object's rings, or where that is not known the first. */
    private static Stream<Subject> latestEntries(ObjectState object, Moment moment) {
        return object.rings().stream()
                .filter(ring -> ring.slots() > 0)
                .flatMap(ring -> IntStream.of(Math.floorMod(
                                ring.indices().number(Ring.PRODUCER).orElse(1) - 1, ring.slots()))
                        .filter(slot -> ring.status(slot) != SlotStatus.EMPTY)
                        .boxed()
                        .flatMap(slot -> ofSlot(new Selection.OfSlot(object.id(), ring.name(), slot), moment)));
    }

    private static Stream<Subject> ofSlot(Selection.OfSlot slot, Moment moment) {
        // What a slot held on an earlier lap is another entry, so a new one is not compared with it.
        Bytes before = ring(slot, moment.before())
                .filter(ring ->
                        ring.status(slot.slot()) != SlotStatus.EMPTY && ring.status(slot.slot()) != SlotStatus.DONE)
                .map(ring -> ring.entry(slot.slot()).bytes())
                .orElse(null);
        return ring(slot, moment.state()).stream()
                .map(ring -> ring.entry(slot.slot()))
                .map(entry -> new Subject(new Key(slot.object(), entry.name()), entry, before, slot));
    }

    private static Optional<Ring> ring(Selection.OfSlot slot, State state) {
        return state.object(slot.object())
                .flatMap(owner -> owner.ring(slot.ring()))
                .filter(ring -> slot.slot() < ring.slots());
    }

    private static @Nullable Bytes earlier(State before, @Nullable ObjectId owner, String name) {
        return Optional.ofNullable(owner)
                .flatMap(before::object)
                .flatMap(object -> object.structure(name))
                .map(Structure::bytes)
                .orElse(null);
    }

    /** What a chosen layout holds for: this structure, or all the slots of a ring whose layout was guessed. */
    Key layoutKey() {
        return selection instanceof Selection.OfSlot slot && structure.guessed()
                ? new Key(slot.object(), slot.ring())
                : key;
    }

    /** The structures of the latest event before a moment's that has any, of the selected object if there is one. This may be slow. */
    static List<Subject> lastSeen(Moment moment) {
        ObjectId object = moment.selection() instanceof Selection.OfEvent
                ? null
                : moment.selection().object();
        Predicate<Event> fits = event -> !event.structures().isEmpty()
                && (object == null
                        || (event.subject() != null && event.subject().within(object)));
        var latest = new ArrayDeque<Event>();
        for (long reach = 16; latest.isEmpty() && reach <= FURTHEST_BACK; reach *= 16) {
            moment.timeline()
                    .scan(
                            moment.index() - reach,
                            moment.index() + 1,
                            EventMask.ALL,
                            event -> !fits.test(event) || latest.add(event));
        }
        return latest.isEmpty()
                ? List.of()
                : latest.getLast().structures().stream()
                        .map(each -> new Subject(
                                new Key(latest.getLast().subject(), each.name()),
                                since(each, latest.getLast(), moment),
                                null,
                                null))
                        .toList();
    }

    private static Structure since(Structure structure, Event event, Moment moment) {
        String note =
                event.index() == moment.index() ? "" : "From step " + Quantities.grouped(event.index() + 1) + ". ";
        return new Structure(
                structure.name(),
                structure.layout(),
                structure.bytes(),
                structure.guessed(),
                structure.rivals(),
                (note + structure.note()).strip());
    }

    String label() {
        String owner = key.owner == null ? key.name : key.owner.label();
        return owner.startsWith(key.name) ? owner : key.name + " · " + owner;
    }
}
