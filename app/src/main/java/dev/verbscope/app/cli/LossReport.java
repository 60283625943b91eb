package dev.verbscope.app.cli;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.EventMask;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.Timeline;
import java.util.HashSet;
import java.util.Set;

/** Says on standard error when a live timeline loses a host or a device, and when the host is back. */
final class LossReport {
    private static final EventMask WANTED = EventMask.of(EventKind.GAP, EventKind.REFRESH, EventKind.DESTROYED);

    private final Timeline timeline;
    private final Terminal terminal;
    private final Set<ObjectId> lost = new HashSet<>();
    private long next;

    private LossReport(Timeline timeline, Terminal terminal) {
        this.timeline = timeline;
        this.terminal = terminal;
    }

    static void follow(Timeline timeline, Terminal terminal) {
        var report = new LossReport(timeline, terminal);
        timeline.onChange(report::catchUp);
        report.catchUp();
    }

    private synchronized void catchUp() {
        long from = next;
        next = timeline.end();
        timeline.scan(from, next, WANTED, event -> {
            if (isNews(event)) {
                terminal.warn(event.summary());
            }
            return true;
        });
    }

    private boolean isNews(Event event) {
        ObjectId subject = event.subject();
        return subject != null
                && switch (event.kind()) {
                    case GAP -> lost.add(subject);
                    case REFRESH -> lost.remove(subject);
                    default -> subject.kind() == ObjectKind.DEVICE;
                };
    }
}
