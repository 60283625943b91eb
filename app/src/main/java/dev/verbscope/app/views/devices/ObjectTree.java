package dev.verbscope.app.views.devices;

import dev.verbscope.app.workbench.Workbench;
import dev.verbscope.app.workbench.session.ObjectFilter;
import dev.verbscope.app.workbench.session.Session;
import dev.verbscope.app.workbench.task.Latest;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.RowWindow;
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
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The tree of objects. It is a window on numbered rows, since a TreeView needs an item for every QP. */
final class ObjectTree implements RowWindow.Rows {
    private final Session session;
    private final Latest filtering;
    private final ListView<Line> list = new ListView<>();
    private final RowWindow window;
    private final Map<TreeRows.Fold, Boolean> chosen = new HashMap<>();
    private ObjectFilter filter = ObjectFilter.of("");
    private State state = Snapshot.EMPTY;
    private TreeRows rows = new TreeRows(state, filter, chosen);
    private @Nullable ObjectId selected;
    /** The lit row: the selected object's, or a heading that the keyboard has reached. -1 for none. */
    private int lit = -1;

    private int top;
    /** Whether the lit row is kept in sight, as it is until the user scrolls. */
    private boolean atLit = true;

    ObjectTree(Workbench workbench) {
        session = workbench.session();
        filtering = workbench.tasks().latest();
        window = RowWindow.of(list, this);
        list.setPlaceholder(Widgets.label("No object matches", "muted"));
        list.setCellFactory(_ -> new ObjectCell(this::pick, this::toggle));
        list.addEventFilter(KeyEvent.KEY_PRESSED, this::fold);
        Tables.copyable(
                list,
                "Objects",
                () -> words(IntStream.of(lit).filter(index -> index >= 0)),
                () -> words(IntStream.range(0, rows.size())),
                () -> Menus.items(workbench.commands().forSelection()));
    }

    Node node() {
        return window;
    }

    private List<List<String>> words(IntStream indices) {
        return indices.mapToObj(index -> Line.of(rows, index).words()).toList();
    }

    void show(State next, @Nullable ObjectId object) {
        boolean moved = !Objects.equals(object, selected);
        boolean hidden = moved && object != null && rows.indexOf(object) < 0;
        selected = object;
        if (moved) {
            lit = -1;
            atLit = true;
        }
        if (hidden && object != null) {
            TreeRows.foldsAbove(object).forEach(fold -> chosen.put(fold, true));
        }
        if (hidden || !next.equals(state)) {
            state = next;
            rebuild();
        } else if (moved) {
            setRows(rows);
        }
    }

    void setFilter(ObjectFilter next) {
        filter = next;
        chosen.values().removeIf(open -> !open);
        lit = -1;
        top = 0;
        atLit = true;
        filtering.cancel();
        rebuild();
    }

    /** Takes the keyboard, and selects the first object that has nothing under it unless one is lit. */
    void enter() {
        list.requestFocus();
        if (lit < 0) {
            IntStream.range(0, rows.size())
                    .filter(index -> rows.get(index).fold() == null)
                    .findFirst()
                    .ifPresent(this::pick);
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

    /** The object at the top stays there when others come and go above it. */
    private void setRows(TreeRows next) {
        ObjectId uppermost = top > 0 && top < rows.size() ? rows.get(top).id() : null;
        if (uppermost != null && next.indexOf(uppermost) >= 0) {
            top = next.indexOf(uppermost);
        }
        rows = next;
        boolean onHeading = lit >= 0 && lit < rows.size() && rows.get(lit).id() == null;
        lit = onHeading ? lit : selected == null ? -1 : rows.indexOf(selected);
        render();
    }

    private void render() {
        int capacity = window.capacity();
        if (atLit && lit >= 0 && window.getHeight() > 0 && (lit < top || lit >= top + capacity)) {
            top = lit == top + capacity ? top + 1 : lit == top - 1 ? lit : lit - capacity / 2;
        }
        int lowest = Math.max(0, rows.size() - capacity);
        top = Math.clamp(top, 0, lowest);
        int end = Math.min(rows.size(), top + capacity);
        Tables.update(
                list.getItems(),
                IntStream.range(top, end)
                        .mapToObj(index -> Line.of(rows, index))
                        .toList());
        RowWindow.light(list.getSelectionModel(), lit >= top && lit < end ? lit - top : -1);
        window.setScroll((double) top / Math.max(1, lowest), (double) capacity / Math.max(1, rows.size()));
    }

    @Override
    public void setCapacity(int count) {
        render();
    }

    @Override
    public void scrollBy(int count) {
        top += count;
        atLit = false;
        render();
    }

    @Override
    public void scrollTo(double share) {
        scrollBy((int) Math.round(share * (rows.size() - window.capacity())) - top);
    }

    @Override
    public void move(int count) {
        if (rows.size() > 0) {
            pick(Math.clamp((long) lit + count, 0, rows.size() - 1));
        }
    }

    private void pick(int index) {
        lit = index;
        atLit = true;
        ObjectId id = rows.get(index).id();
        if (id != null) {
            selected = id;
            session.select(id);
        }
        render();
    }

    private void toggle(int index) {
        TreeRows.Row row = rows.get(index);
        if (row.fold() != null) {
            chosen.put(row.fold(), !row.open());
            atLit = false;
            rebuild();
        }
    }

    private void fold(KeyEvent key) {
        boolean right = key.getCode() == KeyCode.RIGHT;
        if (lit < 0 || key.isAltDown() || !(right || key.getCode() == KeyCode.LEFT)) {
            return;
        }
        TreeRows.Row row = rows.get(lit);
        if (row.fold() != null && row.open() != right) {
            toggle(lit);
        } else if (!right) {
            pick(rows.parentOf(lit));
        }
        key.consume();
    }
}
