package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Moves one source's cursor as a debugger does: by steps, to breakpoints, or at a steady pace, on any timeline. */
public final class Stepper {
    /** Faster playing takes several events in each move. */
    private static final int MOST_MOVES_A_SECOND = 25;

    private static final Duration STEP_GLIDE = Duration.millis(220);
    private static final String SPEED = "play.speed";

    private interface Move {
        Stop find(Timeline timeline, long from, List<Breakpoint> breakpoints, Progress progress);
    }

    private final Workbench workbench;
    private final Session session;
    private final Latest moves;
    private final Latest checks;
    private final PauseTransition beat = new PauseTransition();
    private final ReadOnlyBooleanWrapper playing = new ReadOnlyBooleanWrapper();
    private final BooleanProperty searching = new SimpleBooleanProperty();
    private final IntegerProperty speed;
    private final ReadOnlyObjectWrapper<@Nullable Stop> stop = new ReadOnlyObjectWrapper<>();

    /** Where the next move starts. A move that waits for another reads it when its own turn comes. */
    private volatile long origin;
    /** While following, the last index that has been checked for breakpoints. */
    private volatile long checked;

    private long playLimit = Long.MAX_VALUE;
    private Duration glide = Duration.ZERO;

    private Stepper(Workbench workbench) {
        this.workbench = workbench;
        session = workbench.session();
        moves = workbench.tasks().latest("Running");
        checks = workbench.tasks().latest();
        speed = new SimpleIntegerProperty(
                Math.max(1, workbench.settings().get(SPEED, Integer::valueOf).orElse(3)));
        speed.subscribe((_, value) -> workbench.settings().put(SPEED, value.toString()));
        beat.setOnFinished(_ -> playOn());
        session.followingProperty()
                .subscribe(following -> checked = session.timeline().end() - 1);
        session.momentProperty().subscribe(this::moved);
        session.timelineProperty().subscribe(this::halt);
        workbench.onClose(this::halt);
    }

    public static Stepper of(Workbench workbench) {
        return workbench.shared(Stepper.class, Stepper::new);
    }

    public void step(Stride stride, boolean forwards) {
        stopPlaying();
        glide = STEP_GLIDE;
        int count = forwards ? 1 : -1;
        move(
                (timeline, from, breakpoints, progress) ->
                        Stop.stepping(timeline, from, stride, count, breakpoints, progress),
                _ -> {});
    }

    /** Goes to the next breakpoint. With none ahead it goes to the end, and follows a timeline that still grows. */
    public void run(boolean forwards) {
        halt();
        glide = Duration.ZERO;
        searching.set(true);
        boolean growing = session.timeline().status().growing();
        move(
                (timeline, from, breakpoints, progress) -> {
                    try {
                        return Stop.running(
                                timeline,
                                from,
                                forwards ? timeline.end() - 1 : timeline.first(),
                                true,
                                breakpoints,
                                progress);
                    } finally {
                        workbench.tasks().later(0, () -> searching.set(false));
                    }
                },
                reached -> {
                    if (forwards && growing && reached.atEdge()) {
                        follow(reached.index());
                    }
                });
    }

    /** Moves on at the chosen speed, until a breakpoint or the end. At the end already, it starts again. */
    public void play() {
        Timeline timeline = session.timeline();
        if (session.cursor() >= timeline.end() - 1 && !timeline.status().growing()) {
            restart();
        }
        playTo(Long.MAX_VALUE);
    }

    /** Plays no further than an index. */
    public void playTo(long limit) {
        halt();
        playLimit = limit;
        playing.set(true);
        playOn();
    }

    /** Stops playing, searching and following, and leaves the cursor where it is. */
    public void pause() {
        halt();
        session.followingProperty().set(false);
    }

    public void restart() {
        halt();
        session.moveTo(session.timeline().first());
    }

    public ReadOnlyBooleanProperty playingProperty() {
        return playing.getReadOnlyProperty();
    }

    /** Whether there is anything to pause. */
    ObservableValue<Boolean> busy() {
        return playing.or(searching).or(session.followingProperty());
    }

    /** Events a second while playing. */
    public IntegerProperty speedProperty() {
        return speed;
    }

    /** How the last move ended, for as long as the cursor stays there. */
    public ReadOnlyObjectProperty<@Nullable Stop> stopProperty() {
        return stop.getReadOnlyProperty();
    }

    /** How long a view may take to animate the way to an index: no time unless a step or playing led there. */
    public Duration glideTo(long index) {
        Stop last = stop.get();
        return last != null && last.index() == index ? glide : Duration.ZERO;
    }

    private void playOn() {
        int count = Math.ceilDiv(speed.get(), MOST_MOVES_A_SECOND);
        Duration pause = Duration.seconds((double) count / speed.get());
        long limit = playLimit;
        glide = pause;
        move(
                (timeline, from, breakpoints, progress) -> {
                    Stop next = Stop.stepping(timeline, from, Stride.EVENT, count, breakpoints, progress);
                    return next.index() > limit ? new Stop(limit, null, false) : next;
                },
                reached -> {
                    if (reached.breakpoint() != null || reached.index() >= limit) {
                        stopPlaying();
                    } else if (reached.atEdge()
                            && !session.timeline().status().growing()
                            && reached.index() >= session.timeline().end() - 1) {
                        stopPlaying();
                    } else {
                        beat.setDuration(pause);
                        beat.playFromStart();
                    }
                });
    }

    private void move(Move move, Consumer<Stop> then) {
        session.followingProperty().set(false);
        Timeline timeline = session.timeline();
        List<Breakpoint> breakpoints = Breakpoints.of(workbench).enabled();
        origin = session.cursor();
        moves.request(progress -> move.find(timeline, origin, breakpoints, progress), reached -> {
            arrive(reached);
            then.accept(reached);
        });
    }

    private void arrive(Stop reached) {
        origin = reached.index();
        session.stepTo(reached.index());
        stop.set(reached);
    }

    private void follow(long checkedUpTo) {
        session.followingProperty().set(true);
        checked = checkedUpTo;
        check();
    }

    private void moved(Moment moment) {
        Stop last = stop.get();
        if (last != null && last.index() != session.cursor()) {
            stop.set(null);
        }
        if (session.followingProperty().get()) {
            check();
        }
    }

    /** Looks through what has come since the last look, and stops following at the first breakpoint in it. */
    private void check() {
        Timeline timeline = session.timeline();
        List<Breakpoint> breakpoints = Breakpoints.of(workbench).enabled();
        if (breakpoints.isEmpty()) {
            checked = timeline.end() - 1;
            return;
        }
        checks.request(
                progress -> Stop.running(
                        timeline, checked, Math.max(checked, timeline.end() - 1), true, breakpoints, progress),
                reached -> {
                    checked = Math.max(checked, reached.index());
                    if (reached.breakpoint() != null
                            && session.followingProperty().get()) {
                        glide = Duration.ZERO;
                        arrive(reached);
                    }
                });
    }

    private void stopPlaying() {
        beat.stop();
        if (playing.get()) {
            moves.cancel();
            playing.set(false);
        }
    }

    private void halt() {
        stopPlaying();
        moves.cancel();
        checks.cancel();
        searching.set(false);
    }
}
