package dev.verbscope.app.views.devices;

import java.util.Collections;
import javafx.collections.ObservableListBase;
import org.jspecify.annotations.Nullable;

/** The numbers from 0 up to a size, as a list that holds nothing else. */
final class RowNumbers extends ObservableListBase<Integer> {
    private int size;

    void resize(int next) {
        int was = size;
        size = next;
        beginChange();
        if (next > was) {
            nextAdd(was, next);
        } else if (next < was) {
            nextRemove(next, Collections.nCopies(was - next, -1));
        }
        endChange();
    }

    @Override
    public Integer get(int index) {
        return index;
    }

    @Override
    public int indexOf(@Nullable Object number) {
        return number instanceof Integer index && index >= 0 && index < size ? index : -1;
    }

    @Override
    public int size() {
        return size;
    }
}
