package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.Desk;
import dev.verbscope.app.workbench.Dialogs;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Commands;
import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Settling;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** The window: a tab for each open source, and the frame that they share. Use it on the FX thread. */
public final class MainWindow {
    private static final long SAVE_DELAY_MILLIS = 1000;
    private static final Duration PASTE_PATIENCE = Duration.millis(150);

    private final Stage stage;
    private final Contents contents;
    private final Settings settings;
    private final Dialogs dialogs;
    private final Notices notices;
    private final Tasks tasks;
    private final ObservableList<SourceDesk> desks = FXCollections.observableArrayList();
    private final ReadOnlyObjectWrapper<SourceDesk> front = new ReadOnlyObjectWrapper<>();
    private final BooleanProperty presenting = new SimpleBooleanProperty();
    private final StackPane pages = Widgets.styled(new StackPane(), "pages");
    private final StackPane layers = new StackPane();
    private final Scene scene = new Scene(layers);
    private final PauseTransition saving = new PauseTransition(Duration.millis(SAVE_DELAY_MILLIS));
    private final Standby standby = new Standby(this);
    private final Subscription dressed;
    private @Nullable MouseEvent pointing;

    /** Opens on the given sources, or on the welcome page if there are none. The caller shows the stage. */
    public MainWindow(
            Stage stage, Contents contents, Settings settings, Dialogs dialogs, Tasks tasks, List<Opening> openings) {
        this.stage = stage;
        this.contents = contents;
        this.settings = settings;
        this.dialogs = dialogs;
        this.tasks = tasks;
        notices = tasks.notices();
        dressed = Appearance.dress(scene, Objects.requireNonNull(MainWindow.class.getResource("shell.css")));
        openings.forEach(opening -> open(opening, _ -> {}));
        if (desks.isEmpty()) {
            showWelcome();
        }
        var status = new StatusLine(this);
        presenting.subscribe(on -> Widgets.setShown(status, !on));
        pages.setMinSize(0, 0);
        var header = Widgets.styled(new HBox(new MainMenu(this), new SourceTabs(this)), "window-header");
        var frame = new BorderPane(pages, new VBox(header, new MainToolbar(this)), null, status, null);
        frame.setMinSize(0, 0);
        layers.getChildren().addAll(frame, new NoticeStack(notices));
        Commands.bindKeys(scene, () -> front.get().commands().all());
        scene.addEventFilter(MouseEvent.MOUSE_MOVED, move -> pointing = move);
        scene.addEventFilter(
                KeyEvent.KEY_PRESSED, key -> pointing = key.getCode().isNavigationKey() ? null : pointing);
        Intake.acceptDrops(scene, this);
        saving.setOnFinished(_ -> tasks.latest().request(_ -> saveSettings(), _ -> {}));
        settings.onChange(saving::playFromStart);
        front.flatMap(desk -> desk.session().momentProperty()).subscribe(_ -> retitle());
        stage.setScene(scene);
        stage.setOnCloseRequest(request -> {
            request.consume();
            quit();
        });
    }

    private void retitle() {
        stage.setTitle(
                front.get().isWelcome() ? "Verbscope" : front.get().session().title() + " - Verbscope");
    }

    /** Opens a source in a tab of its own, or goes to the tab that has its file already. */
    public void open(Opening opening, Consumer<Workbench> then) {
        Optional<SourceDesk> already = desks.stream()
                .filter(desk -> sameFile(desk.session().fileProperty().get(), opening.file()))
                .findFirst();
        if (already.isPresent()) {
            bringToFront(already.get());
            already.get().commands().run("file.reload");
        } else {
            SourceDesk desk = SourceDesk.blank(this);
            new Loading(this, desk, opening, then).start();
            add(desks.size(), desk);
        }
    }

    /** Opens pasted text. It comes to the front when it is whole, if that is soon: each frame on the way delays it. */
    void openText(Opening opening) {
        SourceDesk desk = standby.take().orElseGet(() -> hold(SourceDesk.blank(this)));
        new Loading(this, desk, opening, _ -> {}).start();
        desks.add(desk);
        var patience = new PauseTransition(PASTE_PATIENCE);
        patience.setOnFinished(_ -> {
            if (desks.contains(desk)) {
                bringToFront(desk);
            }
        });
        patience.play();
        desk.tasks().onceIdle(() -> {
            if (patience.getStatus() == Animation.Status.RUNNING) {
                patience.stop();
                bringToFront(desk);
            }
        });
    }

    /** From now on keeps views ready for a paste, making them whenever the window is at rest. */
    public void standBy() {
        standby.prepareSoon();
        Stream.of(ScrollEvent.SCROLL, MouseEvent.MOUSE_DRAGGED, KeyEvent.KEY_PRESSED)
                .forEach(kind -> scene.addEventFilter(kind, _ -> standby.postpone()));
    }

    /** Puts a desk into the scene, unseen. */
    SourceDesk hold(SourceDesk desk) {
        desk.setBackstage();
        pages.getChildren().add(desk.page());
        return desk;
    }

    private static boolean sameFile(@Nullable Path one, @Nullable Path other) {
        return one != null
                && other != null
                && one.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize());
    }

    /** The source whose tab is in front. */
    public Workbench workbench() {
        return front.get();
    }

    /** Waits a little, off the FX thread, for closed sources to free what they hold, such as an ssh or a probe. */
    public void awaitClosed() {
        Settling.await(tasks, null, java.time.Duration.ofSeconds(3));
    }

    /** Closes every source. */
    public void close() {
        settings.onChange(() -> {});
        saving.stop();
        standby.close();
        desks.forEach(Desk::close);
        dressed.unsubscribe();
    }

    void quit() {
        if (List.copyOf(desks).stream().allMatch(SourceDesk::mayClose)) {
            stage.hide();
        }
    }

    void showWelcome() {
        if (desks.isEmpty() || !desks.getFirst().isWelcome()) {
            add(0, SourceDesk.welcome(this));
        }
        bringToFront(desks.getFirst());
    }

    private void add(int position, SourceDesk desk) {
        desks.add(position, desk);
        pages.getChildren().add(desk.page());
        bringToFront(desk);
    }

    void bringToFront(SourceDesk desk) {
        desks.forEach(each -> each.setInFront(each.equals(desk)));
        front.set(desk);
        if (!Widgets.holdsFocus(desk.page())) {
            desk.takeFocus();
        }
    }

    /** Moves on by so many tabs. */
    void cycle(int offset) {
        bringToFront(desks.get(Math.floorMod(desks.indexOf(front.get()) + offset, desks.size())));
    }

    void close(SourceDesk desk) {
        // It may also be closed while the user is being asked.
        if (desk.isWelcome() || !desks.contains(desk) || !desk.mayClose() || !desks.contains(desk)) {
            return;
        }
        int position = desks.indexOf(desk);
        desks.remove(position);
        pages.getChildren().remove(desk.page());
        pointing = null;
        if (desks.isEmpty()) {
            showWelcome();
        } else if (front.get().equals(desk)) {
            bringToFront(desks.get(Math.min(position, desks.size() - 1)));
        }
        desk.close();
    }

    private Settings saveSettings() {
        settings.save();
        return settings;
    }

    /** The pointer's last move, unless the user has since gone elsewhere with the keyboard. */
    Optional<MouseEvent> pointing() {
        return Optional.ofNullable(pointing);
    }

    /** The frame, and above it whatever floats over it. */
    StackPane layers() {
        return layers;
    }

    Standby standby() {
        return standby;
    }

    Stage stage() {
        return stage;
    }

    ObservableList<SourceDesk> desks() {
        return desks;
    }

    ReadOnlyObjectProperty<SourceDesk> front() {
        return front.getReadOnlyProperty();
    }

    BooleanProperty presenting() {
        return presenting;
    }

    Contents contents() {
        return contents;
    }

    Settings settings() {
        return settings;
    }

    Dialogs dialogs() {
        return dialogs;
    }

    Notices notices() {
        return notices;
    }

    Tasks tasks() {
        return tasks;
    }
}
