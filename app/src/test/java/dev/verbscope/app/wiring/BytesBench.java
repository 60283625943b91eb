package dev.verbscope.app.wiring;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.shell.Photographer;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.TestData;
import dev.verbscope.model.base.Bytes;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Ring;
import dev.verbscope.model.timeline.SlotStatus;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Value;
import dev.verbscope.model.timeline.Values;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;

/** Times Rings, Context and Memory in the whole window. The arguments are: rings, engine, context, paste, memory. */
public final class BytesBench extends TimedWindow {
    private static final int SLOTS = 32_768;
    private static final ObjectId DEVICE = ObjectId.host("a").child(ObjectKind.DEVICE, "rxe0");

    public static void main(String[] parts) {
        measure(BytesBench::new, parts, (bench, part) -> {
            switch (part) {
                case "rings" -> bench.rings();
                case "engine" -> bench.engine();
                case "context" -> bench.context();
                case "paste" -> bench.paste();
                case "memory" -> bench.memory();
                default -> throw new IllegalArgumentException(part);
            }
        });
    }

    /** A full CQ that turns in every step, with one completion in eight an error, so that it has thousands of spans. */
    private void rings() {
        var contents = new byte[SLOTS * 64];
        random.nextBytes(contents);
        Bytes bytes = Bytes.of(contents);
        var spans = new ArrayList<Ring.Span>();
        for (int slot = 0; slot < SLOTS; slot += 8) {
            spans.add(new Ring.Span(slot, 7, SlotStatus.POSTED));
            spans.add(new Ring.Span(slot + 7, 1, SlotStatus.ERROR));
        }
        ObjectId cq = DEVICE.child(ObjectKind.CQ, 1);
        var journal = new Journal(new Source("a full CQ", Origin.SIMULATED, "rxe"), Long.MAX_VALUE);
        for (int step = 0; step < 500; step++) {
            Values indices = Values.of(Ring.PRODUCER, Value.number(step * 61L))
                    .with(Ring.CONSUMER, Value.number(step * 61L + 1));
            journal.put(ObjectState.of(cq)
                    .withRings(List.of(new Ring("CQ", "mlx5.cqe64", SLOTS, 64, bytes, indices, spans))));
            journal.append(Event.of(EventKind.COMPLETION, "Completion").subject(cq));
        }
        Session session = show(journal, "rings");
        run(() -> session.select(cq));
        frames("rings, zoomed in", session::moveTo);
        press("Show every slot");
        frames("rings, zoomed out", session::moveTo);
        Button in = (Button) find("Show fewer slots");
        Button out = (Button) find("Show more slots");
        frames("rings, zooming", frame -> (frame / 14 % 2 == 0 ? in : out).fire());
    }

    /** The last few hundred completions that fill a CQ of 32,767 entries, one in each frame. */
    private void engine() {
        Timeline run = simulate("setup: {auto_poll: false, a: {send_cq: 32767}, b: {}}", 32_767, 64);
        run.awaitEnd();
        long each = run.end() / 32_767;
        Session session = show(run, "rings");
        ObjectId cq = run.stateAt(run.end())
                .all(ObjectKind.QP)
                .getFirst()
                .attributes()
                .link(Keys.SEND_CQ)
                .orElseThrow();
        run(() -> session.select(cq));
        IntConsumer play = frame -> session.stepTo(run.end() - each * (FRAMES + WARM_UP + 10 - frame));
        frames("engine's CQ, zoomed in", play);
        press("Show every slot");
        frames("engine's CQ, zoomed out", play);
    }

    private static Timeline simulate(String setup, int writes, int length) {
        String post = "{op: post_send, side: a, opcode: RDMA_WRITE, length: " + length + "}";
        return Sources.open(Input.ofText(
                "writes.yaml",
                setup + "\nops: [{op: repeat, times: " + writes + ", ops: [" + post + ", {op: run}]}]\n"));
    }

    private void context() {
        show(load(TestData.path("dumps/dmesg.txt").toString()), "context");
        TableView<?> fields = (TableView<?>) find("Fields");
        frames(
                "pick the next field",
                frame -> fields.getSelectionModel()
                        .clearAndSelect(frame % fields.getItems().size()));
        close();
        Timeline log = Sources.open(Input.of(TestData.path("dumps/dmesg-sequence.txt")));
        log.awaitEnd();
        Session session = show(log, "context");
        delays("step from dump to dump", 90, round -> session.showEvent(round % log.end()));
    }

    /** Every spelling of a dump in turn, each into a window that has been at rest. */
    private void paste() {
        List<Path> dumps = Arrays.stream(TestData.path("dumps").toFile().listFiles((_, name) -> name.endsWith(".txt")))
                .map(each -> each.toPath())
                .sorted()
                .toList();
        var times = new long[dumps.size()];
        for (int i = 0; i < times.length; i++) {
            String text = Input.of(dumps.get(i)).text(1 << 20);
            new Photographer(window).standBy();
            run(() -> Widgets.copy(text));
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            Workbench before = Photographer.call(window::workbench);
            times[i] = untilDrawn(
                    () -> before.commands().run("file.paste"),
                    () -> !window.workbench().equals(before));
            close();
        }
        report("the first paste", new long[] {times[0]});
        report(times.length + " pastes", times);
    }

    private void memory() {
        var page = new byte[Bytes.PAGE];
        random.nextBytes(page);
        var pages = new byte[(1 << 30) / Bytes.PAGE][];
        Arrays.fill(pages, page);
        ObjectId region = DEVICE.child(ObjectKind.MR, 1);
        var journal = new Journal(new Source("1 GiB", Origin.SIMULATED, "rxe"), Long.MAX_VALUE);
        journal.put(ObjectState.of(region).withMemory(Bytes.sharing(pages, 1 << 30)));
        journal.append(Event.of(EventKind.CREATED, "Registered").subject(region));
        Session session = show(journal, "memory");
        frames(
                "memory, jumping about",
                _ -> session.select(new Selection.OfMemory(region, random.nextInt(1 << 30), 8)));
    }

    private Session show(Timeline timeline, String view) {
        if (timeline instanceof Journal journal && journal.status().growing()) {
            journal.setStatus(Status.DONE);
        }
        Session session = open(timeline);
        reveal(view);
        return session;
    }
}
