package dev.verbscope.app.workbench;

import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What every {@link Workbench} does, whatever window it is in: it holds one source and feeds its views. */
public abstract class Desk implements Workbench {
    /** How long a dragged cursor must rest before every view catches up. */
    private static final long REST_MILLIS = 60;

    private static final int VIEWS_PER_TURN = 2;

    private final Session session;
    private final Tasks tasks;
    private final Notices notices;
    private final Commands commands = new Commands();
    private final Map<Class<?>, Object> shared = new HashMap<>();
    private final List<BooleanSupplier> closeChecks = new ArrayList<>();
    private final List<Runnable> closeActions = new ArrayList<>();
    private final SequencedMap<View, @Nullable Moment> inSight = new LinkedHashMap<>();

    protected Desk(Timeline timeline, Tasks windowTasks, Notices notices) {
        this.notices = notices;
        tasks = windowTasks.branch();
        session = new Session(timeline, tasks);
        session.momentProperty().subscribe((_, to) -> moved(to));
    }

    /** Says which views can be seen. They are shown every moment from now on, and the others none. */
    public final void setInSight(Collection<View> views) {
        inSight.keySet().retainAll(views);
        views.forEach(view -> inSight.putIfAbsent(view, null));
        feed(inSight.size());
    }

    /** While the cursor is dragged, the views take turns, so that no one frame has to pay for them all. */
    private void moved(Moment to) {
        if (!session.scrubbing()) {
            feed(inSight.size());
            return;
        }
        feed(VIEWS_PER_TURN);
        tasks.later(REST_MILLIS, () -> {
            if (to.index() == session.moment().index()) {
                feed(inSight.size());
            }
        });
    }

    /** Shows the moment to the views that have waited longest. */
    private void feed(int most) {
        for (View view : inSight.keySet().stream().limit(most).toList()) {
            // A view may move the cursor or hide another, so both are read afresh for each.
            Moment moment = session.moment();
            if (inSight.containsKey(view) && !moment.equals(inSight.putLast(view, moment))) {
                guarded(() -> view.show(moment));
            }
        }
    }

    /** One part's fault must not keep the others from their turn. */
    protected final void guarded(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException failure) {
            notices.failure(failure);
        }
    }

    /** Asks the user first, if closing would lose anything. */
    public final boolean mayClose() {
        return List.copyOf(closeChecks).stream().allMatch(BooleanSupplier::getAsBoolean);
    }

    public void close() {
        inSight.clear();
        List.copyOf(closeActions).forEach(this::guarded);
        session.close();
        tasks.close();
    }

    @Override
    public final Session session() {
        return session;
    }

    @Override
    public final Commands commands() {
        return commands;
    }

    @Override
    public final Tasks tasks() {
        return tasks;
    }

    @Override
    public final Notices notices() {
        return notices;
    }

    @Override
    public final <T> T shared(Class<T> type, Function<Workbench, T> maker) {
        // Not computeIfAbsent: a maker may ask for other shared objects.
        Object known = shared.get(type);
        if (known == null) {
            known = maker.apply(this);
            shared.put(type, known);
        }
        return type.cast(known);
    }

    @Override
    public final void beforeClose(BooleanSupplier mayClose) {
        closeChecks.add(mayClose);
    }

    @Override
    public final void onClose(Runnable action) {
        closeActions.add(action);
    }
}
