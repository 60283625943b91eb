package dev.verbscope.app.debugger;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.scenario.Steering;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.stream.LongStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Acts on a paused simulation. Each act is written into the scenario, whose new future then replaces the old. */
public final class Acting {
    private static final EventMask EFFECTS = EventMask.of(
            EventKind.DROP,
            EventKind.DELIVERY,
            EventKind.STATE_CHANGE,
            EventKind.MODIFY,
            EventKind.REFUSED,
            EventKind.POST);

    /** An act's effect follows within this many events, if it has one. */
    private static final int NEAR = 10_000;

    /** What can be done to a packet in flight. */
    public enum Harm {
        DROP("Drop"),
        DUPLICATE("Duplicate"),
        CORRUPT("Corrupt"),
        REORDER("Hold back");

        private final String verb;

        Harm(String verb) {
            this.verb = verb;
        }

        public String verb() {
            return verb;
        }

        String op(Steering.InFlight packet) {
            return "{op: " + name().toLowerCase(Locale.ROOT) + ", packet: " + packet.number() + "}";
        }
    }

    private record Act(long index, String op) {}

    private record Branch(long index, String text) {}

    private record Undo(long cursor, String before, String after) {}

    private final Workbench workbench;
    private final Session session;
    private final Latest acts;
    private final ObservableList<Undo> undos = FXCollections.observableArrayList();

    private Acting(Workbench workbench) {
        this.workbench = workbench;
        session = workbench.session();
        acts = workbench.tasks().latest("Starting a new future");
    }

    public static Acting of(Workbench workbench) {
        return workbench.shared(Acting.class, Acting::new);
    }

    /** Whether this source can be acted on at all. */
    public boolean possible() {
        return session.timeline().ability(Steering.class).isPresent();
    }

    /**
     * Does an operation to a QP at the cursor.
     *
     * @param keys the operation's keys besides those that name the QP, such as "op: modify_qp, state: ERR"
     */
    public void on(ObjectId qp, String keys) {
        long cursor = session.cursor();
        act(steering -> new Act(
                cursor,
                "{"
                        + keys.replaceFirst(
                                "^(op: \\w+)",
                                "$1, "
                                        + Matcher.quoteReplacement(steering.target(qp)
                                                .orElseThrow(() -> new InputException(
                                                        Looks.name(qp) + " is not a QP of the scenario."))))
                        + "}"));
    }

    /** What the user typed, as one YAML value whatever it holds. */
    public static String quoted(String typed) {
        return typed.strip().matches("\\w+")
                ? typed.strip()
                : "'" + typed.strip().replace("'", "''") + "'";
    }

    /** Harms the packet that would arrive next. */
    void harmNext(Harm harm) {
        long cursor = session.cursor();
        act(steering -> new Act(
                cursor,
                harm.op(steering.inFlight(cursor).stream()
                        .findFirst()
                        .orElseThrow(() -> new InputException(
                                "No packet is in flight at this step. Step by packet to send one.")))));
    }

    /** Harms the packet of a PACKET event: at the cursor if it is in flight there, and otherwise as it leaves. */
    public void harm(Harm harm, long packetEvent) {
        long cursor = session.cursor();
        act(steering -> LongStream.of(cursor, packetEvent)
                .boxed()
                .flatMap(index -> steering.inFlight(index).stream()
                        .filter(packet -> packet.event() == packetEvent)
                        .map(packet -> new Act(index, harm.op(packet))))
                .findFirst()
                .orElseThrow(() ->
                        new InputException("That packet is not in flight at any moment when an act could reach it.")));
    }

    /** The acts for a packet's own event or for its delivery; none for any other, or if the source allows none. */
    public List<Command> offers(Event event) {
        if (!possible() || (event.kind() != EventKind.PACKET && event.kind() != EventKind.DELIVERY)) {
            return List.of();
        }
        long sent = event.kind() == EventKind.PACKET ? event.index() : event.cause();
        return Arrays.stream(Harm.values())
                .map(harm -> Command.of("act.this." + harm, harm.verb() + " this packet", () -> harm(harm, sent)))
                .toList();
    }

    ObservableValue<Boolean> canUndo() {
        return Bindings.isNotEmpty(undos);
    }

    void undo() {
        Undo last = undos.getLast();
        Script script = Script.of(workbench);
        if (!last.after().equals(script.text())) {
            workbench
                    .notices()
                    .warn("The scenario has been edited since that act. Delete its line under 'interrupts' instead.");
            undos.clear();
            return;
        }
        undos.removeLast();
        script.replace(last.before(), () -> session.moveTo(last.cursor()));
    }

    private void act(Function<Steering, Act> plan) {
        Script script = Script.of(workbench);
        Steering steering = session.timeline().ability(Steering.class).orElseThrow();
        String before = script.text();
        if (!script.current()) {
            workbench.notices().warn("The scenario as edited has not run. Mend it first.");
            return;
        }
        Stepper.of(workbench).pause();
        long cursor = session.cursor();
        acts.replace(
                _ -> {
                    Act act = plan.apply(steering);
                    return new Branch(act.index(), steering.branch(act.index(), act.op()));
                },
                branch -> {
                    if (before.equals(script.text())) {
                        script.replace(branch.text(), () -> showEffect(branch.index()));
                        undos.add(new Undo(cursor, before, script.text()));
                    }
                });
    }

    /** Goes to what the newest act did. */
    private void showEffect(long index) {
        Timeline timeline = session.timeline();
        session.moveTo(index);
        acts.replace(
                progress -> {
                    int line = timeline.ability(Steering.class)
                            .orElseThrow()
                            .scenario()
                            .interrupts()
                            .getLast()
                            .op()
                            .line();
                    Simulations.await(timeline, index + NEAR, progress);
                    Search.Matcher own = Search.matching(
                            EFFECTS.or(EventMask.of(EventKind.OPERATION)), event -> event.line() == line);
                    List<Event> found =
                            Search.after(timeline, index, Search.within(own, index, index + NEAR), 2, progress);
                    return found.isEmpty() ? index : found.getLast().index();
                },
                session::stepTo);
    }
}
