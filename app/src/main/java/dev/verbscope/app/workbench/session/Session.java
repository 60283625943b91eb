package dev.verbscope.app.workbench.session;

import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableMap;
import org.jspecify.annotations.Nullable;

/**
 * A timeline with the one cursor and the one selection that all its views share. Changes take effect here at once;
 * the {@link #moment} follows when its states have been fetched. Use it on the FX thread.
 */
public final class Session {
    private static final long NOWHERE = Long.MIN_VALUE;

    private final Tasks tasks;
    private final Latest fetches;
    private final History history = new History();
    private final ReadOnlyObjectWrapper<Timeline> timeline = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Moment> moment = new ReadOnlyObjectWrapper<>();
    private final ObjectProperty<@Nullable Path> file = new SimpleObjectProperty<>();
    private final BooleanProperty following = new SimpleBooleanProperty();
    private final BooleanProperty futureHidden = new SimpleBooleanProperty();
    private final ObservableMap<String, List<Mark>> marks = FXCollections.observableHashMap();
    private final Growth growth;
    private Fetched fetched;
    private Selection selection = Selection.NONE;
    private long wanted;
    private long steppedFrom = NOWHERE;
    private boolean placed;
    private boolean scrubbing;

    /** Takes the timeline over: {@link #close} closes it. */
    public Session(Timeline opened, Tasks tasks) {
        this.tasks = tasks;
        fetches = tasks.latest();
        growth = new Growth(tasks, this::refresh);
        fetched = new Fetched(opened, -1, NOWHERE, null, Snapshot.EMPTY, Snapshot.EMPTY);
        watch(opened);
        publish();
        following.subscribe(this::refresh);
        futureHidden.subscribe(this::refresh);
        refresh();
    }

    public Timeline timeline() {
        return timeline.get();
    }

    public ReadOnlyObjectProperty<Timeline> timelineProperty() {
        return timeline.getReadOnlyProperty();
    }

    /** The file that this was opened from or saved to; null for a pipe, a paste, an example or a host. */
    public ObjectProperty<@Nullable Path> fileProperty() {
        return file;
    }

    /** The source's name without its folders. */
    public String title() {
        Path path = file.get();
        return path != null && path.getFileName() != null
                ? path.getFileName().toString()
                : timeline().source().title();
    }

    /** What to begin the name of a file with that is saved from this source. */
    public String fileStem() {
        return title().replaceFirst(".*[/\\\\]", "")
                .replaceFirst("\\.\\w+$", "")
                .replaceAll("[^\\p{L}\\p{N}._-]+", "-");
    }

    /** What the views show now. */
    public Moment moment() {
        return moment.get();
    }

    public ReadOnlyObjectProperty<Moment> momentProperty() {
        return moment.getReadOnlyProperty();
    }

    /** The index of the current event, or one before the first if there is none. */
    public long cursor() {
        Timeline current = timeline();
        long last = current.end() - 1;
        return following.get() ? last : Math.min(Math.max(wanted, current.first()), last);
    }

    /**
     * Moves the cursor and stops following. Views mark what that one event changed. An index that a growing timeline
     * does not have yet is reached when it does.
     */
    public void moveTo(long index) {
        move(index, NOWHERE);
    }

    /** As {@link #moveTo}, but views mark all that differs from where the cursor was. */
    public void stepTo(long index) {
        move(index, index == cursor() ? steppedFrom : cursor());
    }

    /** As {@link #moveTo}, for a drag: more such moves are about to follow, and views may skip some. */
    public void scrubTo(long index) {
        moveTo(index);
        scrubbing = true;
    }

    /** Whether the last thing done was a {@link #scrubTo}. */
    public boolean scrubbing() {
        return scrubbing;
    }

    /** Goes to an event and selects it, as a place that {@link #back} returns from. */
    public void showEvent(long index) {
        goTo(index, new Selection.OfEvent(selection.object(), ""));
    }

    /** Moves and selects together, as a place that {@link #back} returns from. */
    public void goTo(long index, Selection next) {
        history.leave(place(), new History.Place(index, next));
        selection = next;
        moveTo(index);
    }

    public Selection selection() {
        return selection;
    }

    public void select(ObjectId id) {
        select(new Selection.OfObject(id));
    }

    public void select(Selection next) {
        history.leave(place(), new History.Place(cursor(), next));
        selection = next;
        scrubbing = false;
        placed = true;
        refresh();
    }

    /** Starts at a place, unless someone has moved or selected already. */
    public void suggest(long index, Selection first) {
        if (!placed) {
            wanted = index;
            selection = first;
            refresh();
        }
    }

    /** Moves and selects, leaving nothing for {@link #back} to return to. */
    public void start(long index, Selection first) {
        selection = first;
        moveTo(index);
    }

    /** Runs an action when the {@link #moment} has caught up with the cursor. */
    public void onceCurrent(Runnable action) {
        fetches.onceDone(action);
    }

    /** Whether the cursor or the selection has been set, by more than a suggestion. */
    public boolean placed() {
        return placed;
    }

    /** Whether the cursor keeps to the end as the timeline grows. Turning it off leaves the cursor where it is. */
    public BooleanProperty followingProperty() {
        return following;
    }

    /** Whether views stop at the cursor, so that a lesson can ask what comes next. */
    public BooleanProperty futureHiddenProperty() {
        return futureHidden;
    }

    /** The timeline bar's marks, under a name for each feature that sets some. */
    public ObservableMap<String, List<Mark>> marks() {
        return marks;
    }

    public void back() {
        history.back(place()).ifPresent(this::restore);
    }

    public void forward() {
        history.forward(place()).ifPresent(this::restore);
    }

    public ObservableValue<Boolean> canGoBack() {
        return history.canGoBack();
    }

    public ObservableValue<Boolean> canGoForward() {
        return history.canGoForward();
    }

    /** Takes over another timeline, as after a rerun, and closes the old one. The cursor and selection stay. */
    public void replace(Timeline next) {
        Timeline old = timeline();
        wanted = old.status().growing() ? wanted : cursor();
        steppedFrom = NOWHERE;
        fetches.cancel();
        marks.clear();
        watch(next);
        refresh();
        retire(old);
    }

    public void close() {
        growth.stop();
        retire(timeline());
    }

    private void retire(Timeline old) {
        tasks.excuseRunning();
        tasks.latest()
                .request(
                        _ -> {
                            old.close();
                            return old;
                        },
                        _ -> {});
    }

    private History.Place place() {
        return new History.Place(cursor(), selection);
    }

    private void restore(History.Place place) {
        start(place.index(), place.selection());
    }

    private void move(long index, long from) {
        scrubbing = false;
        following.set(false);
        wanted = index;
        steppedFrom = from;
        placed = true;
        refresh();
    }

    private void watch(Timeline next) {
        growth.watch(next);
        timeline.set(next);
    }

    private void refresh() {
        Timeline current = timeline();
        long index = cursor();
        if (following.get() && index != wanted) {
            steppedFrom = fetched.event() == null ? NOWHERE : fetched.index();
            wanted = index;
        }
        long from = steppedFrom == NOWHERE ? index - 1 : steppedFrom;
        Fetched known = fetched;
        if (known.timeline().equals(current) && known.index() == index && known.from() == from) {
            fetches.cancel();
            publish();
            return;
        }
        fetches.request(_ -> known.next(current, index, from), result -> {
            fetched = result;
            publish();
        });
    }

    private void publish() {
        Event event = fetched.event();
        if (selection instanceof Selection.OfEvent chosen && event != null && event.subject() != null) {
            selection = new Selection.OfEvent(event.subject(), chosen.field());
        }
        Moment next = fetched.moment(selection, futureHidden.get());
        if (!next.equals(moment.get())) {
            moment.set(next);
        }
    }
}
