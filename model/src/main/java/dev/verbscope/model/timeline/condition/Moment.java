package dev.verbscope.model.timeline.condition;

import dev.verbscope.model.timeline.Change;
import dev.verbscope.model.timeline.Event;
import dev.verbscope.model.timeline.ObjectState;
import java.util.List;

/** What an expression is tested on: an event, what it changed, and the objects that names of state are read from. */
record Moment(Event event, List<Change> changes, List<ObjectState> objects) {}
