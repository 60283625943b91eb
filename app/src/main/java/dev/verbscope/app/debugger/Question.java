package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/** The event that the user last asked "Why?" about. */
public final class Question {
    private final Workbench workbench;
    private final Latest searches;
    private final List<LongConsumer> listeners = new ArrayList<>();
    private OptionalLong waiting = OptionalLong.empty();

    private Question(Workbench workbench) {
        this.workbench = workbench;
        searches = workbench.tasks().latest("Looking for the cause");
    }

    public static Question of(Workbench workbench) {
        return workbench.shared(Question.class, Question::new);
    }

    /** The view is made by the first question, so a new listener hears of the one that is waiting. */
    public void onAsked(LongConsumer listener) {
        listeners.add(listener);
        waiting.ifPresent(listener);
    }

    public void ask(long index) {
        waiting = OptionalLong.of(index);
        listeners.forEach(listener -> listener.accept(index));
        workbench.reveal("why");
    }

    /** Asks about what is selected: how a QP came to its state, how a slot was filled, or else the current event. */
    void askAboutSelection() {
        switch (workbench.session().selection()) {
            case Selection.OfObject(ObjectId id)
            when id.kind() == ObjectKind.QP || id.kind() == ObjectKind.PORT -> askAboutState(id);
            case Selection.OfSlot slot ->
                askAboutLast(
                        Search.matching(
                                EventMask.of(EventKind.POST, EventKind.COMPLETION), event -> fills(event, slot)),
                        "Nothing on this timeline wrote that slot.");
            default -> ask(workbench.session().cursor());
        }
    }

    public void askAboutState(ObjectId id) {
        askAboutLast(
                Search.matching(EventMask.of(EventKind.STATE_CHANGE), event -> id.equals(event.subject())),
                Looks.name(id) + " has not been seen to change its state.");
    }

    private static boolean fills(Event event, Selection.OfSlot slot) {
        Values fields = event.fields();
        return slot.object().equals(fields.link(Keys.RING_OWNER).orElse(event.subject()))
                && fields.text(Keys.RING).equals(Optional.of(slot.ring()))
                && fields.number(Keys.SLOT).equals(OptionalLong.of(slot.slot()));
    }

    private void askAboutLast(Search.Matcher matcher, String otherwise) {
        Timeline timeline = workbench.session().timeline();
        long cursor = workbench.session().cursor();
        searches.replace(
                progress -> Search.previous(timeline, cursor + 1, matcher, progress),
                found -> found.ifPresentOrElse(
                        event -> ask(event.index()), () -> workbench.notices().info(otherwise)));
    }
}
