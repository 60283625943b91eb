package dev.verbscope.backends.live.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.verbscope.backends.capture.inventory.Inventory;
import dev.verbscope.backends.capture.tool.Listings;
import dev.verbscope.backends.live.watch.Feed;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Values;
import dev.verbscope.model.verbs.QpAttribute;
import dev.verbscope.model.verbs.QpState;
import dev.verbscope.model.verbs.QpType;
import dev.verbscope.model.verbs.Transitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TracedQpsTest {
    private static final ObjectId HOST = ObjectId.host("h");
    private static final ObjectId QP = HOST.child(ObjectKind.DEVICE, "rxe0").child(ObjectKind.QP, 17);
    private static final int TO_RTS =
            Transitions.find(QpType.RC, QpState.RTR, QpState.RTS).orElseThrow().minimalMask();

    private final Journal journal = new Journal(new Source("", Origin.LIVE, ""));
    private final Feed feed = new Feed(journal);
    private final TracedQps qps = new TracedQps(HOST, feed);
    private final TraceLines lines = new TraceLines();

    /** As Linux 6.12 prints the hits. */
    private static String hits(int thread, int from, int to, int mask, int result) {
        return """
                  my app-%1$d     [000] .....    12.000100: enter: (_ib_modify_qp+0x0/0x3d0 [ib_core]) dev="rxe0" qpn=17 type=2 port=1 mask=%4$d qp_state=%3$d timeout=14 retry_cnt=7
                  my app-%1$d     [000] d..1.    12.000200: check: (ib_modify_qp_is_ok+0x0/0xa0 [ib_core]) from=%2$d
                  my app-%1$d     [000] .....    12.000300: leave: (modify_qp+0x2a7/0x3c0 [ib_uverbs] <- _ib_modify_qp) result=%5$s
                """.formatted(thread, from, to, mask, Integer.toUnsignedString(result));
    }

    private void look(String state, int pd, Set<ObjectId> busy) {
        String text = state.isEmpty()
                ? "link rxe0/1 state ACTIVE"
                : "link rxe0/1 lqpn 17 type RC state " + state + " pdn " + pd + " pid 5 comm app";
        Inventory look = Listings.parse(HOST, text).looks().getFirst();
        qps.addTo(look, busy);
        feed.history().update(look, 0);
    }

    private List<Event> trace(String text) {
        long from = journal.end();
        lines.accept(text).forEach(qps::tell);
        return journal.events(from, journal.end(), EventMask.ALL, 100);
    }

    private Values attributes() {
        return journal.current().object(QP).orElseThrow().attributes();
    }

    @Test
    void tracedAttributesStayOnTheQpUntilAnotherTakesItsNumber() {
        look("RTR", 1, Set.of());
        assertThat(trace(hits(5, 2, 3, TO_RTS, 0)))
                .singleElement()
                .satisfies(event -> assertThat(event.fields().toString())
                        .contains("from=RTR, to=RTS", "timeout=14", "comm=my app"));
        look("RTS", 1, Set.of());
        assertThat(attributes().number("retry_cnt")).hasValue(7);
        look("RTS", 2, Set.of());
        assertThat(attributes().get("retry_cnt")).isNull();
    }

    @Test
    void aFailedCallIsExplainedByTheTransitionTable() {
        look("RTR", 1, Set.of());
        Event event = trace(hits(5, 2, 3, (TO_RTS & ~QpAttribute.TIMEOUT.bit()) | QpAttribute.QKEY.bit(), -22))
                .getFirst();
        assertThat(event.kind()).isEqualTo(EventKind.REFUSED);
        assertThat(event.fields().toString()).contains("errno=EINVAL", "missing=TIMEOUT", "not_allowed=QKEY");
        assertThat(attributes().text(Keys.STATE)).hasValue("RTR");
    }

    @Test
    void aQpThatLivesBetweenTwoLooksShowsAndGoes() {
        look("", 0, Set.of());
        assertThat(trace(hits(5, 0, 1, 0x39, 0) + hits(5, 1, 6, 1, 0)))
                .extracting(Event::summary)
                .containsExactly(
                        "QP 0x11 of rxe0 appeared",
                        "QP 0x11 of rxe0 went from RESET to INIT",
                        "QP 0x11 of rxe0 went from INIT to ERR");
        look("", 0, Set.of());
        assertThat(journal.current().object(QP)).isEmpty();
    }

    @Test
    void aLookThatRacedWithACallDoesNotTurnTheStateBack() {
        look("RTR", 1, Set.of());
        trace(hits(5, 2, 3, TO_RTS, 0));
        look("RTR", 1, Set.of(QP));
        assertThat(attributes().text(Keys.STATE)).hasValue("RTS");
    }

    @Test
    void threadsAndReadsMayCutIntoEachOtherAndLossIsNoticed() {
        List<String> first = hits(5, 2, 3, TO_RTS, 0).lines().toList();
        String text = first.get(0) + "\n" + hits(6, 3, 6, 1, -110) + first.get(1) + "\n" + first.get(2)
                + "\nCPU:0 [LOST 3 EVENTS]\n";
        var calls = new ArrayList<Call>();
        text.chars().forEach(each -> calls.addAll(lines.accept(Character.toString(each))));
        assertThat(calls).extracting(call -> call.from() + " " + call.errno()).containsExactly("RTS 110", "RTR 0");
        assertThat(lines.takeLoss()).isTrue();
    }
}
