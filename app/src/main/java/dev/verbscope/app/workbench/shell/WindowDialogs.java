package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Dialogs;
import dev.verbscope.app.workbench.Settings;
import dev.verbscope.app.workbench.theme.Appearance;
import dev.verbscope.app.workbench.widget.Widgets;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.util.Subscription;

/** Dialogs in the window's theme, and the desktop's own file choosers. */
public final class WindowDialogs implements Dialogs {
    private static final String FOLDER = "folder";

    private final Stage owner;
    private final Settings settings;

    public WindowDialogs(Stage owner, Settings settings) {
        this.owner = owner;
        this.settings = settings;
    }

    @Override
    public List<Path> openFiles(String title) {
        List<File> chosen = chooser(title).showOpenMultipleDialog(owner);
        return chosen == null
                ? List.of()
                : chosen.stream().map(this::remembered).toList();
    }

    @Override
    public Optional<Path> saveFile(String title, String suggestedName) {
        FileChooser chooser = chooser(title);
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::remembered);
    }

    private FileChooser chooser(String title) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        settings.get(FOLDER, Path::of)
                .or(() -> Optional.of(Path.of("").toAbsolutePath()))
                .filter(Files::isDirectory)
                .map(Path::toFile)
                .ifPresent(chooser::setInitialDirectory);
        return chooser;
    }

    private Path remembered(File file) {
        settings.put(FOLDER, String.valueOf(file.getAbsoluteFile().getParent()));
        return file.toPath();
    }

    @Override
    public Optional<String> choose(String title, String question, String... answers) {
        return show(title, Widgets.paragraph(question), answers);
    }

    @Override
    public Optional<String> ask(String title, String question, String initial) {
        var field = new TextField(initial);
        field.setAccessibleText(question);
        return form(title, new VBox(8, Widgets.paragraph(question), field), "OK")
                ? Optional.of(field.getText())
                : Optional.empty();
    }

    @Override
    public boolean form(String title, Node content, String action) {
        return show(title, content, action).isPresent();
    }

    private Optional<String> show(String title, Node content, String... answers) {
        var dialog = new Stage();
        var answer = new AtomicReference<String>();
        HBox buttons = Widgets.styled(new HBox(), "dialog-buttons");
        for (String each : answers) {
            Button button = Widgets.button(each, () -> {
                answer.set(each);
                dialog.hide();
            });
            button.setDefaultButton(buttons.getChildren().isEmpty());
            buttons.getChildren().add(button);
        }
        Button cancel = Widgets.button(answers.length == 0 ? "Close" : "Cancel", dialog::hide);
        cancel.setCancelButton(true);
        buttons.getChildren().add(cancel);
        VBox.setVgrow(content, Priority.ALWAYS);
        VBox body = Widgets.styled(new VBox(Widgets.paragraph(title, "title"), content, buttons), "dialog-body");
        var scene = new Scene(body);
        // A list keeps these two keys for the editing of its cells.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getTarget() instanceof ListView && key.getCode() == KeyCode.ENTER) {
                ((Button) buttons.getChildren().getFirst()).fire();
            } else if (key.getTarget() instanceof ListView && key.getCode() == KeyCode.ESCAPE) {
                cancel.fire();
            }
        });
        Subscription dressed =
                Appearance.dress(scene, Objects.requireNonNull(getClass().getResource("shell.css")));
        body.applyCss();
        double zoom = Appearance.zoom().get();
        body.setPrefWidth(
                content instanceof Label
                        ? Math.max(480 * zoom, buttons.prefWidth(-1) + 40)
                        : Math.clamp(body.prefWidth(-1), 480 * zoom, 900 * zoom));
        dialog.setScene(scene);
        dialog.setTitle(title);
        dialog.initOwner(owner);
        dialog.initModality(Modality.WINDOW_MODAL);
        dialog.setX(owner.getX() + (owner.getWidth() - body.getPrefWidth()) / 2);
        dialog.setY(owner.getY() + owner.getHeight() / 6);
        dialog.showAndWait();
        dressed.unsubscribe();
        return Optional.ofNullable(answer.get());
    }
}
