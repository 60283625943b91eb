package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.views.devices.DevicesView;
import dev.verbscope.app.views.events.EventsView;
import dev.verbscope.app.workbench.FxTest;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.drawing.Drawing;
import dev.verbscope.app.workbench.drawing.Palette;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.drawing.Type;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.kordamp.ikonli.codicons.Codicons;

/** The base of tests of the frame. Its window has Devices and Events, and stand-ins for some other views. */
abstract class WindowTest extends FxTest {
    /** Each stand-in adds its id when it is made. */
    final List<String> made = new CopyOnWriteArrayList<>();

    MainWindow window;

    final void start(Timeline... timelines) {
        List<ViewType> views = List.of(
                standIn(Contents.WELCOME),
                new ViewType("devices", "Devices", Codicons.SERVER, "The objects.", DevicesView::new),
                new ViewType("events", "Events", Codicons.LIST_FLAT, "What happened.", EventsView::new),
                standIn("sequence"),
                standIn("findings"),
                standIn("editor"),
                standIn("context"),
                standIn("learn"));
        List<Opening> openings = Stream.of(timelines)
                .map(timeline -> new Opening(timeline.source().title(), null, () -> timeline))
                .toList();
        act(() -> {
            window = new MainWindow(stage, new Contents(views, List.of()), settings, dialogs, tasks, openings);
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(1000);
            stage.setHeight(760);
            stage.show();
            stage.requestFocus();
        });
    }

    private ViewType standIn(String id) {
        return new ViewType(id, id, Codicons.BEAKER, "A stand-in.", _ -> {
            made.add(id);
            var label = new Label();
            return new View() {
                @Override
                public Node node() {
                    return label;
                }

                @Override
                public void show(Moment moment) {
                    label.setText(id + " at " + moment.index());
                }

                @Override
                public Optional<Picture> picture() {
                    Drawing drawing =
                            pen -> pen.text(id, 5, 10, Type.BODY, pen.palette().text());
                    return Optional.of(new Picture(drawing, 80, 20, Palette.PAPER))
                            .filter(_ -> id.equals("sequence"));
                }
            };
        });
    }

    final void run(String command) {
        act(() -> window.workbench().commands().find(command).orElseThrow().run());
    }

    final Moment moment() {
        settle();
        return fx(() -> window.workbench().session().moment());
    }

    /** The views of each group, with the front one starred. */
    final String groups() {
        settle();
        return fx(() -> window.front().get().dock().arrangement().groups().toString());
    }

    @Override
    protected final void closeAll() {
        if (window != null) {
            window.close();
        }
    }
}
