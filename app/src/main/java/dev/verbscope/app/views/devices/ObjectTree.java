package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Tables;
import dev.verbscope.app.workbench.widget.Widgets;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.Snapshot;
import dev.verbscope.model.timeline.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The tree of objects. It is a list of numbered rows underneath, since a TreeView needs an item for every QP. */
final class ObjectTree extends ListView<Integer> {
    private final Session session;
    private final Latest filtering;
    private final RowNumbers numbers = new RowNumbers();
    private final Map<TreeRows.Fold, Boolean> chosen = new HashMap<>();
    private ObjectFilter filter = ObjectFilter.of("");
    private State state = Snapshot.EMPTY;
    private final ObjectProperty<TreeRows> rows = new SimpleObjectProperty<>(new TreeRows(state, filter, chosen));
    private @Nullable ObjectId selected;
    private boolean mustReveal;
    private boolean updating;

    ObjectTree(Workbench workbench) {
        session = workbench.session();
        filtering = workbench.tasks().latest();
        setItems(numbers);
        getStyleClass().add("fixed-rows");
        setPlaceholder(Widgets.label("No object matches", "muted"));
        setCellFactory(_ -> new ObjectCell(rows, this::toggle));
        getSelectionModel().selectedIndexProperty().subscribe((_, index) -> picked(index.intValue()));
        // A click on the row that is already lit still means the object itself, and not its event or slot.
        setOnMouseClicked(_ -> picked(getSelectionModel().getSelectedIndex()));
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        Tables.copyable(
                this,
                "Objects",
                () -> words(getSelectionModel().getSelectedIndices().stream()),
                () -> words(numbers.stream()),
                () -> Menus.items(workbench.commands().forSelection()));
    }

    private List<List<String>> words(Stream<Integer> indices) {
        return indices.map(
                        index -> ObjectCell.words(rows.get().state(), rows.get().get(index)))
                .toList();
    }

    void show(State next, @Nullable ObjectId object) {
        boolean moved = !Objects.equals(object, selected);
        if (moved && object != null) {
            TreeRows.foldsAbove(object).forEach(fold -> chosen.put(fold, true));
            mustReveal = true;
        }
        selected = object;
        if (moved || !next.equals(state)) {
            state = next;
            rebuild();
        }
    }

    void setFilter(ObjectFilter next) {
        filter = next;
        chosen.values().removeIf(open -> !open);
        mustReveal = true;
        filtering.cancel();
        rebuild();
    }

    /** Takes the keyboard, and selects the first object that has nothing under it. */
    void enter() {
        requestFocus();
        if (getSelectionModel().isEmpty()) {
            IntStream.range(0, numbers.size())
                    .filter(index -> rows.get().get(index).fold() == null)
                    .findFirst()
                    .ifPresent(getSelectionModel()::select);
        }
    }

    private void rebuild() {
        if (filter.isEmpty()) {
            setRows(new TreeRows(state, filter, chosen));
            return;
        }
        State objects = state;
        ObjectFilter wanted = filter;
        Map<TreeRows.Fold, Boolean> folds = Map.copyOf(chosen);
        filtering.request(_ -> new TreeRows(objects, wanted, folds), this::setRows);
    }

    private void setRows(TreeRows next) {
        int lit = getSelectionModel().getSelectedIndex();
        boolean onHeading = !mustReveal
                && lit >= 0
                && lit < next.size()
                && rows.get().get(lit).id() == null;
        int index = onHeading ? lit : selected == null ? -1 : next.indexOf(selected);
        updating = true;
        if (index != lit) {
            getSelectionModel().clearSelection();
        }
        rows.set(next);
        numbers.resize(next.size());
        if (index >= 0) {
            getSelectionModel().select(index);
        }
        updating = false;
        if (mustReveal) {
            mustReveal = false;
            reveal(Math.max(0, index));
        }
    }

    private void reveal(int index) {
        if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getFirstVisibleCell() != null) {
            if (index < flow.getFirstVisibleCell().getIndex()
                    || index > flow.getLastVisibleCell().getIndex()) {
                scrollTo(Math.max(0, index - 3));
            }
        } else if (index > 8) {
            scrollTo(index - 3);
        }
    }

    private void picked(int index) {
        ObjectId id = updating || index < 0 ? null : rows.get().get(index).id();
        if (id != null) {
            selected = id;
            session.select(id);
        }
    }

    private void toggle(int index) {
        TreeRows.Row row = rows.get().get(index);
        if (row.fold() != null) {
            chosen.put(row.fold(), !row.open());
            rebuild();
        }
    }

    private void key(KeyEvent key) {
        int index = getSelectionModel().getSelectedIndex();
        boolean right = key.getCode() == KeyCode.RIGHT;
        if (index < 0 || key.isAltDown() || !(right || key.getCode() == KeyCode.LEFT)) {
            return;
        }
        TreeRows.Row row = rows.get().get(index);
        if (row.fold() != null && row.open() != right) {
            toggle(index);
        } else if (!right) {
            getSelectionModel().select(rows.get().parentOf(index));
            reveal(getSelectionModel().getSelectedIndex());
        }
        key.consume();
    }
}
