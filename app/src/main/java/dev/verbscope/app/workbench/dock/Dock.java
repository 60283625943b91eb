package dev.verbscope.app.workbench.dock;

import dev.verbscope.app.workbench.ViewType;
import dev.verbscope.app.workbench.widget.EmptyPane;
import dev.verbscope.app.workbench.widget.Menus;
import dev.verbscope.app.workbench.widget.Widgets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.Bounds;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.codicons.Codicons;

/** Shows an {@link Arrangement}, and lets the user change it. Views are named by their ids throughout. */
public final class Dock extends Region {
    private static final PseudoClass ACTIVE = PseudoClass.getPseudoClass("active");

    /** What the dock needs from its owner. */
    public interface Owner {
        ViewType type(String view);

        /** Makes the view if it is not made yet. */
        Node node(String view);

        /** Whether the view, when alone in a group, goes without a tab. */
        boolean bare(String view);

        /** The views that can be seen have changed. */
        void inSight(List<String> views);

        /** The user has moved, closed or resized something. */
        void rearranged();
    }

    private final Owner owner;
    private final TabDrag drag = new TabDrag(this);
    private final Region frame = Widgets.styled(new Region(), "dock-pointer");
    private final List<TabGroup> groups = new ArrayList<>();
    private Region root = new Region();
    /** While one group is maximised, the whole arrangement. */
    private @Nullable Arrangement behind;

    private String active = "";
    private String pointedAt = "";

    public Dock(Owner owner) {
        this.owner = owner;
        frame.setMouseTransparent(true);
        frame.setManaged(false);
        sceneProperty()
                .flatMap(Scene::focusOwnerProperty)
                .subscribe((_, _) -> groups.stream()
                        .filter(Widgets::holdsFocus)
                        .findFirst()
                        .ifPresent(group -> activate(group.front())));
    }

    public void setArrangement(Arrangement arrangement) {
        if (behind == null && !groups.isEmpty() && arrangement.equals(arrangement())) {
            // Moving a view to a new group would have JavaFX style it afresh.
            owner.inSight(inSight());
        } else {
            behind = null;
            build(arrangement);
        }
    }

    public Arrangement arrangement() {
        return behind != null ? behind : describe(root);
    }

    /** The views that can be seen, in reading order. */
    public List<String> inSight() {
        return groups.stream().map(TabGroup::front).toList();
    }

    /** The view that was last clicked or focused; empty if no view is open. */
    public String active() {
        return active;
    }

    /** Brings an open view to the front; or opens it beside the first of its neighbours that is open. */
    public void reveal(String view, List<String> neighbours) {
        if (groupOf(view).isEmpty() && behind != null) {
            setArrangement(behind);
        }
        Optional<TabGroup> group = groupOf(view);
        if (group.isPresent()) {
            active = group.get().holds(active) ? view : active;
            group.get().bringToFront(view);
            owner.inSight(inSight());
            return;
        }
        String anchor = neighbours.stream()
                .flatMap(each -> groupOf(each).stream())
                .findFirst()
                .map(TabGroup::front)
                .orElseGet(() -> arrangement().largest().front());
        build(arrangement().moving(view, anchor, null, ""));
    }

    /** Brings an open view to the front, and gives it the keyboard. */
    public void focus(String view) {
        reveal(view, List.of());
        activate(view);
        Node node = node(view);
        if (!Widgets.holdsFocus(node)) {
            applyCss();
            focusTarget(node).requestFocus();
        }
    }

    /** The view's main control: the largest that takes the focus. */
    private Node focusTarget(Node view) {
        layout();
        return focusable(view)
                .max(Comparator.comparingDouble(node -> node.getLayoutBounds().getWidth()
                        * node.getLayoutBounds().getHeight()))
                .orElse(view);
    }

    private static Stream<Node> focusable(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        } else if (node.isFocusTraversable()) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Dock::focusable)
                : Stream.empty();
    }

    /** Moves the keyboard on by so many groups. */
    public void focusGroup(int offset) {
        cycle(inSight(), offset);
    }

    /** Moves on by so many tabs in the active group. */
    public void focusTab(int offset) {
        groupOf(active).ifPresent(group -> cycle(group.arrangement().views(), offset));
    }

    private void cycle(List<String> views, int offset) {
        if (!views.isEmpty()) {
            focus(views.get(Math.floorMod(views.indexOf(active) + offset, views.size())));
        }
    }

    /** Frames a view's group; an empty id takes the frame away. */
    public void pointAt(String view) {
        pointedAt = view;
        requestLayout();
    }

    public String pointedAt() {
        return pointedAt;
    }

    public void close(String view) {
        setArrangement(arrangement().keeping(each -> !each.equals(view)));
        owner.rearranged();
    }

    public void toggleMaximised(String view) {
        Arrangement whole = arrangement();
        Optional<Arrangement.Group> group = whole.groupOf(view);
        if (group.isPresent()) {
            behind = behind == null ? whole : null;
            build(behind == null ? whole : group.get());
            focus(view);
        }
    }

    /** Gives a view a group of its own, beside the one that it shares. */
    public void split(String view, Side side) {
        move(view, view, side, "");
    }

    /** Makes a view's group wider or taller, or less so for a negative number. */
    public void grow(String view, boolean across, double pixels) {
        for (Node part = groupOf(view).orElse(null); part != null; part = part.getParent()) {
            if (part.getParent() instanceof Splitter splitter && splitter.grow(part, across, pixels)) {
                owner.rearranged();
                return;
            }
        }
    }

    /** Moves a view into the group after its own. */
    public void moveToNextGroup(String view) {
        List<Arrangement.Group> all = arrangement().groups();
        arrangement()
                .groupOf(view)
                .ifPresent(own ->
                        move(view, all.get((all.indexOf(own) + 1) % all.size()).front(), null, ""));
    }

    void move(String view, String anchor, @Nullable Side side, String before) {
        if (arrangement().groupOf(view).isPresent()) {
            setArrangement(arrangement().moving(view, anchor, side, before));
            focus(view);
            owner.rearranged();
        }
    }

    List<MenuItem> menu(String view) {
        boolean alone = groupOf(view)
                .map(group -> group.arrangement().views().size() == 1)
                .orElse(true);
        List<MenuItem> splits = List.of(
                Menus.item("Split right", () -> split(view, Side.RIGHT)),
                Menus.item("Split down", () -> split(view, Side.BOTTOM)));
        splits.forEach(item -> item.setDisable(alone));
        return Menus.grouped(List.of(
                List.of(
                        Menus.item(behind == null ? "Maximise" : "Restore", () -> toggleMaximised(view)),
                        Menus.item("Close", () -> close(view))),
                splits,
                List.of(Menus.item("Move to the next group", () -> moveToNextGroup(view)))));
    }

    void activate(String view) {
        active = view;
        groups.forEach(group -> group.pseudoClassStateChanged(ACTIVE, group.holds(view)));
    }

    void makeDraggable(Node tab, String view) {
        drag.install(tab, view);
    }

    ViewType type(String view) {
        return owner.type(view);
    }

    Node node(String view) {
        return owner.node(view);
    }

    boolean hasHeader(Arrangement.Group group) {
        return group.views().size() > 1 || !owner.bare(group.front());
    }

    List<TabGroup> groups() {
        return groups;
    }

    private Optional<TabGroup> groupOf(String view) {
        return groups.stream().filter(group -> group.holds(view)).findFirst();
    }

    private void build(Arrangement arrangement) {
        Node focused = Widgets.holdsFocus(this) ? getScene().getFocusOwner() : null;
        groups.clear();
        root = arrangement.isEmpty() ? nothingOpen() : make(arrangement);
        getChildren().setAll(root, frame, drag.hint());
        activate(groupOf(active)
                .map(TabGroup::front)
                .orElse(arrangement.largest().front()));
        if (focused != null && focused.getScene() != null) {
            focused.requestFocus();
        }
        owner.inSight(inSight());
    }

    private static Region nothingOpen() {
        var empty = new EmptyPane(Codicons.EDITOR_LAYOUT, new Region());
        empty.showEmpty("Every view is closed", "Open one from the View menu, or reset the perspective there.");
        return empty;
    }

    private Region make(Arrangement arrangement) {
        return switch (arrangement) {
            case Arrangement.Group group -> {
                groups.add(new TabGroup(this, group, behind != null));
                yield groups.getLast();
            }
            case Arrangement.Split split ->
                new Splitter(
                        split.row(),
                        split.parts().stream().map(part -> make(part.content())).toList(),
                        split.parts().stream()
                                .mapToDouble(Arrangement.Part::share)
                                .toArray(),
                        owner::rearranged);
        };
    }

    private static Arrangement describe(Region region) {
        return switch (region) {
            case TabGroup group -> group.arrangement();
            case Splitter splitter -> splitter.arrangement(Dock::describe);
            default -> Arrangement.parse("[]");
        };
    }

    @Override
    protected void layoutChildren() {
        root.resizeRelocate(0, 0, getWidth(), getHeight());
        Optional<TabGroup> pointed = groupOf(pointedAt);
        frame.setVisible(pointed.isPresent());
        if (pointed.isPresent()) {
            root.layout();
            Bounds area = sceneToLocal(pointed.get().localToScene(pointed.get().getLayoutBounds()));
            frame.resizeRelocate(area.getMinX(), area.getMinY(), area.getWidth(), area.getHeight());
        }
    }
}
