package dev.verbscope.app.workbench.session;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a view needs to draw: a timeline, a position in it with its states already fetched, and the selection.
 *
 * @param first the first index that has not aged out
 * @param end one past the last index to show: the timeline's end, or the cursor's event while the future is hidden
 * @param index the cursor; below {@code first} only when there is no event
 * @param state every object after the cursor's event
 * @param before what to mark changes against: the state where the last step began, or else before the cursor's event
 */
public record Moment(
        Timeline timeline,
        Status status,
        long first,
        long end,
        long index,
        @Nullable Event event,
        State state,
        State before,
        Selection selection) {

    /** The selected object, or the one that the selection belongs to, if it exists now. */
    public Optional<ObjectState> object() {
        return Optional.ofNullable(selection.object()).flatMap(state::object);
    }

    /** The selected object if it is of this kind; or else one of the kind near it; or else any. */
    public Optional<ObjectState> nearest(ObjectKind kind) {
        for (ObjectId scope = selection.object(); scope != null; scope = scope.parent()) {
            Optional<ObjectState> found = scope.kind() == kind ? state.object(scope) : firstUnder(scope, kind);
            if (found.isPresent()) {
                return found;
            }
        }
        return firstUnder(null, kind);
    }

    private Optional<ObjectState> firstUnder(@Nullable ObjectId parent, ObjectKind kind) {
        List<ObjectId> direct = state.children(parent, kind);
        if (!direct.isEmpty()) {
            return state.object(direct.getFirst());
        }
        return Stream.of(ObjectKind.HOST, ObjectKind.SWITCH, ObjectKind.DEVICE)
                .flatMap(holder -> state.children(parent, holder).stream())
                .flatMap(holder -> firstUnder(holder, kind).stream())
                .findFirst();
    }

    /** Whether the other moment has the same timeline, cursor and selection, and so differs at most in its extent. */
    public boolean samePlace(@Nullable Moment other) {
        return other != null
                && timeline.equals(other.timeline)
                && index == other.index
                && selection.equals(other.selection);
    }
}
