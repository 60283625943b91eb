package dev.verbscope.app.views.compare;

import dev.verbscope.model.base.Progress;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.Severity;
import dev.verbscope.model.timeline.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two runs, lined up by what an application or the wire would see. Times, QP numbers, keys and the drivers' inner
 * steps differ between any two engines, and do not count.
 *
 * @param alike how many events agree before the first difference
 * @param rows those around the first difference; or the last, if there is none
 * @param firstDifference its position in {@code rows}, or -1
 */
record Comparison(long alike, List<Row> rows, int firstDifference) {
    private static final int BEFORE = 50;
    private static final int AFTER = 400;
    private static final int CHUNK = 4_096;
    private static final EventMask SEEN = EventMask.of(
            EventKind.PACKET, EventKind.COMPLETION, EventKind.STATE_CHANGE, EventKind.REFUSED, EventKind.ASYNC_EVENT);
    private static final List<String> TELLING = List.of(
            Keys.OPCODE,
            Keys.PSN,
            Keys.NAK,
            Keys.PAYLOAD,
            Keys.WR_ID,
            Keys.WC_STATUS,
            Keys.FROM,
            Keys.TO,
            Keys.ERRNO,
            Keys.ASYNC_EVENT);
    private static final List<String> TELLING_ON_SUCCESS = List.of(Keys.WC_OPCODE);

    /** One side is null where only the other run has the event. */
    record Row(@Nullable Event left, @Nullable Event right, boolean same) {}

    /** Both runs must have ended. */
    static Comparison of(Timeline left, Timeline right, Progress progress) {
        var recent = new ArrayDeque<Row>();
        long alike = 0;
        long leftAt = -1;
        long rightAt = -1;
        while (true) {
            progress.advance(leftAt, left.end());
            List<Event> lefts = left.events(leftAt + 1, left.end(), SEEN, CHUNK);
            List<Event> rights = right.events(rightAt + 1, right.end(), SEEN, CHUNK);
            int same = 0;
            for (;
                    same < Math.min(lefts.size(), rights.size())
                            && essence(lefts.get(same)).equals(essence(rights.get(same)));
                    same++) {
                recent.add(new Row(lefts.get(same), rights.get(same), true));
                if (recent.size() > BEFORE) {
                    recent.removeFirst();
                }
                leftAt = lefts.get(same).index();
                rightAt = rights.get(same).index();
            }
            alike += same;
            if (same < CHUNK) {
                var rows = new ArrayList<>(recent);
                rows.addAll(align(
                        left.events(leftAt + 1, left.end(), SEEN, AFTER),
                        right.events(rightAt + 1, right.end(), SEEN, AFTER)));
                return new Comparison(alike, rows, rows.size() > recent.size() ? recent.size() : -1);
            }
        }
    }

    private static List<Object> essence(Event event) {
        var essence = new ArrayList<Object>(List.of(
                event.kind(), event.subject() == null ? "" : event.subject().root()));
        TELLING.forEach(key -> essence.add(event.fields().text(key)));
        if (event.severity() == Severity.INFO) {
            TELLING_ON_SUCCESS.forEach(key -> essence.add(event.fields().text(key)));
        }
        return essence;
    }

    /** Lines up the longest common subsequence, and pairs what lies between its members in order. */
    private static List<Row> align(List<Event> lefts, List<Event> rights) {
        List<List<Object>> a = lefts.stream().map(Comparison::essence).toList();
        List<List<Object>> b = rights.stream().map(Comparison::essence).toList();
        var common = new int[a.size() + 1][b.size() + 1];
        for (int i = a.size() - 1; i >= 0; i--) {
            for (int j = b.size() - 1; j >= 0; j--) {
                common[i][j] = a.get(i).equals(b.get(j))
                        ? common[i + 1][j + 1] + 1
                        : Math.max(common[i + 1][j], common[i][j + 1]);
            }
        }
        var rows = new ArrayList<Row>();
        for (int i = 0, j = 0; i < a.size() || j < b.size(); ) {
            boolean both = i < a.size() && j < b.size();
            if (both
                    && (a.get(i).equals(b.get(j))
                            || (common[i][j] == common[i + 1][j + 1]
                                    && lefts.get(i).kind() == rights.get(j).kind()))) {
                rows.add(new Row(lefts.get(i), rights.get(j), a.get(i++).equals(b.get(j++))));
            } else if (j == b.size() || (both && common[i + 1][j] >= common[i][j + 1])) {
                rows.add(new Row(lefts.get(i++), null, false));
            } else {
                rows.add(new Row(null, rights.get(j++), false));
            }
        }
        return rows;
    }
}
