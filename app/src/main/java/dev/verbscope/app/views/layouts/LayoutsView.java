package dev.verbscope.app.views.layouts;

import dev.verbscope.app.open.Scraps;
import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.theme.Icons;
import dev.verbscope.app.workbench.widget.AdaptiveSplit;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.base.Words;
import dev.verbscope.model.layout.Bits;
import dev.verbscope.model.layout.Catalog;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Severity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Every layout, searchable down to its fields. The user's own are read again whenever one is saved. */
public final class LayoutsView implements View {
    private static final int MOST_MISTAKES = 3;

    private final Workbench workbench;
    private final Catalog catalog;
    private final Latest readings;
    private final FilterField search = new FilterField("Search layouts, fields and values");
    private final ListView<Shelf.Entry> list = new ListView<>();
    private final TableView<Shelf.Line> fields = new TableView<>();
    private final VBox mistakes = new VBox();
    private final Label count = Widgets.label("", "small", "muted");
    private final Label title = Widgets.label("", "strong");
    private final Label about = Widgets.paragraph("", "small", "muted");
    private final BorderPane root = new BorderPane();
    private Shelf shelf = new Shelf(List.of(), List.of());

    public LayoutsView(Workbench workbench) {
        this(workbench, Catalog.standard());
    }

    LayoutsView(Workbench workbench, Catalog catalog) {
        this.workbench = workbench;
        this.catalog = catalog;
        readings = workbench.tasks().latest("Reading the layouts");
        list.setCellFactory(_ -> new EntryCell());
        list.setPlaceholder(Widgets.label("Reading the layouts…", "muted"));
        list.getSelectionModel().selectedItemProperty().subscribe(this::showFields);
        Tables.copyable(
                list,
                "Layouts",
                () -> cells(list.getSelectionModel().getSelectedItems()),
                () -> cells(list.getItems()),
                this::actions);
        search.textProperty().subscribe(this::filter);
        search.leadTo(list::requestFocus);
        fields.getColumns()
                .addAll(List.of(
                        Tables.column("Field", 290, line -> line.field().name(), "mono"),
                        Tables.column("Byte [bits]", 95, line -> line.field().position(), "mono", "muted"),
                        Tables.column(
                                "Word",
                                48,
                                line -> Optional.ofNullable(line.field().bits())
                                        .map(Bits::word)
                                        .orElse(""),
                                "mono",
                                "muted"),
                        Tables.column("Values", 150, Shelf.Line::values),
                        Tables.column("Explanation", 330, Shelf.Line::explanation, "muted")));
        fields.getColumns().subList(1, 3).forEach(column -> column.setMaxWidth(column.getPrefWidth()));
        fields.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        var right = new BorderPane(Tables.prepare(fields, "Fields of the layout"));
        var heading = new VBox(2, title, about);
        heading.setPadding(new Insets(6, 8, 4, 8));
        right.setTop(heading);
        Label detail = Widgets.label("", "small", "callout");
        detail.setWrapText(true);
        detail.setStyle("-fx-max-height: 9em;");
        fields.getSelectionModel().selectedItemProperty().subscribe(line -> {
            detail.setText(
                    line == null
                            ? ""
                            : (line.field().name() + ": " + line.explanation() + "\n" + line.values()).strip());
            right.setBottom(line == null ? null : detail);
        });
        right.setMinSize(0, 0);
        count.setMinWidth(Region.USE_PREF_SIZE);
        root.setTop(new VBox(
                Widgets.bar(search, count, Widgets.menuButton(Codicons.ELLIPSIS, "Layout actions", this::actions)),
                mistakes));
        root.setCenter(new AdaptiveSplit(list, right, 640, 0.27, 0.35));
        workbench.onClose(catalog.watch(() -> workbench.tasks().later(0, this::read)));
        read();
    }

    private static List<List<String>> cells(List<Shelf.Entry> entries) {
        return entries.stream()
                .map(entry -> List.of(entry.layout().id(), entry.layout().title()))
                .toList();
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        // Layouts are the same at every moment.
    }

    private void read() {
        readings.request(_ -> Shelf.read(catalog), next -> {
            shelf = next;
            list.setPlaceholder(Widgets.label("No layout matches", "muted"));
            mistakes.getChildren()
                    .setAll(next.mistakes().stream()
                            .limit(MOST_MISTAKES)
                            .map(LayoutsView::callout)
                            .toList());
            if (next.mistakes().size() > MOST_MISTAKES) {
                int more = next.mistakes().size() - MOST_MISTAKES;
                mistakes.getChildren()
                        .add(Widgets.label(
                                "And mistakes in " + Words.count(more, "more file") + ".", "callout", "danger"));
            }
            filter();
        });
    }

    private static Node callout(Shelf.Mistake mistake) {
        var words = new VBox(Widgets.paragraph(Words.printable(mistake.message())));
        if (!mistake.quote().isEmpty()) {
            words.getChildren().add(Widgets.label(Words.printable(mistake.quote()), "mono", "muted"));
        }
        return Widgets.styled(new HBox(Icons.of(Severity.ERROR), words), "callout", "danger");
    }

    private void filter() {
        String was = selected().map(entry -> entry.layout().id()).orElse("");
        List<Shelf.Entry> found = shelf.search(Shelf.words(search.getText()));
        list.getItems().setAll(found);
        list.getSelectionModel()
                .select(found.stream()
                        .filter(entry -> entry.layout().id().equals(was))
                        .findFirst()
                        .orElse(found.isEmpty() ? null : found.getFirst()));
        count.setText(Words.count(found.size(), "layout"));
        showFields();
    }

    private Optional<Shelf.Entry> selected() {
        return Optional.ofNullable(list.getSelectionModel().getSelectedItem());
    }

    private void showFields() {
        fields.getItems()
                .setAll(selected()
                        .map(entry -> entry.matching(Shelf.words(search.getText())))
                        .orElse(List.of()));
        title.setText(selected().map(entry -> entry.layout().title()).orElse(""));
        about.setText(selected().map(LayoutsView::describe).orElse(""));
    }

    private static String describe(Shelf.Entry entry) {
        Layout layout = entry.layout();
        int most = layout.summary().maxSize();
        String size = (most > layout.size() ? layout.size() + " to " : "") + Words.count(most, "byte");
        return Stream.of(size, layout.source(), entry.file().map(Path::toString).orElse(""))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" · "))
                + (layout.doc().isEmpty() ? "" : "\n" + layout.doc());
    }

    private List<MenuItem> actions() {
        var ofSelected = new ArrayList<MenuItem>();
        selected().ifPresent(entry -> {
            ofSelected.add(Menus.item("Fill in a blank one", () -> openBlank(entry.layout())));
            if (entry.file().isEmpty()
                    && Catalog.builtInText(entry.layout().id()).isPresent()) {
                ofSelected.add(Menus.item(
                        "Copy to my layouts, to change it",
                        () -> create(entry.layout().id())));
            }
        });
        return Menus.grouped(List.of(
                ofSelected,
                List.of(
                        Menus.item(
                                "New layout…",
                                () -> workbench
                                        .dialogs()
                                        .ask("New layout", "Its id", "mydriver.qpc")
                                        .ifPresent(id -> create(id.strip()))),
                        Menus.item(
                                "Copy the path of my layouts' folder",
                                () -> Widgets.copy(catalog.folder().toString())))));
    }

    private void create(String id) {
        workbench.tasks().run("Saving the layout", _ -> OwnLayouts.create(catalog, id), file -> {
            search.setText(id);
            workbench.notices().info("Edit " + file + " in any editor. It is read again each time you save it.");
        });
    }

    private void openBlank(Layout layout) {
        workbench.open(
                layout.id(),
                () -> Scraps.blank(layout, Map.of()),
                opened -> opened.session().select(Scraps.BLANK));
    }

    private static final class EntryCell extends ListCell<Shelf.Entry> {
        EntryCell() {
            setPrefWidth(0);
            getStyleClass().add("mono");
            setContentDisplay(ContentDisplay.RIGHT);
            Widgets.tip(this, () -> getItem() == null ? "" : getItem().layout().title());
        }

        @Override
        protected void updateItem(Shelf.@Nullable Entry entry, boolean empty) {
            super.updateItem(entry, empty);
            setText(entry == null || empty ? null : entry.layout().id());
            setGraphic(entry != null && !empty && entry.file().isPresent() ? Widgets.badge("mine", "accent") : null);
        }
    }
}
