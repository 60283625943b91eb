package dev.verbscope.backends.live;

import dev.verbscope.backends.live.rings.RingReader;
import dev.verbscope.backends.live.watch.Watcher;
import dev.verbscope.backends.live.watch.Wishes;
import dev.verbscope.model.timeline.Keys;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Requests;
import dev.verbscope.model.timeline.State;
import dev.verbscope.model.timeline.Timeline;
import dev.verbscope.model.timeline.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the user can ask of a live host, for the selected object or else for the only host. */
final class HostRequests implements Requests {
    private final Timeline timeline;
    private final List<? extends Watcher> watchers;

    HostRequests(Timeline timeline, List<? extends Watcher> watchers) {
        this.timeline = timeline;
        this.watchers = watchers;
    }

    @Override
    public List<Request> offered(@Nullable ObjectId selected) {
        var requests = new ArrayList<Request>();
        for (Watcher watcher : timeline.status().growing() ? watchers : List.<Watcher>of()) {
            if (selected != null && selected.kind() == ObjectKind.QP && selected.within(watcher.host())) {
                offerForQp(requests, watcher, selected);
            }
            if (selected == null || selected.within(watcher.host())) {
                offerForHost(
                        requests,
                        watcher,
                        watchers.size() == 1 ? "" : " on " + watcher.host().name());
            }
        }
        return requests;
    }

    private void offerForQp(List<Request> requests, Watcher watcher, ObjectId qp) {
        State latest = timeline.stateAt(Long.MAX_VALUE);
        Values own = latest.object(qp).map(ObjectState::attributes).orElse(Values.NONE);
        ObjectState device = latest.object(Objects.requireNonNull(qp.parent())).orElse(ObjectState.of(qp));
        Wishes wishes = watcher.wishes();
        if (RingReader.canRead(device.attributes(), own)) {
            requests.add(new Request(
                    "Show this QP's rings",
                    "Reads its SQ, RQ and CQs out of the owning process at every refresh, and consumes nothing. Needs ptrace rights over that process.",
                    wishes.rings().has(qp),
                    toggle(watcher, now -> now.withRings(now.rings().toggled(qp)))));
        }
        if (RawContexts.exports(device.attributes().text(Keys.DRIVER).orElse(""))
                && latest.children(device.id(), ObjectKind.QP).size() > RawContexts.MOST_UNASKED) {
            requests.add(new Request(
                    "Read this QP's raw context",
                    "Asks the firmware for the context at every refresh. Needs root or CAP_NET_ADMIN.",
                    wishes.contexts().has(qp),
                    toggle(watcher, now -> now.withContexts(now.contexts().toggled(qp)))));
        }
    }

    private static void offerForHost(List<Request> requests, Watcher watcher, String where) {
        Wishes wishes = watcher.wishes();
        requests.add(new Request(
                "Trace modify_qp" + where,
                "Shows every modify_qp with its attributes and result, through kprobes in a tracefs instance of our own that is removed afterwards. Needs root.",
                wishes.trace(),
                toggle(watcher, now -> now.withTrace(!now.trace()))));
        requests.add(new Request(
                "Show memory keys and inline data" + where,
                "Lets keys and payload into the timeline from now on, and so into any recording or export of it. The kernel tells keys to root only.",
                wishes.keys(),
                toggle(watcher, now -> now.withKeys(!now.keys()))));
    }

    private static Runnable toggle(Watcher watcher, UnaryOperator<Wishes> change) {
        return () -> watcher.change(change.apply(watcher.wishes()));
    }
}
