package dev.verbscope.app.open;

import dev.verbscope.model.layout.Editor;
import dev.verbscope.model.layout.Layout;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.EventKind;
import dev.verbscope.model.timeline.Journal;
import dev.verbscope.model.timeline.ObjectId;
import dev.verbscope.model.timeline.ObjectKind;
import dev.verbscope.model.timeline.ObjectState;
import dev.verbscope.model.timeline.Origin;
import dev.verbscope.model.timeline.Source;
import dev.verbscope.model.timeline.Status;
import dev.verbscope.model.timeline.Structure;
import dev.verbscope.model.timeline.Timeline;
import java.util.List;
import java.util.Map;

/** Makes a source of one object that came from no file, such as a blank structure or a dump cut into a ring. */
public final class Scraps {
    /** What holds a {@link #blank} structure. */
    public static final ObjectId BLANK = new ObjectId(null, ObjectKind.DUMP, "1");

    private Scraps() {}

    /** A structure with some fields set, and the others zero. */
    public static Timeline blank(Layout layout, Map<String, String> fields) {
        var structure = new Structure(layout.title(), layout.id(), Editor.encode(layout, fields));
        return of(layout.id(), "A blank " + layout.id(), ObjectState.of(BLANK).withStructures(List.of(structure)));
    }

    public static Timeline of(String title, String summary, ObjectState object) {
        var journal = new Journal(new Source(title, Origin.TEXT, ""));
        journal.put(object);
        journal.append(Event.of(EventKind.DUMP, summary).subject(object.id()));
        journal.setStatus(Status.DONE);
        return journal;
    }
}
