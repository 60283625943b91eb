package dev.verbscope.app.open;

import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Timeline;

/** Makes a source of one object that came from no file, such as a blank structure or a dump cut into a ring. */
public final class Scraps {
    private Scraps() {}

    public static Timeline of(String title, String summary, ObjectState object) {
        var journal = new Journal(new Source(title, Origin.TEXT, ""));
        journal.put(object);
        journal.append(Event.of(EventKind.DUMP, summary).subject(object.id()));
        journal.setStatus(Status.DONE);
        return journal;
    }
}
