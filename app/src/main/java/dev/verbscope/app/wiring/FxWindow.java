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
import dev.verbscope.app.workbench.theme.Fonts;
import dev.verbscope.app.workbench.theme.Theme;
import dev.verbscope.model.base.InputException;
import dev.verbscope.model.base.SafeFiles;
import dev.verbscope.model.base.UserFolders;
import dev.verbscope.model.base.Words;
import java.nio.file.Files;
import java.nio.file.Path;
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
    /** What a real window loads and a headless one does not. */
    private static final List<String> DESKTOP_CLASSES = List.of(
            "gtk.GtkPlatformFactory",
            "gtk.GtkApplication",
            "gtk.GtkWindow",
            "gtk.GtkView",
            "gtk.GtkPixels",
            "gtk.GtkTimer",
            "gtk.GtkCursor",
            "InvokeLaterDispatcher");

    private record Shown(MainWindow window, Stage stage, CompletableFuture<Settings> closed) {}

    @Override
    public void show(List<Opening> openings) {
        requireDisplay();
        choosePainter();
        Shown shown = open(openings);
        Settings settings = shown.closed().join();
        shown.window().awaitClosed();
        settings.save();
    }

    /** With no graphics card, trying OpenGL first only loads 60 MiB of drivers to no end. */
    static void choosePainter() {
        if (linux() && !Files.exists(Path.of("/dev/dri")) && !Files.exists(Path.of("/dev/nvidiactl"))) {
            paintInSoftware();
        }
    }

    private static void paintInSoftware() {
        System.getProperties().putIfAbsent("prism.order", "sw");
        // Stretching a kept picture of a background is quick on a graphics card, but here slower than filling it.
        System.getProperties().putIfAbsent("prism.disableRegionCaching", "true");
    }

    private static Shown open(List<Opening> openings) {
        List<Opening> reading = openings.stream()
                .map(each -> each.file() == null ? each : each.started())
                .toList();
        Settings settings = Settings.load(UserFolders.config().resolve("window.properties"));
        var closed = new CompletableFuture<Settings>();
        Thread.ofPlatform()
                .daemon()
                .name("style")
                .start(() -> Appearance.prepare(Preferences.theme(settings).orElse(Theme.LIGHT)));
        // GTK's start changes the environment, and the C library crashes whatever reads it just then: fontconfig,
        // libibverbs, the start of ssh. So only plain Java, such as the reading of a file, may have begun by now.
        startToolkit();
        Thread.ofPlatform().daemon().name("fonts").start(Fonts::load);
        List<Opening> started = reading.stream()
                .map(each -> each.file() == null ? each.started() : each)
                .toList();
        return Photographer.call(() -> {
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
            Fonts.problem().ifPresent(window.workbench().notices()::warn);
            window.standBy();
            return new Shown(window, stage, closed);
        });
    }

    /** Opens files and shows every view, with no display, so that a start-up cache learns of their classes. */
    public static void rehearse(List<Path> files, String pasted) {
        goHeadless();
        Shown shown = open(files.stream().map(Opening::of).toList());
        var photographer = new Photographer(shown.window());
        photographer.tour(pasted);
        for (String name : DESKTOP_CLASSES) {
            Class.forName(Platform.class.getModule(), "com.sun.glass.ui." + name);
        }
        Photographer.run(shown.stage()::hide);
    }

    private static void goHeadless() {
        System.setProperty("glass.platform", "headless");
        paintInSoftware();
    }

    @Override
    public SafeFiles.Contents screenshot(Optional<Opening> source, Pose pose) {
        Perspective perspective = perspective(pose.perspective());
        List<String> known = Catalogue.views().stream().map(ViewType::id).toList();
        pose.views().forEach(view -> require("view", view, known));
        goHeadless();
        startToolkit();
        var stage = Photographer.call(Stage::new);
        MainWindow window = Photographer.call(() -> {
            Appearance.theme().set(pose.dark() ? Theme.DARK : Theme.LIGHT);
            Appearance.zoom().set(pose.zoom());
            stage.setWidth(pose.width());
            stage.setHeight(pose.height());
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
            Photographer.run(window::close);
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

    private static boolean linux() {
        return System.getProperty("os.name").equals("Linux");
    }

    private static void requireDisplay() {
        boolean needsX = linux() && System.getProperty("glass.platform") == null;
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
