package dev.verbscope.app.wiring;

import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.function.IntConsumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;

/** Times Events and Stats in the whole window, on each file that is named. */
public final class EventsBench extends TimedWindow {
    public static void main(String[] files) {
        measure(EventsBench::new, files, (bench, file) -> {
            Timeline timeline = load(file);
            Session session = bench.open(timeline);
            bench.events(session, timeline.end());
            bench.stats(session, timeline.end());
        });
    }

    private void events(Session session, long count) {
        reveal("events");
        Node table = find("Events");
        ScrollBar bar = barOf(table);
        TextField filter = (TextField) table.getParent().getParent().lookup(".filter-field");
        frames("scroll Events", frame -> bar.setValue(frame * 3.0 / (double) count % 1));
        frames("drag its thumb", _ -> bar.setValue(random.nextDouble()));
        frames("scrub", frame -> session.scrubTo(count * (frame % 200) / 200));
        delays("step forwards", 120, round -> session.stepTo((count / 2 + round) % count));
        delays("step back", 120, round -> session.stepTo(Math.floorMod(count / 2 - round, count)));
        delays("jump", 120, _ -> session.moveTo(random.nextLong(count)));
        for (String condition : List.of("packet", "warning", "bth.psn in 1000..2000")) {
            delays(
                    "first rows of " + condition,
                    9,
                    round -> {
                        ((TableView<?>) table).getItems().clear();
                        filter.setText(condition + " ".repeat(round));
                    },
                    () -> tasks.idle() || !((TableView<?>) table).getItems().isEmpty());
        }
    }

    private void stats(Session session, long count) {
        reveal("stats");
        run(() -> session.moveTo(count / 2));
        IntConsumer scrub = frame -> session.scrubTo(count * (frame % 200) / 200);
        frames("stats, scrub", scrub);
        Button in = (Button) find("Zoom in on the cursor");
        Button out = (Button) find("Zoom out");
        frames("stats, zoom", frame -> (frame / 8 % 2 == 0 ? in : out).fire());
        delays("stats, zoom to the finished chart", 12, round -> (round / 4 % 2 == 0 ? in : out).fire());
        press("Show the whole timeline");
        delays("stats, jump", 90, _ -> session.moveTo(random.nextLong(count)));
    }
}
