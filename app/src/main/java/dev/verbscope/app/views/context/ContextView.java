package dev.verbscope.app.views.context;

import dev.verbscope.app.workbench.View;
import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.command.Command;
import dev.verbscope.app.workbench.drawing.Picture;
import dev.verbscope.app.workbench.session.Moment;
import dev.verbscope.app.workbench.widget.Chooser;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.FilterField;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** A structure's fields, bit map and hex. Whatever is picked in one lights up in the other two. */
public final class ContextView implements View {
    private static final KeyCombination UNDO = KeyCombination.valueOf("Shortcut+Z");

    private final Workbench workbench;
    private final ContextModel model;
    private final FieldTable table;
    private final BitMapPane bitMap;
    private final HexPane hex;
    private final SubjectBar subjects;
    private final Chooser layouts;

    private final Panes panes;
    private final BorderPane content = new BorderPane();
    private final EmptyPane root;

    public ContextView(Workbench workbench) {
        this.workbench = workbench;
        model = ContextModel.of(workbench);
        var detail = new FieldDetail(model);
        table = new FieldTable(model, detail::startEditing, this::copyItems);
        bitMap = new BitMapPane(model);
        hex = new HexPane(model);
        Menus.onContext(bitMap.node(), this::copyItems);
        Menus.onContext(hex.node(), this::copyItems);
        subjects = new SubjectBar(model);
        layouts = new Chooser("Layout", this::layoutItems);
        layouts.setId("layout-chooser");
        layouts.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);

        var filter = new FilterField("Filter fields");
        filter.setPrefWidth(90);
        filter.leadTo(table);
        filter.textProperty().subscribe(table::setFilter);
        panes = new Panes(table, bitMap.node(), hex.node());
        var gist = new Gist(model);
        Runnable sum = () -> gist.show(model.sheet().orElse(null), content.getHeight() * content.getWidth() > 320_000);
        model.sheetProperty().subscribe(sum);
        content.layoutBoundsProperty().subscribe(_ -> sum.run());
        content.setTop(new VBox(
                Widgets.bar(
                        subjects,
                        layouts,
                        filter,
                        Widgets.menuButton(Codicons.ELLIPSIS, "Context actions", this::actions)),
                new Notes(model),
                gist));
        content.setCenter(panes);
        content.setBottom(detail);
        content.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (UNDO.match(key) && !(key.getTarget() instanceof TextField field && field.isUndoable())) {
                model.undo();
                key.consume();
            }
        });
        root = new EmptyPane(Codicons.FILE_BINARY, content);
        root.getStylesheets()
                .add(Objects.requireNonNull(ContextView.class.getResource("context.css"))
                        .toExternalForm());
        model.sheetProperty().subscribe(this::showSheet);
        model.tool().subscribe(panes::setTool);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void show(Moment moment) {
        model.show(moment);
        model.sheet().ifPresent(subjects::show);
        model.whenDecoded(this::explainAbsence);
    }

    private void explainAbsence() {
        Moment moment = workbench.session().moment();
        if (model.sheet().isEmpty()) {
            String note = Stream.iterate(moment.selection().object(), Objects::nonNull, ObjectId::parent)
                    .flatMap(id -> moment.state().object(id).stream())
                    .flatMap(object -> object.attributes().text(Keys.NOTE).stream())
                    .findFirst()
                    .map(text -> text + "\n")
                    .orElse("");
            root.showEmpty(
                    "No bytes to decode here",
                    note + "Pick a ring's slot, a packet or a dumped context, or paste a hex dump.");
        }
    }

    @Override
    public Optional<Picture> picture() {
        return bitMap.picture();
    }

    BitMapPane bitMap() {
        return bitMap;
    }

    HexPane hex() {
        return hex;
    }

    private void showSheet(@Nullable Sheet sheet) {
        content.setVisible(sheet != null);
        if (sheet != null) {
            root.showContent();
            panes.fit(sheet);
            subjects.show(sheet);
            layouts.setText(sheet.hasLayout() ? sheet.layout().id() + (sheet.guessed() ? "?" : "") : "Choose a layout");
        }
    }

    private List<MenuItem> layoutItems() {
        return Menus.grouped(List.of(
                model.sheet().map(sheet -> LayoutMenu.items(model, sheet)).orElse(List.of()),
                commands(id -> id.equals(ContextTools.BTF))));
    }

    private List<MenuItem> copyItems() {
        return commands(id -> id.startsWith(ContextTools.COPY));
    }

    private List<MenuItem> commands(Predicate<String> wanted) {
        return Menus.items(workbench.commands().all().stream()
                .filter(each -> wanted.test(each.id()))
                .toList());
    }

    private List<MenuItem> actions() {
        List<Command> filters = Arrays.stream(FieldRow.Shown.values())
                .map(each -> Command.of("", each.title(), () -> table.setShown(each))
                        .checkedWhen(new SimpleBooleanProperty(table.shown() == each)))
                .toList();
        return Menus.grouped(List.of(
                Menus.items(filters),
                Menus.items(List.of(panes.toggle("Bit map", bitMap.node()), panes.toggle("Hex", hex.node()))),
                copyItems(),
                commands(id -> id.startsWith(ContextTools.PREFIX) && !id.startsWith(ContextTools.COPY))));
    }
}
