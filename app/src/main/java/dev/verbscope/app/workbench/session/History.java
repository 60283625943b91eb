package dev.verbscope.app.workbench.session;

import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The places that Back and Forward return to. */
final class History {
    private static final int MOST = 200;

    record Place(long index, Selection selection) {}

    private final ObservableList<Place> behind = FXCollections.observableArrayList();
    private final ObservableList<Place> ahead = FXCollections.observableArrayList();
    private final ObservableValue<Boolean> canGoBack = Bindings.isNotEmpty(behind);
    private final ObservableValue<Boolean> canGoForward = Bindings.isNotEmpty(ahead);

    void leave(Place here, Place next) {
        if (here.equals(next) || here.selection() instanceof Selection.None) {
            return;
        }
        if (behind.size() == MOST) {
            behind.remove(0);
        }
        behind.add(here);
        ahead.clear();
    }

    Optional<Place> back(Place here) {
        return swap(behind, ahead, here);
    }

    Optional<Place> forward(Place here) {
        return swap(ahead, behind, here);
    }

    ObservableValue<Boolean> canGoBack() {
        return canGoBack;
    }

    ObservableValue<Boolean> canGoForward() {
        return canGoForward;
    }

    private static Optional<Place> swap(List<Place> from, List<Place> to, Place here) {
        if (from.isEmpty()) {
            return Optional.empty();
        }
        to.add(here);
        return Optional.of(from.removeLast());
    }
}
