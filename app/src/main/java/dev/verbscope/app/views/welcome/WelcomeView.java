package dev.verbscope.app.views.welcome;

import dev.verbscope.app.debugger.Drafts;
import dev.verbscope.app.workbench.Example;
import dev.verbscope.app.workbench.RecentFiles;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.Scroller;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.InputException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.codicons.Codicons;

/** The first page. One click on it lands in a full workbench. */
public final class WelcomeView implements View {
    private static final int FEATURED = 6;
    private static final int RECENT = 5;
    private static final int COLUMNS = 2;

    private final Workbench workbench;
    private final ScrollPane root = new Scroller();
    private final VBox recent = Widgets.styled(new VBox(), "welcome-section");
    private final VBox unsaved = new VBox();
    private final VBox devices = Widgets.styled(new VBox(), "welcome-section");

    /** {@code localDevices} runs in the background, and throws {@code InputException} to say why there are none. */
    public WelcomeView(
            Workbench workbench, List<Example> examples, List<Example> lessons, Supplier<List<String>> localDevices) {
        this.workbench = workbench;
        VBox left = Widgets.styled(new VBox(start(), recent, devices), "welcome-column", "narrow");
        VBox right = Widgets.styled(new VBox(examples(examples)), "welcome-column");
        if (!lessons.isEmpty()) {
            right.getChildren().add(lessons(lessons));
        }
        HBox.setHgrow(right, Priority.ALWAYS);
        VBox page = Widgets.styled(
                new VBox(masthead(), Widgets.styled(new HBox(left, right), "welcome-columns")), "welcome");
        root.setContent(Widgets.styled(new StackPane(page), "welcome-frame"));
        root.setFitToWidth(true);
        root.getStylesheets()
                .add(Objects.requireNonNull(getClass().getResource("welcome.css"))
                        .toExternalForm());
        Widgets.setShown(unsaved, false);
        showDevices(List.of(), "Looking…");
        workbench.tasks().latest().request(_ -> lookUp(localDevices), Runnable::run);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        List<Path> files = RecentFiles.of(workbench.settings());
        recent.getChildren().setAll(Widgets.label("Recent", "title"));
        files.stream().limit(RECENT).forEach(file -> {
            Hyperlink link = Widgets.link(String.valueOf(file.getFileName()), () -> workbench.open(file));
            Label folder = Widgets.label(String.valueOf(file.getParent()), "muted", "small");
            folder.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            folder.setPrefWidth(0);
            folder.setMaxWidth(Double.MAX_VALUE);
            HBox.setHgrow(folder, Priority.ALWAYS);
            recent.getChildren().add(Widgets.styled(new HBox(link, folder), "welcome-row"));
        });
        Widgets.setShown(recent, !files.isEmpty());
        Drafts drafts = Drafts.of(workbench);
        workbench.tasks().run("", _ -> drafts.left(), left -> {
            unsaved.getChildren().setAll(command("file.recover", "Recover unsaved edits…"));
            Widgets.setShown(unsaved, !left.isEmpty());
        });
    }

    private static Node masthead() {
        var logo = new ImageView(new Image("/icons/verbscope-128.png"));
        logo.setFitWidth(56);
        logo.setFitHeight(56);
        var words = new VBox(
                Widgets.label("Verbscope", "product"),
                Widgets.label("A debugger's workbench for RDMA", "muted", "motto"));
        return Widgets.styled(new HBox(logo, words), "masthead");
    }

    private Node start() {
        return section(
                "Start",
                command("file.open", "Open a file…"),
                command("file.paste", "Paste a dump or a log"),
                command("file.attach", "Attach to hosts…"),
                command("file.new", "Write a scenario"),
                command("show.layouts", "Browse the layouts"),
                unsaved,
                Widgets.paragraph(
                        "Scenarios, hex dumps, logs, captures and recordings also open when dropped here.",
                        "muted",
                        "small"));
    }

    private Node command(String id, String text) {
        HBox row = Widgets.styled(new HBox(), "welcome-row");
        workbench
                .commands()
                .find(id)
                .ifPresent(command -> row.getChildren()
                        .addAll(
                                Icons.of(Objects.requireNonNullElse(command.icon(), Codicons.CHEVRON_RIGHT), "accent"),
                                Widgets.link(text, command::run),
                                Widgets.spacer(),
                                Widgets.label(command.keyText(), "muted", "small")));
        Widgets.setShown(row, !row.getChildren().isEmpty());
        return row;
    }

    private Runnable lookUp(Supplier<List<String>> localDevices) {
        try {
            List<String> found = localDevices.get();
            return () -> showDevices(found, "");
        } catch (InputException none) {
            return () -> showDevices(List.of(), none.reason());
        }
    }

    private void showDevices(List<String> found, String whyNone) {
        devices.getChildren().setAll(Widgets.label("This machine", "title"));
        for (String device : found) {
            Hyperlink link = Widgets.link(device, () -> workbench.commands().run("file.attach.local"));
            devices.getChildren()
                    .add(Widgets.styled(new HBox(Icons.of(Codicons.CIRCUIT_BOARD, "accent"), link), "welcome-row"));
        }
        if (found.isEmpty()) {
            devices.getChildren().add(Widgets.paragraph(whyNone, "muted"));
        }
    }

    private Node examples(List<Example> examples) {
        GridPane cards = grid("welcome-cards");
        IntConsumer showUpTo = count -> {
            for (int i = cards.getChildren().size(); i < Math.min(count, examples.size()); i++) {
                cards.add(card(examples.get(i)), i % COLUMNS, i / COLUMNS);
            }
        };
        showUpTo.accept(FEATURED);
        var more = new Hyperlink("Show all " + examples.size());
        more.setOnAction(_ -> {
            showUpTo.accept(examples.size());
            Widgets.setShown(more, false);
        });
        Widgets.setShown(more, examples.size() > FEATURED);
        return section("Step through an example", cards, more);
    }

    private Node card(Example example) {
        Button card = Widgets.styled(Widgets.button("", () -> example.open().accept(workbench)), "welcome-card");
        Label summary = Widgets.label(example.summary(), "muted", "small");
        summary.setWrapText(true);
        Widgets.tip(card, () -> summary.isTextTruncated() ? example.summary() : "");
        var words = new VBox(3, Widgets.label(example.title(), "strong"), summary);
        words.prefWidthProperty().bind(card.widthProperty().subtract(28));
        words.prefHeightProperty().bind(card.heightProperty().subtract(18));
        card.setGraphic(words);
        card.setAccessibleText(example.title() + ". " + example.summary());
        return card;
    }

    private Node lessons(List<Example> lessons) {
        GridPane list = grid("welcome-lessons");
        int rows = Math.ceilDiv(lessons.size(), COLUMNS);
        for (int i = 0; i < lessons.size(); i++) {
            Example lesson = lessons.get(i);
            Hyperlink link = Widgets.link(lesson.title(), () -> lesson.open().accept(workbench));
            Widgets.tip(link, lesson::summary);
            Label number = Widgets.label(Integer.toString(i + 1), "muted", "lesson-number");
            list.add(Widgets.styled(new HBox(number, link), "welcome-row"), i / rows, i % rows);
        }
        return section("Learn RDMA", list);
    }

    private static GridPane grid(String style) {
        GridPane grid = Widgets.styled(new GridPane(), style);
        var column = new ColumnConstraints();
        column.setPercentWidth(100.0 / COLUMNS);
        grid.getColumnConstraints().addAll(Collections.nCopies(COLUMNS, column));
        return grid;
    }

    private static Node section(String title, Node... content) {
        VBox section = Widgets.styled(new VBox(Widgets.label(title, "title")), "welcome-section");
        section.getChildren().addAll(content);
        return section;
    }
}
