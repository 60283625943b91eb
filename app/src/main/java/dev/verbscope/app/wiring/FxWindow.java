package dev.verbscope.app.wiring;

import dev.verbscope.app.cli.Window;
import dev.verbscope.app.open.Opening;
import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.shell.Contents;
import dev.verbscope.app.workbench.shell.MainWindow;
import dev.verbscope.app.workbench.shell.Photographer;
import dev.verbscope.app.workbench.shell.Preferences;
import dev.verbscope.app.workbench.shell.WindowDialogs;
import dev.verbscope.app.workbench.task.Notices;
import dev.verbscope.app.workbench.task.Tasks;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.theme.Theme;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.base.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Starts JavaFX, and runs the workbench in it. */
public final class FxWindow implements Window {
    @Override
    public void show(List<Opening> openings) {
        requireDisplay();
        List<Opening> started = openings.stream().map(Opening::started).toList();
        Settings settings = Settings.load(UserFolders.config().resolve("window.properties"));
        var closed = new CompletableFuture<Settings>();
        startToolkit();
        Photographer.call(() -> {
            var stage = new Stage();
            Preferences.applyAppearance(settings);
            Preferences.place(stage, settings);
            MainWindow window = build(stage, settings, started);
            for (int size : new int[] {32, 128}) {
                stage.getIcons().add(new Image("/icons/verbscope-" + size + ".png"));
            }
            stage.setOnHidden(_ -> {
                window.close();
                closed.complete(settings);
            });
            stage.show();
            return window;
        });
        closed.join().save();
    }

    @Override
    public SafeFiles.Contents screenshot(Optional<Opening> source, Pose pose) {
        Perspective perspective = perspective(pose.perspective());
        List<String> known = Catalogue.views().stream().map(ViewType::id).toList();
        pose.views().forEach(view -> require("view", view, known));
        System.setProperty("glass.platform", "headless");
        System.setProperty("prism.order", "sw");
        startToolkit();
        var stage = Photographer.call(Stage::new);
        MainWindow window = Photographer.call(() -> {
            Appearance.theme().set(pose.dark() ? Theme.DARK : Theme.LIGHT);
            Appearance.zoom().set(pose.zoom());
            MainWindow built = build(stage, Settings.inMemory(), source.stream().toList());
            var root = (Region) stage.getScene().getRoot();
            root.setPrefSize(pose.width(), pose.height());
            root.resize(pose.width(), pose.height());
            return built;
        });
        try {
            var photographer = new Photographer(window);
            if (source.isPresent()) {
                photographer.place(pose.index(), pose.select());
            }
            photographer.arrange(perspective, pose.views(), pose.maximise());
            return Picture.png(photographer.take());
        } finally {
            Photographer.call(() -> {
                window.close();
                return window;
            });
        }
    }

    private static MainWindow build(Stage stage, Settings settings, List<Opening> openings) {
        var notices = new Notices();
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> notices.failure(failure));
        var contents = new Contents(Catalogue.views(), Catalogue.features());
        return new MainWindow(
                stage, contents, settings, new WindowDialogs(stage, settings), new Tasks(notices), openings);
    }

    private static @Nullable Perspective perspective(String name) {
        if (name.isEmpty()) {
            return null;
        }
        String wanted = name.toLowerCase(Locale.ROOT);
        require(
                "perspective",
                wanted,
                Stream.of(Perspective.values())
                        .map(each -> each.name().toLowerCase(Locale.ROOT))
                        .toList());
        return Perspective.valueOf(wanted.toUpperCase(Locale.ROOT));
    }

    private static void require(String what, String name, List<String> known) {
        if (!known.contains(name)) {
            throw new InputException("there is no " + what + " '" + name + "'; choose " + Words.list(known, "or"));
        }
    }

    private static void requireDisplay() {
        boolean needsX = System.getProperty("os.name").equals("Linux") && System.getProperty("glass.platform") == null;
        if (needsX && System.getenv().getOrDefault("DISPLAY", "").isEmpty()) {
            throw new InputException("there is no display to open the window on (DISPLAY is not set)\n"
                    + "These work without one: screenshot, explain, decode, run, snapshot, record.");
        }
    }

    private static void startToolkit() {
        try {
            Platform.startup(() -> Platform.setImplicitExit(false));
        } catch (IllegalStateException alreadyRunning) {
            // A rehearsal or a test has started it.
        } catch (UnsupportedOperationException | UnsatisfiedLinkError e) {
            throw new InputException("", 0, "cannot open the window: " + e.getMessage(), e);
        }
    }
}
