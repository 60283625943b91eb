package dev.verbscope.app.workbench;

import dev.verbscope.app.open.Input;
import dev.verbscope.app.open.Sources;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The base of a view's tests: it shows the view alone in a window, with a real session, commands and keys. */
public abstract class ViewTest extends FxTest {
    /** The ids of the views that were revealed or pointed at, in order. */
    protected final List<String> revealed = new CopyOnWriteArrayList<>();
    /** The sources that the view opened. */
    protected final List<Workbench> opened = new CopyOnWriteArrayList<>();

    /** The sources that the view asked to have closed. */
    protected final List<Workbench> closed = new CopyOnWriteArrayList<>();

    protected Workbench workbench;
    private final List<Desk> desks = new ArrayList<>();
    private Subscription dressed = Subscription.EMPTY;

    /** Installs features, then shows a view of a timeline, with the cursor on its first event and nothing selected. */
    protected final <V extends View> V show(Timeline timeline, Function<Workbench, V> factory, Feature... features) {
        V shown = fx(() -> {
            var desk = new TestDesk(timeline);
            workbench = desk;
            List.of(features).forEach(feature -> feature.install(desk));
            V view = factory.apply(desk);
            var toolbar = new HBox();
            Bindings.bindContent(toolbar.getChildren(), desk.commands().controls());
            var root = new BorderPane(null, toolbar, null, null, null);
            var scene = new Scene(root, 900, 640);
            dressed = dressed.and(Appearance.dress(scene));
            // Only now, as in the real window: a text area styles its lines as soon as it has a scene.
            root.setCenter(view.node());
            Commands.bindKeys(scene, desk.commands()::all);
            stage.setScene(scene);
            stage.show();
            stage.requestFocus();
            desk.setInSight(List.of(view));
            return view;
        });
        settle();
        return shown;
    }

    /** Adds another open source, as {@link Workbench#sources} lists them. */
    protected final Workbench openBeside(Timeline timeline) {
        return fx(() -> new TestDesk(timeline));
    }

    protected final void moveTo(long index) {
        act(() -> workbench.session().moveTo(index));
    }

    protected final void select(Selection selection) {
        act(() -> workbench.session().select(selection));
    }

    protected final void select(ObjectId id) {
        select(new Selection.OfObject(id));
    }

    /** Runs a command, which must exist. */
    protected final void run(String commandId) {
        act(() -> workbench.commands().find(commandId).orElseThrow().run());
    }

    /** The moment, once everything has settled. */
    protected final Moment moment() {
        settle();
        return fx(() -> workbench.session().moment());
    }

    @Override
    protected final void closeAll() {
        desks.forEach(Desk::close);
        dressed.unsubscribe();
    }

    private final class TestDesk extends Desk {
        TestDesk(Timeline timeline) {
            super(timeline, ViewTest.this.tasks, ViewTest.this.notices);
            desks.add(this);
        }

        @Override
        public Dialogs dialogs() {
            return dialogs;
        }

        @Override
        public Settings settings() {
            return settings;
        }

        @Override
        public void reveal(String viewId) {
            revealed.add(viewId);
        }

        @Override
        public void pointAt(@Nullable String viewId) {
            if (viewId != null) {
                revealed.add(viewId);
            }
        }

        @Override
        public void setPerspective(Perspective perspective) {}

        @Override
        public void open(Path file) {
            open(
                    file.toString(),
                    () -> Sources.open(Input.of(file)),
                    each -> each.session().fileProperty().set(file));
        }

        @Override
        public void open(String title, Supplier<Timeline> opener, Consumer<Workbench> then) {
            tasks().run(title, _ -> opener.get(), timeline -> {
                var desk = new TestDesk(timeline);
                opened.add(desk);
                then.accept(desk);
            });
        }

        @Override
        public void closeSource() {
            closed.add(this);
        }

        @Override
        public List<Session> sources() {
            return desks.stream().map(Desk::session).toList();
        }
    }
}
