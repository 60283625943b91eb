package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.Desk;
import dev.verbscope.app.workbench.Dialogs;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.dock.Dock;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.session.Selection;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.timebar.TimelineBar;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** One tab of the window: a source with its views, or the welcome page. */
final class SourceDesk extends Desk {
    private final MainWindow window;
    private final boolean welcome;
    private final Map<String, View> views = new HashMap<>();
    private final Dock dock = new Dock(new DockOwner());
    private final EmptyPane body = new EmptyPane(Codicons.WATCH, dock);
    private final BorderPane page = new BorderPane(body);
    private final Arranger arranger;
    private final ReadOnlyBooleanWrapper loaded = new ReadOnlyBooleanWrapper();
    private boolean fed;

    private SourceDesk(MainWindow window, boolean welcome) {
        super(nothing(welcome ? "Welcome" : "", welcome), window.tasks(), window.notices());
        this.window = window;
        this.welcome = welcome;
        arranger = new Arranger(window, dock, welcome);
        page.setMinSize(0, 0);
        WindowCommands.install(window, this);
    }

    /** An empty timeline that bears a title. */
    private static Timeline nothing(String title, boolean done) {
        var journal = new Journal(new Source(title, Origin.TEXT, ""));
        journal.setStatus(done ? Status.DONE : Status.LOADING);
        return journal;
    }

    static SourceDesk welcome(MainWindow window) {
        var desk = new SourceDesk(window, true);
        desk.installFeatures();
        desk.arranger.begin(Survey.NOTHING);
        return desk;
    }

    /** A desk for {@link Loading} to fill. */
    static SourceDesk blank(MainWindow window) {
        return new SourceDesk(window, false);
    }

    /** Bears a source's name, and says that it is being opened. */
    void expect(Opening opening) {
        session().replace(nothing(opening.title(), false));
        session().fileProperty().set(opening.file());
        session().momentProperty().subscribe(_ -> sayOpening());
        page.visibleProperty().subscribe(this::sayOpening);
    }

    private void sayOpening() {
        if (!loaded.get() && page.isVisible()) {
            body.showEmpty(
                    "Opening " + session().title(), session().moment().status().message());
        }
    }

    void adopt(Timeline timeline, Consumer<Workbench> then) {
        session().replace(timeline);
        installFeatures();
        guarded(() -> then.accept(this));
    }

    /** Has a blank desk make the views that suit a sample. They stay after {@link #dropSample}. */
    void showSample(Timeline sample, Survey found) {
        session().replace(sample);
        session().suggest(found.index(), found.selection());
        arranger.tryOut(found);
    }

    void dropSample() {
        session().replace(nothing("", false));
        session().suggest(0, Selection.NONE);
    }

    private void installFeatures() {
        window.contents().features().forEach(feature -> guarded(() -> feature.install(this)));
    }

    void arrange(Survey found) {
        session().fileProperty().subscribe(file -> {
            if (file != null) {
                RecentFiles.add(settings(), file);
            }
        });
        session().momentProperty().map(Moment::status).subscribe(this::announce);
        body.showContent();
        var bar = new TimelineBar(this);
        page.setBottom(bar);
        session()
                .momentProperty()
                .subscribe(now -> Widgets.setShown(
                        bar, now.timeline().end() > 1 || now.status().growing()));
        if (page.isVisible()) {
            takeFocus();
        }
        arranger.begin(found);
        loaded.set(true);
    }

    /** A source that has ended is no longer followed. If it ended early it says so, unless its editor does. */
    private void announce(Status status) {
        if (!status.growing() && session().followingProperty().get()) {
            session().moveTo(session().cursor());
        }
        boolean early = status.phase() == Status.Phase.FAILED || status.phase() == Status.Phase.PARTIAL;
        if (early && session().timeline().source().script().isEmpty()) {
            notices()
                    .warn(
                            status.message().contains(session().title())
                                    ? status.message()
                                    : session().title() + ": " + status.message());
        }
    }

    boolean isWelcome() {
        return welcome;
    }

    /** True once this shows a source's views; never for the welcome page. */
    ReadOnlyBooleanProperty loaded() {
        return loaded.getReadOnlyProperty();
    }

    Parent page() {
        return page;
    }

    Dock dock() {
        return dock;
    }

    Optional<View> view(String id) {
        return Optional.ofNullable(views.get(id));
    }

    Arranger arranger() {
        return arranger;
    }

    void setInFront(boolean front) {
        fed = front;
        Widgets.setShown(page, front);
        page.setTranslateX(0);
        feedViews(dock.inSight());
    }

    /** Has the views filled and laid out as if they were in front, but unseen. */
    void setBackstage() {
        setInFront(true);
        page.setVisible(false);
        // JavaFX would repaint whatever lies where an unseen node changes.
        page.setTranslateX(Short.MIN_VALUE);
    }

    /** On the timeline bar the arrow keys step, and a paste opens a source rather than filling a filter. */
    void takeFocus() {
        Node bar = page.getBottom();
        (bar != null && bar.isVisible() ? bar : page).requestFocus();
    }

    private void feedViews(List<String> ids) {
        setInSight(fed ? ids.stream().flatMap(id -> view(id).stream()).toList() : List.of());
    }

    @Override
    public void setPerspective(Perspective next) {
        arranger.setPerspective(next);
    }

    @Override
    public void reveal(String viewId) {
        arranger.reveal(viewId);
    }

    @Override
    public void pointAt(@Nullable String viewId) {
        arranger.pointAt(viewId);
    }

    @Override
    public Dialogs dialogs() {
        return window.dialogs();
    }

    @Override
    public Settings settings() {
        return window.settings();
    }

    @Override
    public void open(Path file) {
        window.open(Opening.of(file), _ -> {});
    }

    @Override
    public void open(String title, Supplier<Timeline> opener, Consumer<Workbench> then) {
        window.open(new Opening(title, null, opener), then);
    }

    @Override
    public void closeSource() {
        window.close(this);
    }

    @Override
    public List<Session> sources() {
        return window.desks().stream()
                .filter(desk -> !desk.welcome)
                .map(Desk::session)
                .toList();
    }

    private final class DockOwner implements Dock.Owner {
        @Override
        public ViewType type(String view) {
            return window.contents().view(view).orElseThrow();
        }

        @Override
        public Node node(String id) {
            if (!views.containsKey(id)) {
                guarded(() -> views.put(id, type(id).factory().apply(SourceDesk.this)));
            }
            return view(id).map(View::node).orElseGet(() -> {
                var broken = new EmptyPane(Codicons.ERROR, new Region());
                broken.showEmpty("This view could not be made", "The notice has details for a bug report.");
                return broken;
            });
        }

        @Override
        public boolean bare(String view) {
            return view.equals(Contents.WELCOME);
        }

        @Override
        public void inSight(List<String> ids) {
            feedViews(ids);
        }

        @Override
        public void rearranged() {
            arranger.rearranged();
        }
    }
}
