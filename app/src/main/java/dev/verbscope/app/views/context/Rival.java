package dev.verbscope.app.views.context;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Decoded;
import dev.verbscope.model.layout.Role;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A structure to compare with, and what to call it. */
record Rival(String label, @Nullable ObjectId owner, Map<Role, Long> known, Structure structure) {
    private static final int MOST = 40;

    /** The structures of every object at a position, then those that were dumped at other times. This may be slow. */
    static List<Rival> in(Timeline timeline, State state, long index, String source) {
        Stream<Rival> held = state.ids().stream()
                .flatMap(id -> state.object(id).stream())
                .flatMap(object -> object.structures().stream()
                        .map(each -> new Rival(
                                source + object.id() + " · " + each.name(),
                                object.id(),
                                knownOf(object.id(), state),
                                each)));
        var dumps = Search.matching(EventMask.of(EventKind.DUMP));
        Stream<Rival> dumped = Stream.concat(
                        Search.before(timeline, index + 1, dumps, MOST, Progress.NONE).stream(),
                        Search.after(timeline, index, dumps, MOST, Progress.NONE).stream())
                .flatMap(event -> dumpedBy(event, timeline).stream()
                        .map(each -> new Rival(
                                source + (event.line() > 0 ? "line " + event.line() : "step " + (event.index() + 1))
                                        + " · " + each.name(),
                                event.subject(),
                                knownOf(event.subject(), timeline.stateAt(timeline.end() - 1)),
                                each)));
        var seen = new HashSet<Bytes>();
        return Stream.concat(dumped, held)
                .filter(each -> seen.add(each.structure.bytes()))
                .limit(4 * MOST)
                .toList();
    }

    /** A dumped context is kept on its object, and anything else on the event. */
    private static List<Structure> dumpedBy(Event event, Timeline timeline) {
        return !event.structures().isEmpty() || event.subject() == null
                ? event.structures()
                : timeline.stateAt(event.index())
                        .object(event.subject())
                        .map(ObjectState::structures)
                        .orElse(List.of());
    }

    /** Few contexts hold their own QP's number, but the source may know it. */
    static Map<Role, Long> knownOf(@Nullable ObjectId owner, State state) {
        OptionalLong qpn = Optional.ofNullable(owner)
                .flatMap(state::object)
                .map(ObjectState::attributes)
                .orElse(Values.NONE)
                .number(Keys.QPN);
        return qpn.isPresent() ? Map.of(Role.QPN, qpn.getAsLong()) : Map.of();
    }

    /** Reads a file or a paste to its end. */
    static List<Rival> in(Input input) {
        try (Timeline timeline = Sources.open(input)) {
            timeline.awaitEnd();
            long last = timeline.end() - 1;
            List<Rival> found =
                    in(timeline, timeline.stateAt(last), last, input.name().replaceFirst(".*/", "") + ": ");
            if (found.isEmpty()) {
                throw new InputException(input.name(), "there is no dump in it");
            }
            return found;
        }
    }

    /** Those most like the sheet's structure first, without the structure itself. */
    static List<Rival> ranked(List<Rival> rivals, Sheet sheet, boolean otherEnd) {
        Structure own = sheet.subject().structure();
        ObjectId owner = sheet.subject().key().owner();
        return rivals.stream()
                .filter(each -> !(Objects.equals(each.owner, owner)
                        && each.structure.bytes().equals(own.bytes())))
                .sorted(Comparator.<Rival, Boolean>comparing(each ->
                                each.structure.bytes().length() != own.bytes().length())
                        .thenComparing(each -> otherEnd == Objects.equals(each.owner, owner))
                        .thenComparing(each -> !Objects.equals(each.structure.layout(), own.layout())))
                .limit(MOST)
                .toList();
    }

    /** Through the sheet's layout, unless this has one of its own that is more than a guess. */
    Decoded decode(Catalog catalog, Sheet sheet) {
        String id = structure.layout();
        boolean fits = sheet.hasLayout()
                && structure.bytes().length()
                        == sheet.subject().structure().bytes().length();
        return (id == null || (structure.guessed() && fits) ? sheet.layout() : catalog.get(id))
                .decode(structure.bytes());
    }
}
