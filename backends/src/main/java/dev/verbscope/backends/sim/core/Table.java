package dev.verbscope.backends.sim.core;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array whose copies share pages until they write to them. A table that has been copied must not change. */
public final class Table<T> {
    private static final int SHIFT = 6;
    private static final int PAGE = 1 << SHIFT;
    private static final @Nullable Object[] EMPTY = {};
    private static final @Nullable Object[][] NO_PAGES = {};
    private static final boolean[] NONE_OWN = {};

    private @Nullable Object[][] pages = NO_PAGES;
    private boolean[] own = NONE_OWN;

    public Table<T> copy() {
        var copy = new Table<T>();
        if (pages.length > 0) {
            copy.pages = pages.clone();
            copy.own = new boolean[pages.length];
        }
        return copy;
    }

    /** Null where nothing was set, and for any index out of range. */
    @SuppressWarnings("unchecked")
    public @Nullable T get(int index) {
        int page = index >>> SHIFT;
        if (page >= pages.length) {
            return null;
        }
        @Nullable Object[] entries = pages[page];
        int at = index & (PAGE - 1);
        return at < entries.length ? (T) entries[at] : null;
    }

    public void set(int index, @Nullable T value) {
        int page = index >>> SHIFT;
        int at = index & (PAGE - 1);
        if (page >= pages.length) {
            int before = pages.length;
            pages = Arrays.copyOf(pages, Math.max(page + 1, before + before / 2));
            own = Arrays.copyOf(own, pages.length);
            Arrays.fill(pages, before, pages.length, EMPTY);
        }
        if (!own[page] || at >= pages[page].length) {
            // Most of 65,536 queues hold an entry or two, so pages start small.
            pages[page] = Arrays.copyOf(pages[page], Math.clamp(2L * at + 2, pages[page].length, PAGE));
            own[page] = true;
        }
        pages[page][at] = value;
    }
}
