package dev.verbscope.app.views.rings;

import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.ring.Failures;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.State;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which rings a moment shows, which of them is in the strip, and how far that is zoomed. */
final class RingsModel {
    private static final int FIRST_WINDOW = 16;
    private static final int MOST_RINGS = 8;

    private final Map<ShownRing.Key, SlotWindow> windows = new HashMap<>();
    private final Map<String, Layout> layouts = new HashMap<>();
    private final Set<String> asked = new HashSet<>();
    private @Nullable ObjectId anchor;
    private List<ShownRing> near = List.of();
    private List<ShownRing> far = List.of();
    private @Nullable ShownRing current;
    private OptionalInt slot = OptionalInt.empty();
    private @Nullable Moment shown;

    void show(Moment moment) {
        boolean moved = !moment.samePlace(shown);
        shown = moment;
        Optional<ObjectState> owner = owner(moment);
        anchor = owner.map(ObjectState::id).orElse(null);
        near = owner.map(each -> ringsOf(each, moment.state())).orElse(List.of());
        far = owner.flatMap(each -> each.attributes().link(Keys.PEER))
                .flatMap(moment.state()::object)
                .map(peer -> ringsOf(peer, moment.state()))
                .orElse(List.of());
        windows.keySet().removeIf(key -> find(key).isEmpty());

        Optional<Selection.OfSlot> pointed = pointedSlot(moment);
        Optional<ShownRing> pointedRing = pointed.flatMap(at -> find(new ShownRing.Key(at.object(), at.ring())))
                .filter(ring -> pointed.get().slot() < ring.ring().slots());
        Optional<ShownRing> kept = Optional.ofNullable(current).flatMap(ring -> find(ring.key()));
        boolean keptFits = kept.isPresent() && (!moved || ownedBySelection(kept.get(), moment));
        current = (moved ? pointedRing : Optional.<ShownRing>empty())
                .or(() -> keptFits
                        ? kept
                        : bothEnds().stream()
                                .filter(ring -> ownedBySelection(ring, moment))
                                .min(Comparator.comparing(ShownRing::blank)))
                .or(() -> kept.filter(this::isNear))
                .or(() -> near.stream().min(Comparator.comparing(ShownRing::blank)))
                .orElse(null);
        slot = pointedRing.isPresent() && pointedRing.get().is(current)
                ? OptionalInt.of(pointed.orElseThrow().slot())
                : OptionalInt.empty();
        if (moved && current != null) {
            (slot.isPresent() ? slot : current.index(Ring.PRODUCER)).ifPresent(at -> setWindow(window().showing(at)));
        }
    }

    private static boolean ownedBySelection(ShownRing ring, Moment moment) {
        return ring.key().owner().equals(moment.selection().object());
    }

    /** Picking a slot or a CQ among those on show leaves them on show. */
    private Optional<ObjectState> owner(Moment moment) {
        ObjectId selected = moment.selection().object();
        boolean among = bothEnds().stream().anyMatch(ring -> ownedBySelection(ring, moment));
        boolean inside = moment.selection() instanceof Selection.OfSlot
                || (selected != null && selected.kind() != ObjectKind.QP);
        return Optional.ofNullable(among && inside ? anchor : null)
                .flatMap(moment.state()::object)
                .or(() -> moment.object()
                        .filter(each -> each.id().kind() == ObjectKind.QP
                                || !each.rings().isEmpty()))
                .or(() -> Stream.of(ObjectKind.QP, ObjectKind.QUEUE, ObjectKind.CQ, ObjectKind.SRQ)
                        .flatMap(kind -> moment.nearest(kind).stream())
                        .filter(each -> !ringsOf(each, moment.state()).isEmpty())
                        .findFirst());
    }

    private List<ShownRing> ringsOf(ObjectState owner, State state) {
        Stream<ObjectState> linked = Stream.of(Keys.SRQ, Keys.SEND_CQ, Keys.RECV_CQ)
                .flatMap(key -> owner.attributes().link(key).stream())
                .distinct()
                .flatMap(id -> state.object(id).stream());
        return Stream.concat(Stream.of(owner), linked)
                .flatMap(each -> each.rings().stream()
                        .filter(ring -> ring.slots() > 0)
                        .map(ring ->
                                new ShownRing(each.id(), withFailures(ring), title(owner, each.id(), ring), layouts)))
                .limit(MOST_RINGS)
                .toList();
    }

    private Ring withFailures(Ring ring) {
        Layout layout = layouts.get(ring.layout());
        return layout == null ? ring : new Failures(layout).mark(ring);
    }

    /** A QP's two CQs are told apart by what they complete. */
    private static String title(ObjectState qp, ObjectId holder, Ring ring) {
        boolean sends =
                qp.attributes().link(Keys.SEND_CQ).filter(holder::equals).isPresent();
        boolean receives =
                qp.attributes().link(Keys.RECV_CQ).filter(holder::equals).isPresent();
        return (sends == receives ? "" : sends ? "send " : "recv ") + ring.name();
    }

    /** The selected slot, or else the one that the event wrote. */
    private static Optional<Selection.OfSlot> pointedSlot(Moment moment) {
        return moment.selection() instanceof Selection.OfSlot selected
                ? Optional.of(selected)
                : Optional.ofNullable(moment.event()).flatMap(Selection.OfSlot::writtenBy);
    }

    private Optional<ShownRing> find(ShownRing.Key key) {
        return bothEnds().stream().filter(ring -> ring.key().equals(key)).findFirst();
    }

    /** In an order that does not depend on which end is selected, so that stepping moves no dial. */
    List<ShownRing> bothEnds() {
        boolean swap = !near.isEmpty()
                && !far.isEmpty()
                && near.getFirst().key().owner().compareTo(far.getFirst().key().owner()) > 0;
        var byKey = new LinkedHashMap<ShownRing.Key, ShownRing>();
        Stream.concat((swap ? far : near).stream(), (swap ? near : far).stream())
                .forEach(ring -> byKey.putIfAbsent(ring.key(), ring));
        return List.copyOf(byKey.values());
    }

    List<ShownRing> currentEnd() {
        return current == null || isNear(current) ? near : far;
    }

    private boolean isNear(ShownRing ring) {
        return near.stream().anyMatch(ring::is);
    }

    /** The ids of the layouts that the rings use and that nobody has been asked to read yet. */
    List<String> takeUnreadLayouts() {
        return bothEnds().stream()
                .flatMap(ShownRing::layoutIds)
                .filter(asked::add)
                .toList();
    }

    void addLayout(Layout layout) {
        layouts.put(layout.id(), layout);
        if (shown != null) {
            show(shown);
        }
    }

    Optional<ShownRing> current() {
        return Optional.ofNullable(current);
    }

    /** Puts a ring in the strip. */
    void choose(ShownRing ring) {
        if (!ring.is(current)) {
            current = ring;
            slot = OptionalInt.empty();
        }
    }

    /** The marked slot of the current ring. */
    OptionalInt slot() {
        return slot;
    }

    SlotWindow window() {
        ShownRing ring = current().orElseThrow();
        SlotWindow known = windows.get(ring.key());
        int slots = ring.ring().slots();
        return known != null && known.slots() == slots
                ? known
                : new SlotWindow(slots, 0, FIRST_WINDOW)
                        .showing(ring.index(Ring.PRODUCER).orElse(0));
    }

    void setWindow(SlotWindow window) {
        windows.put(current().orElseThrow().key(), window);
    }
}
