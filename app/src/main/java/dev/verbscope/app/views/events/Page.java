package dev.verbscope.app.views.events;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.Search;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that fit in the view.
 *
 * @param hits the indices of the rows that a search picks out
 * @param above whether more rows come before these; and {@code below}, after
 */
record Page(List<Event> rows, Set<Long> hits, boolean above, boolean below) {
    static final Page EMPTY = new Page(List.of(), Set.of(), false, false);

    /** Where a page lies: {@code lead} rows come before the first match at or after {@code anchor}. It may be negative. */
    record Place(long anchor, int lead) {}

    /** A full page if there are enough matches before {@code end}, however near to either end the place is. */
    static Page at(
            Matches matches, Place place, int size, long end, Search.@Nullable Matcher search, Progress progress) {
        Timeline timeline = matches.timeline();
        Search.Matcher shown = (source, from, to, visitor) -> matches.matches(source, from, Math.min(to, end), visitor);
        long anchor = Math.min(place.anchor(), end);
        var rows = new ArrayList<Event>(
                Search.after(timeline, anchor - 1, shown, size + Math.max(0, -place.lead()) + 1, progress));
        int wantedBefore = Math.max(place.lead(), size - rows.size());
        List<Event> before = Search.before(timeline, anchor, shown, Math.max(0, wantedBefore) + 1, progress);
        rows.addAll(0, before.reversed());
        int start = Math.clamp((long) before.size() - place.lead(), 0, Math.max(0, rows.size() - size));
        List<Event> page = List.copyOf(rows.subList(start, Math.min(rows.size(), start + size)));
        var hits = new HashSet<Long>();
        if (search != null && !page.isEmpty()) {
            search.matches(timeline, page.getFirst().index(), page.getLast().index() + 1, event -> {
                hits.add(event.index());
                return true;
            });
        }
        return new Page(page, hits, start > 0, start + size < rows.size());
    }

    /** Whether an index lies among these rows, clear of an edge beyond which there are more. */
    boolean shows(long index) {
        return !rows.isEmpty()
                && (!above || index >= rows.getFirst().index())
                && (!below || index <= rows.getLast().index());
    }
}
