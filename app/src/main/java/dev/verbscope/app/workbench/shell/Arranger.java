package dev.verbscope.app.workbench.shell;

import dev.verbscope.app.workbench.Perspective;
import dev.verbscope.app.workbench.dock.Arrangement;
import dev.verbscope.app.workbench.dock.Dock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** Decides which views a source's dock holds, and where: by its perspective, its survey and what the user has moved. */
final class Arranger {
    private final MainWindow window;
    private final Dock dock;
    private final boolean welcome;
    private final ReadOnlyObjectWrapper<@Nullable Perspective> perspective = new ReadOnlyObjectWrapper<>();
    private final List<Runnable> onceArranged = new ArrayList<>();
    private Survey survey = Survey.NOTHING;
    private boolean arranged;

    Arranger(MainWindow window, Dock dock, boolean welcome) {
        this.window = window;
        this.dock = dock;
        this.welcome = welcome;
    }

    ReadOnlyObjectProperty<@Nullable Perspective> perspective() {
        return perspective.getReadOnlyProperty();
    }

    /** Makes the first views, once the source is known. What was asked for sooner is done now. */
    void begin(Survey found) {
        survey = found;
        arranged = true;
        if (welcome) {
            resetPerspective();
        } else {
            setPerspective(Objects.requireNonNullElse(perspective.get(), found.kind().perspective));
        }
        onceArranged.forEach(Runnable::run);
        onceArranged.clear();
    }

    /** Makes the views that would suit a source, and takes no note of it. */
    void tryOut(Survey found) {
        dock.setArrangement(known(layouts(found).of(found.kind().perspective, window.settings())));
    }

    /** The user has moved or closed a view. The welcome page cannot be closed. */
    void rearranged() {
        rememberLayout();
        if (welcome && dock.arrangement().groupOf(Contents.WELCOME).isEmpty()) {
            resetPerspective();
        }
    }

    void rememberLayout() {
        Perspective current = perspective.get();
        if (current != null) {
            window.settings().put(layouts().key(current), dock.arrangement().toString());
        }
    }

    void resetPerspective() {
        Perspective current = perspective.get();
        if (welcome) {
            dock.setArrangement(known(Arrangement.parse("[" + Contents.WELCOME + "]")));
        } else if (current != null) {
            window.settings().remove(layouts().key(current));
            setPerspective(current);
        }
    }

    /** Arranges the views anew if the size of type has left them another kind of room than {@code before}. */
    void refit(Room before) {
        Perspective current = perspective.get();
        if (current != null && Room.in(window.stage()) != before) {
            // A lesson takes its frame away while it is being moved.
            String framed = dock.pointedAt();
            setPerspective(current);
            pointAt(framed.isEmpty() ? null : framed);
        }
    }

    private Layouts layouts() {
        return layouts(survey);
    }

    private Layouts layouts(Survey surveyed) {
        return new Layouts(
                surveyed, Room.in(window.stage()), window.presenting().get());
    }

    private Arrangement known(Arrangement arrangement) {
        return arrangement.keeping(id -> window.contents().view(id).isPresent());
    }

    void setPerspective(Perspective next) {
        if (!welcome) {
            perspective.set(next);
            if (arranged) {
                dock.setArrangement(known(layouts().of(next, window.settings())));
            }
        }
    }

    void reveal(String viewId) {
        if (!arranged) {
            onceArranged.add(() -> reveal(viewId));
        } else if (window.contents().view(viewId).isPresent()) {
            Perspective current = Objects.requireNonNullElse(perspective.get(), Perspective.DEBUG);
            List<String> neighbours = layouts()
                    .designed(current)
                    .groupOf(viewId)
                    .map(Arrangement.Group::views)
                    .orElse(List.of());
            dock.reveal(viewId, neighbours);
        }
    }

    void pointAt(@Nullable String viewId) {
        if (viewId != null) {
            reveal(viewId);
        }
        dock.pointAt(Objects.requireNonNullElse(viewId, ""));
    }
}
